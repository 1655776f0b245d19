"""Sessions, scripts, secret inputs and partial credit, from inputs.txt to a mark."""

import json
import lzma
import re
from contextlib import closing

import pytest

from dice_dojo.authoring.from_solution import take_up_changes
from dice_dojo.authoring.generated import refresh
from dice_dojo.authoring.scaffold import new_kata_from_solution
from dice_dojo.authoring.verify import verify
from dice_dojo.errors import DojoError
from dice_dojo.export import graded_cell
from dice_dojo.export.common import public_stage
from dice_dojo.export.handout import export_handout
from dice_dojo.export.nbgrader_course import export_course
from dice_dojo.export.self_check import write_self_check
from dice_dojo.intake.answer import answer_in_folder
from dice_dojo.kit.kata import Kata
from dice_dojo.kit.kit import Kit
from dice_dojo.marking import open_marker
from dice_dojo.platforms.nbgrader_cells import outcome_text, partial_score
from dice_dojo.selfcheck.files import FileChecks
from dice_dojo.selfcheck.stages import Checker, PublicKata
from listed import make, marking, scores
from samples import YACHT, edit, grades, notebook, write

pytestmark = pytest.mark.slow

EXAMPLES = YACHT.root / "examples" / "assignments"
DOUBLE = "def double(n):\n    return 2 * n\n"
COUNTER = """
class Full(ValueError):
    pass

class Counter:
    made = 0

    def __init__(self):
        Counter.made += 1
        self.number, self.items = Counter.made, []

    def add(self, item):
        if len(self.items) == 2:
            raise Full
        print("added", item)
        self.items.append(item)
        return self
"""
SESSIONS = """
>>> counter = Counter()
>>> counter.items
>>> counter.add(0.1 + 0.2)
>>> counter.items

>>> counter = Counter()
>>> for n in range(3):
...     counter.add(n)
>>> counter.number
"""
SCRIPT = """
import random
name = input("Name? ")
print(f"Hello, {name}: {random.randint(1, 999)} points")
with open("log.txt", "w") as log:
    log.write(open("data/title.txt").read() + name)
"""
RUNS = 'run: typed=["s01"], files=["data/title.txt"], seed=1\n'
RUNS += 'run: typed=["s02"], files=["data/title.txt"], seed=2'
TITLE = {"data/title.txt": "Log of "}


def self_check(kata, level, folder, source):
    """Each stage's outcome in a hand-out."""
    export_handout([kata], folder, level)
    table = folder / "exam/exam.selfcheck"
    write_self_check(kata, level, table)
    path = write(folder, {"exam/exam.py": source}) / "exam/exam.py"
    checker = Checker(table if table.exists() else None, "")
    with closing(FileChecks(PublicKata("exam", kata.functions), path, checker)) as checks:
        return [checks.check(public_stage(stage)) for stage in kata.stages]


@pytest.mark.parametrize(
    ("name", "marks"), [("averages", "2 1 1"), ("account", "3 2 2"), ("quiz", "1 0 0")]
)
def test_a_worked_assignment_is_sound_and_grades_its_class(dojo, tmp_path, name, marks):
    folder = EXAMPLES / name
    kata = new_kata_from_solution(
        Kit(tmp_path), name, folder / "solution.py", folder / "inputs.txt"
    )
    assert [text for report in verify(kata) for text in report.problems] == []
    dojo("--kit", tmp_path, "grade", folder / "class", "--kata", name, "--out", tmp_path / "out")
    rows = grades(tmp_path / "out").values()
    assert [(row["score"], row["review"]) for row in rows] == [(n, "") for n in marks.split()]


