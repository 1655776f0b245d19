"""Sessions, scripts and printed text, from inputs.txt to a mark."""

import re

import pytest

from dice_dojo.export.handout import export_handout
from dice_dojo.intake.answer import answer_in_folder
from dice_dojo.marking import open_marker
from listed import make, marking, self_check
from samples import notebook, write

pytestmark = pytest.mark.slow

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


def test_a_handouts_notebook_has_no_solution_and_no_hidden_test(counter, tmp_path):
    export_handout([counter[0]], tmp_path, "examples", notebooks=True)
    text = (tmp_path / "exam/exam.ipynb").read_text("utf-8")
    assert not re.search("###|dice_dojo\\.|self.items|nbgrader", text.replace("### ", "###"))
    assert counter[1](text).first_unmet.unwritten
