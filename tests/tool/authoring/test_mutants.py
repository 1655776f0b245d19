"""`verify` offers an input that would catch a wrong edit, and is quiet about other edits."""

import pytest

from dice_dojo.authoring.checks import Trial
from dice_dojo.authoring.mutants import unnoticed_edits
from dice_dojo.authoring.nearby_inputs import variations
from dice_dojo.authoring.scaffold import new_kata_from_solution
from dice_dojo.kit.kit import Kit
from dice_dojo.marking import open_marker
from samples import write

BIG = "def big(number):\n    return number >= 10\n"
MEAN = """\
def mean(marks):
    if not marks:
        raise ValueError("no marks")
    return sum(marks) / len(marks)
"""


def report_on(folder, solution, inputs, seconds=600):
    write(folder, {"mine.py": solution, "inputs.txt": inputs})
    kit = Kit(folder / "kit")
    kata = new_kata_from_solution(kit, "words", folder / "mine.py", folder / "inputs.txt")
    with open_marker(kata, kata.stages) as marker:
        report = unnoticed_edits(Trial(marker), seconds)
    assert report.problems == []
    return report


def test_it_offers_the_input_that_is_missing(tmp_path):
    [advice] = report_on(tmp_path, BIG, "big(1)\nbig(20)").advice
    for words in ["words.py, line 2", "return number > 10", "    big(10)\n", "words/inputs.txt"]:
        assert words in advice


def test_it_offers_an_input_on_which_the_reference_raises_on_purpose(tmp_path):
    [advice] = report_on(tmp_path, MEAN, "mean([1, 2])\nmean([7])\nmean([3, 3, 5])").advice
    assert "line 3" in advice and "    mean([])\n" in advice


@pytest.mark.parametrize(
    ("solution", "inputs"),
    [
        (BIG, "big(9)\nbig(10)\nbig(11)\nbig(0)"),
        ("def add(a, b):\n    return a + b\n", "add(1, 2)\nadd(-7, 4)\nadd(3, 9)"),
        ("def last(items):\n    return items[-1]\n", "last([2, 9, 4, 1, 3])\nlast([1, 1, 2, 1])"),
    ],
    ids=["enough inputs", "b + a is the same", "the reference crashes on []"],
)
def test_it_is_quiet_when_no_input_shows_a_difference(tmp_path, solution, inputs):
    assert report_on(tmp_path, solution, inputs).advice == []


def test_every_line_is_changed_once_however_short_the_time(tmp_path):
    solution = "def big(number):\n    limit = 10\n    return number >= limit\n"
    report = report_on(tmp_path, solution, "big(0)\nbig(100)", seconds=0)
    assert "(2 changes" in report.claim
    assert "words.py, line 3" in report.advice[-1]


@pytest.mark.parametrize("value", [True, 3, 0.5, "Ab", [[1]], (1, "a"), {2}, {"a": 1}])
def test_a_variation_keeps_the_type(value):
    assert {type(other) for other in variations(value, [10, 2.5, "x"])} == {type(value)}