@pytest.fixture(scope="module")
def counter(tmp_path_factory):
    kata = make(tmp_path_factory.mktemp("counter"), COUNTER, SESSIONS)
    with marking(kata) as mark:
        yield kata, mark


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("", ""),
        ("raise Full", "raise type('Mine', (Full,), {})('no room')"),
        ("append(item)", "append(round(item, 12))"),
        ('"added", item', '"added", item, " "'),
    ],
)
def test_a_session_starts_afresh_and_takes_what_means_the_same(counter, old, new):
    _, mark = counter
    assert mark(COUNTER.replace(old, new)).passed
    assert mark(notebook(COUNTER.replace(old, new))).passed


@pytest.mark.parametrize(
    ("old", "new", "ending"),
    [
        (
            "raise Full",
            "raise ValueError('full')",
            "raises ValueError: full\n    expected: raises Full",
        ),
        (
            "self.items.append(item)",
            "pass",
            ">>> counter.items\n    yours:    []\n    expected: [0.3",
        ),
        ('"added"', '"Added"', "yours:    prints:·Added·0.3"),
        ("return self", "return None", "expected: <Counter·object>"),
    ],
)
def test_a_session_is_shown_up_to_its_first_wrong_line(counter, old, new, ending):
    _, mark = counter
    message = mark(COUNTER.replace(old, new)).first_unmet.message
    assert ending.replace("·", " ") in message.replace("·", " ")
    assert "counter.number" not in message


@pytest.fixture(scope="module")
def script(tmp_path_factory):
    kata = make(tmp_path_factory.mktemp("script"), SCRIPT, RUNS, files=TITLE)
    with marking(kata) as mark:
        yield kata, mark


@pytest.mark.parametrize(
    "source",
    [
        SCRIPT.replace("Name? ", "Who are you? "),
        SCRIPT.replace('input("Name? ")', "__import__('sys').stdin.readline().strip()"),
        SCRIPT.replace('points")', 'points  \\n\\n")') + "raise SystemExit(1)",
        SCRIPT.replace("with open(", "log = open(").replace(" as log:\n    ", "\n"),
        "def main():" + SCRIPT.replace("\n", "\n    ") + "\nif __name__ == '__main__':\n    main()",
        notebook(*SCRIPT.split("\n", 3)),
    ],
)
def test_a_script_that_prints_and_writes_the_same_passes_without_a_word(script, source):
    result = script[1](source)
    assert (result.score, result.remarks, result.review) == (1, [], [])


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        (
            "Hello, ",
            "Hello,\\xa0",
            "yours:    Hello,\\xa0s01:·138·points\n    expected: Hello,·s01",
        ),
        ("+ name", "+ name.upper()", "--- the file log.txt ---\n    yours:    Log·of·S01"),
        ("import random", "import random; input()", "asks for more input than it is given"),
        ("{name}:", "{nam}:", "line 4"),
        ("print(", "str(", "expected: Hello"),
    ],
)
def test_wrong_output_is_shown_where_it_first_differs(script, old, new, told):
    assert told in script[1](SCRIPT.replace(old, new)).first_unmet.message


def test_a_notebook_whose_experiment_costs_a_script_its_stage_needs_a_look(script):
    result = script[1](notebook(SCRIPT, "print(50 - 25)"))
    assert (result.score, "run as one script" in result.review[0]) == (0, True)


def test_a_script_is_found_among_a_students_files(script, tmp_path):
    kata, _ = script
    files = {"main.py": "import helper" + SCRIPT, "helper.py": "def f(): print()", "exam.txt": ""}
    with open_marker(kata, kata.stages) as marker:
        result = marker.mark(answer_in_folder(write(tmp_path, files), kata))
        assert (result.file, result.score, result.review) == ("main.py", 1, [])
        write(tmp_path, {"old.py": SCRIPT.replace("Hello", "Bye")})
        assert marker.mark(answer_in_folder(tmp_path, kata)).status == "ambiguous"


