import pytest

from dice_dojo.authoring.scaffold import new_kata_from_solution
from dice_dojo.authoring.verify import verify
from dice_dojo.core.program import Program
from dice_dojo.errors import DojoError
from dice_dojo.kit.kit import Kit
from dice_dojo.marking import open_marker
from samples import write

SOLUTION = '''\
from collections.abc import Sequence

SECRET = 3


def countWords(text: Sequence) -> int:
    """Count the "words"."""
    print("counting")
    return len(text.split())


def shares(numbers):
    return {"shares": [number / total(numbers) for number in numbers]}


def total(numbers):
    return sum(numbers)


def lazily(number):
    yield number
'''
INPUTS = """\
# Simplest first.
countWords("he raises her")
countWords("")

shares([1, 2])
shares([1] * 10)
shares([0]) raises ZeroDivisionError
"""


def made(tmp_path, inputs=INPUTS, solution=SOLUTION):
    write(tmp_path, {"mine.py": solution, "inputs.txt": inputs})
    kit = Kit(tmp_path / "kit")
    return new_kata_from_solution(kit, "words", tmp_path / "mine.py", tmp_path / "inputs.txt")


def test_each_function_called_is_a_sound_stage(tmp_path):
    kata = made(tmp_path)
    assert [(stage.id, stage.task) for stage in kata.stages] == [
        ("count_words", 'Count the "words".'),
        ("shares", "Write `shares`."),
    ]
    assert kata.stages[0].examples == ("countWords('he raises her') == 3", "countWords('') == 0")
    assert "import Sequence" in kata.stub
    assert "SECRET" not in kata.stub and "total" not in kata.stub
    reports = list(verify(kata, quick=True))
    assert [problem for report in reports for problem in report.problems] == []
    claims = " ".join(report.claim for report in reports)
    assert "checkpoint" not in claims and "mistake" not in claims  # It has neither.


def test_the_stub_has_each_name_that_its_signatures_use(tmp_path):
    solution = """\
import collections.abc
LOW, HIGH = 0, 9
def within(numbers: collections.abc.Sequence, low=LOW):
    return [number for number in numbers if low <= number <= HIGH]
"""
    names = {}
    exec(made(tmp_path, "within([1, 10])", solution).stub, names)
    assert names["within"].__defaults__ == (0,)


def test_floats_inside_an_answer_may_differ_by_rounding_but_no_more(tmp_path):
    kata = made(tmp_path)
    with open_marker(kata, kata.stages) as marker:
        for error, score in [("1e-12", 2), ("1e-6", 1)]:
            answer = SOLUTION.replace("total(numbers) for", f"total(numbers) + {error} for")
            assert marker.mark_program(Program.of("words.py", answer)).score == score


def test_a_solution_that_changes_its_argument_does_not_change_the_inputs(tmp_path):
    kata = made(tmp_path, "last([1, 2])\nlast([3, 4])", "def last(items):\n    return items.pop()")
    with open_marker(kata, kata.stages) as marker:
        for _ in range(2):
            answer = Program.of("words.py", "def last(items):\n    return items[-1]")
            assert marker.mark_program(answer).passed


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("# Nothing yet.", "has no calls"),
        ("total([1]) == 1", "line 1 is not a plain call"),
        ("total(numbers=[1])", "without keywords"),
        ("[1, 2]", "is not a plain call"),
        ("sum([1])", "has no function sum"),
        ("total(xs)", "an argument raises NameError"),
        ("shares([0])", "write: shares([0]) raises ZeroDivisionError"),
        ("total([1]) raises ValueError", "does not raise ValueError"),
        ("lazily(1)", "Have it return numbers"),
    ],
)
def test_a_bad_input_is_refused_and_nothing_is_written(tmp_path, line, words):
    with pytest.raises(DojoError) as refusal:
        made(tmp_path, line)
    assert "inputs.txt" in str(refusal.value) and words in str(refusal.value)
    assert not (tmp_path / "kit").exists()


def test_a_solution_that_does_not_load_is_refused(tmp_path):
    with pytest.raises(DojoError, match=r"mine\.py raises ModuleNotFoundError"):
        made(tmp_path, solution=f"import my_helpers\n{SOLUTION}")
