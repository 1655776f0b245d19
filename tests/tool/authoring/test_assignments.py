"""Making an assignment from inputs.txt, keeping it current, and what verify says of it."""

import pytest

from dice_dojo.authoring.from_solution import take_up_changes
from dice_dojo.authoring.generated import refresh
from dice_dojo.authoring.scaffold import new_kata_from_solution
from dice_dojo.authoring.verify import verify
from dice_dojo.errors import DojoError
from dice_dojo.kit.kata import Kata
from dice_dojo.kit.kit import Kit
from listed import DOUBLE, make, marking
from samples import YACHT, edit, grades, notebook, write

pytestmark = pytest.mark.slow

EXAMPLES = YACHT.root / "examples" / "assignments"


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


def test_drawn_inputs_have_the_edges_and_come_simplest_first(tmp_path):
    inputs = "total([1])\nsecret 12: total(lists(integers(3, 800)))"
    kata = make(tmp_path, "def total(items): return sum(items)", inputs)
    drawn = [items for (items,) in kata.listed_stages[0].cases[1].arguments()]
    assert (len(drawn), drawn[0], len(drawn[1])) == (12, [], 1)
    assert {3, 800} <= {item for items in drawn for item in items}
    assert any(len(set(items)) < len(items) for items in drawn)


def advice(kata):
    refresh(kata)
    return " ".join(text for report in verify(kata, quick=True) for text in report.advice)


def test_verify_says_what_a_constant_earns(tmp_path):
    inputs = "".join(f"odd({n})\n" for n in range(6))
    kata = make(tmp_path, "def odd(n): return n % 2", inputs, "partial = true")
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