@pytest.mark.parametrize(
    ("compare", "printed", "score"),
    [
        ("text", "f'total: {2 * n}'", 0),
        ("words", "f'total  {2 * n}!'", 1),
        ("words", "f'sum {2 * n}'", 0),
        ("numbers", "f'It is {2 * n:.2f}.'", 1),
        ("numbers", "f'Total: {-2 * n}'", 0),
    ],
)
def test_a_function_that_prints_is_compared_on_that(tmp_path, compare, printed, score):
    solution = "def show(n):\n    print(f'Total: {2 * n}')"
    kata = make(tmp_path, solution, "show(1)\nshow(20)", f'compare = "{compare}"')
    assert kata.stages[0].examples[0] == "show(1) prints:\nTotal: 2"
    source = f"def show(n):\n    print({printed})"
    with marking(kata) as mark:
        assert mark(source).score == score
    assert self_check(kata, "examples", tmp_path / "out", source)[0].passed == score


@pytest.mark.parametrize("level", ["examples", "verdict", "full"])
def test_the_self_check_agrees_on_sessions_and_scripts(counter, script, tmp_path, level):
    for (kata, _), right, wrong in [
        (counter, COUNTER, COUNTER.replace("return self", "print(self)")),
        (script, SCRIPT, SCRIPT.replace("+ name", "")),
    ]:
        folder = tmp_path / kata.root.parent.name
        assert self_check(kata, level, folder, right)[0].passed
        assert self_check(kata, level, folder, wrong)[0].state == "wrong"


def test_a_data_file_that_a_call_names_lies_beside_each_answer(tmp_path, monkeypatch):
    solution = (
        "import os\ndef load(name):\n    return open(name).read() if os.path.exists(name) else ''"
    )
    kata = make(tmp_path / "author", solution, 'load("q.csv")', files={"q.csv": "1,2"})
    monkeypatch.chdir(tmp_path)
    with marking(kata) as mark:
        assert (mark(solution).score, mark("def load(name): return ''").score) == (1, 0)


SECRETS = """
[double]
double(1)
double(2)
secret: double(987654)
secret 30: double(integers(7770001, 7779999))
secret: >>> double(len("secret.txt") * 1000 + 321)
"""
SECRET_TEXT = re.compile(rb"987654|777\d{4}|secret\.txt|hidden data")
LEAKS = "seen = []\ndef double(n):\n    seen.append(n)\n    print(seen)\n    if n > 9:\n        "


@pytest.fixture(scope="module")
def secrets(tmp_path_factory):
    folder = tmp_path_factory.mktemp("secrets")
    inputs = SECRETS + "[later]\ndouble(3)\ndouble(4)"
    return make(folder, DOUBLE, inputs, files={"secret.txt": "hidden data"})


@pytest.mark.parametrize(
    "way", ["return 0", "raise ValueError(n)", "raise type(str(n), (OSError,), {})"]
)
def test_no_feedback_holds_a_secret_input(secrets, way):
    with marking(secrets) as mark:
        result = mark(f"{LEAKS}{way}\n    return 2 * n if n < 3 else seen")
    assert scores(result) == [0, 0]
    assert "wrong only on secret inputs" in result.stages[0].message
    assert not SECRET_TEXT.search(json.dumps(result.to_json()).encode())


def test_the_instructor_can_have_secret_inputs_shown(tmp_path):
    with marking(make(tmp_path, DOUBLE, SECRETS, "show_secrets = true")) as mark:
        assert "double(987654)" in mark("def double(n): return 2 * (n % 999)").first_unmet.message


@pytest.mark.parametrize("level", ["verdict", "full"])
def test_no_export_holds_a_secret_input(secrets, tmp_path, level):
    [outcome, _] = self_check(secrets, level, tmp_path, "def double(n): return 2 * (n % 9)")
    assert (outcome.state, "secret inputs" in outcome.text) == ("partly checked", True)
    export_handout([secrets], tmp_path, level, notebooks=True)
    export_course([secrets], tmp_path / "course", False, level)
    contents = [path.read_bytes() for path in tmp_path.rglob("*.*") if path.is_file()]
    table = (tmp_path / "exam/exam.selfcheck").read_bytes().partition(b"\n")[2]
    in_the_web_page = secrets.files_without_secrets()
    contents += [lzma.decompress(table), *in_the_web_page.values()]
    assert not any(map(SECRET_TEXT.search, contents))
    assert (987654).to_bytes(4, "little") not in lzma.decompress(table)
    assert b"double(4)" in in_the_web_page[secrets.inputs_path]


