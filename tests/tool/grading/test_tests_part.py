"""`dojo grade --tests`."""

import json
import shutil
from dataclasses import replace

import pytest
from classes import rows_in, unzipped

from dice_dojo.core.limits import Limits
from dice_dojo.errors import DojoError
from dice_dojo.grading.policy import Task
from dice_dojo.grading.run import load_run
from dice_dojo.grading.tests_part import with_wrong_programs
from dice_dojo.practice.checker import hunt_in_folder
from dice_dojo.student_tests import wrong_programs
from samples import write

BOOK = "Student,ID,Section,Sums (8)\nPoints Possible,,,10\nOne,11,A,\nTwo,12,A,\n"
TESTS = "from sums import *\ndef test_root():\n    assert digital_root(99) == 9\n"


@pytest.mark.slow
def test_the_part_reaches_every_output_and_can_be_overruled(term):
    term.hand_in({"one_11_901_sums.py": term.half, "one_11_902_test_sums.py": TESTS})
    term.hand_in(
        {"two_12_903_sums.py": term.right, "two_12_904_test_sums.py": "import x\n" + TESTS}
    )
    marks = term.grade(BOOK, tests="3")
    assert [mark.standing for mark in marks.values()] == ["4 of 5", "2 of 5"]
    assert "give the part `tests` a `score`" in marks["12"].review[0]
    assert rows_in(term.out / "grades.csv", "student")["11"]["part_tests"] == "3"
    assert rows_in(term.out / "upload-to-canvas.csv", "ID")["11"]["Sums (8)"] == "8.00"
    record = json.loads((term.out / "results.json").read_bytes())[0]
    assert (record["tests"]["caught"], record["tests"]["score"], record["by_hand"]) == (1, 3, {})
    assert "Your tests: 3 of 3" in (term.out / "feedback/11.html").read_text("utf-8")
    assert b"Your tests: 3 of 3" in b"".join(unzipped(term.out / "return-to-canvas.zip").values())
    assert load_run(term.out, None)[1].judged["11"].judgement.tests == marks["11"].tests

    term.adjust("student,stage,score\n12,Tests,1.5\n")
    marks = term.grade()
    assert (marks["11"].score, marks["12"].score, marks["12"].review) == (4, 3.5, ())
    assert "Unchanged since the last run: 2" in term.said
    term.adjust("student\n")
    assert term.grade(tests="0")["11"].standing == "1 of 2"


@pytest.mark.parametrize(
    ("flags", "words"),
    [({"tests": "many"}, "gives no points"), ({"tests": "1", "by_hand": ["tests=1"]}, "that name")],
)
def test_an_unclear_part_is_refused(term, flags, words):
    term.hand_in({"s01.py": term.right})
    with pytest.raises(DojoError, match=words):
        term.grade(**flags)


def test_a_script_is_refused(sums):
    stages = tuple(replace(stage, functions=()) for stage in sums.core)
    with pytest.raises(DojoError, match="no function or class"):
        with_wrong_programs(Task(sums, stages, Limits()))


@pytest.mark.slow
def test_without_known_mistakes_marks_and_the_hunt_use_the_same_mutants(
    sums, tmp_path, monkeypatch
):
    monkeypatch.setattr(wrong_programs, "MOST_MUTANTS", 2)
    shutil.rmtree(sums.solutions / "mistakes")
    stages = sums.core[:1]
    mutants = with_wrong_programs(Task(sums, stages, Limits())).wrong_programs
    tests = "from sums import *\ndef test_sum():\n    assert digit_sum(907) == 16\n"
    found = hunt_in_folder(sums, stages, write(tmp_path / "work", {"test_sums.py": tests}))
    assert found.caught == list(mutants)
    assert "catch 2 of 2 wrong programs" in found.tally