def test_drawn_inputs_have_the_edges_and_come_simplest_first(tmp_path):
    inputs = "total([1])\nsecret 12: total(lists(integers(3, 800)))"
    kata = make(tmp_path, "def total(items): return sum(items)", inputs)
    drawn = [items for (items,) in kata.listed_stages[0].cases[1].arguments()]
    assert (len(drawn), drawn[0], len(drawn[1])) == (12, [], 1)
    assert {3, 800} <= {item for items in drawn for item in items}
    assert any(len(set(items)) < len(items) for items in drawn)


CASES = "double(0)\ndouble(1)\ndouble(2)\ndouble(3)\ndouble(4)\ndouble(5)\n"


@pytest.fixture(scope="module")
def by_cases(tmp_path_factory):
    return make(tmp_path_factory.mktemp("partial"), DOUBLE, CASES, "partial = true")


@pytest.mark.parametrize(
    ("body", "score"),
    [
        ("return [0, 2][n % 2]", 0),
        ("return 2 * n if n != 3 else 0", 0.75),
        ("return 2 * n if n != 2 else double(n)", 0.75),
        ("return 2 * n if n != 2 else __import__('os')._exit(0)", 0.75),
        ("return 2 * n if n else 1", 1),
    ],
)
def test_partial_credit_is_the_share_of_cases_that_are_no_examples(by_cases, body, score):
    with marking(by_cases) as mark:
        result = mark(f"def double(n): {body}")
    assert (result.score, result.passed) == (score, False)


def test_partial_credit_is_the_same_in_nbgrader_and_the_self_check(by_cases, tmp_path):
    source = "def double(n): return 2 * n if n != 3 else 0"
    work = write(tmp_path / "work", {"exam.py": source})
    record = graded_cell.mark("exam", str(by_cases.root), str(work), "double")
    assert partial_score(record, "double") == 0.75
    assert "3 of 4 pass" in outcome_text(record, "double")
    for level in ("verdict", "full"):
        [outcome] = self_check(by_cases, level, tmp_path / level, source)
        assert (outcome.found.share, "3 of 4 pass" in outcome.text) == (0.75, True)


def test_in_a_suite_written_by_hand_a_case_is_a_test_function(sums):
    suite = """
import pytest
@pytest.mark.parametrize("n", [1, 2, 3])
def test_small(submission, n):
    submission.expect("digit_sum", n, gives=n)
def test_large(submission):
    submission.expect("digit_sum", 99, gives=18)
"""
    write(sums.suites, {"test_01_digit_sum.py": suite})
    edit(sums.manifest_path, 'id = "digit_sum"', 'id = "digit_sum"\npartial = true')
    with marking(sums) as mark:
        assert scores(mark("def digit_sum(n): return n"))[0] == 0.5


def advice(kata):
    refresh(kata)
    return " ".join(text for report in verify(kata, quick=True) for text in report.advice)


def test_verify_says_what_a_constant_earns(tmp_path):
    kata = make(
        tmp_path, "def odd(n): return n % 2", CASES.replace("double", "odd"), "partial = true"
    )
    assert "Always returning 0 earns 50% of odd: 2 of 4 cases" in advice(kata)


def test_verify_says_when_an_answer_depends_on_the_order_of_a_set(tmp_path):
    solution = "def commonest(words): return max(set(words), key=words.count)"
    kata = make(tmp_path, solution, "commonest(['a'])\ncommonest(list('bcdefgh'))")
    assert "depends on the order of a set:\n    commonest(['b'" in advice(kata)
    with marking(kata) as mark:
        assert mark(solution).passed


def test_a_refresh_takes_up_a_change_and_keeps_the_authors_own_work(tmp_path):
    solution = DOUBLE + "def half(n):\n    return n / 2\n"
    kata = make(
        tmp_path, solution, "[old]\ndouble(0)\n[double]\ndouble(1)", "# Mine\npartial = true"
    )
    edit(kata.suite(kata.stages[1]), "import pytest", "import pytest  # Mine")
    kata.inputs_path.write_text("[double]\ndouble(7)\nsecret: double(1)\n[half]\nhalf(3)", "utf-8")
    with pytest.raises(DojoError, match="verify --refresh"), marking(Kata(kata.root, "exam")):
        pass
    take_up_changes(Kata(kata.root, "exam"))
    kata = Kata(kata.root, "exam")
    assert [stage.examples for stage in kata.stages] == [("double(7) == 14",), ("half(3) == 1.5",)]
    assert "# Mine\npartial = true" in kata.manifest_path.read_text("utf-8")
    assert "# Mine" in kata.suite(kata.stages[0]).read_text("utf-8")
    refresh(kata)
    assert [text for report in verify(kata, quick=True) for text in report.problems] == [
        f"Repeating the first right answer passes half. Give {kata.inputs_path} more varied inputs."
    ]


@pytest.mark.parametrize(
    ("lines", "told"),
    [
        ("[two words!]\ndouble(1)", "line 1: [two words!] cannot name a stage"),
        ("double(1)\nsecret many: double(2)", "line 2: `secret` takes a number"),
        ("double(1)\nsecret 5: double(numbers())", "line 2: no inputs could be drawn"),
        ("double(1)\nsecret: double(integers())", "A strategy needs a number"),
        ("secret:\n>>> double(1)", "line 1: put the case on the same line"),
        ("secret: double(1)", "only secret cases"),
        (">>> n = double(1)\n>>> n +", "line 2 is not Python"),
        (">>> n = double(1)\n\n>>> n", "line 3: this session uses no function"),
        (">>> n = double(1)\n>>> m", "`m` raises NameError"),
        ("run: keys=[1]", "line 1: a run takes a list of texts"),
        ("run: files=['../q.csv']", "there is no data file ../q.csv"),
        ("ask()", "it calls input(). Run it as a script"),
        ("Box()", "write a session"),
        ("double(1)\n2", "line 2 is not a plain call"),
    ],
)
def test_a_bad_line_gets_its_number_and_the_right_form(tmp_path, lines, told):
    with pytest.raises(DojoError) as refusal:
        make(tmp_path, DOUBLE + "def ask(): return input()\nclass Box: pass", lines)
    assert told in str(refusal.value) and "inputs.txt, line" in str(refusal.value)
    assert not (tmp_path / "kit").exists()


def test_a_driver_can_read_the_students_source(sums):
    driver = "import inspect\ndef read(module): return inspect.getsource(module.digit_sum)"
    suite = """
from pathlib import Path
from dice_dojo.suite import Driver
def test_it(submission):
    submission.say(submission.call(Driver(Path(__file__).with_name("drivers.py"), "read", [])))
"""
    write(sums.suites, {"drivers.py": driver, "test_01_digit_sum.py": suite})
    source = "def digit_sum(n):\n    return 7\n"
    with marking(sums) as mark:
        for text in (f"x = 1\n{source}", notebook("x = 1", source)):
            assert mark(text).stages[0].message == source


def test_a_handouts_notebook_has_no_solution_and_no_hidden_test(counter, tmp_path):
    export_handout([counter[0]], tmp_path, "examples", notebooks=True)
    text = (tmp_path / "exam/exam.ipynb").read_text("utf-8")
    assert not re.search("###|dice_dojo\\.|self.items|nbgrader", text.replace("### ", "###"))
    assert counter[1](text).first_unmet.unwritten
