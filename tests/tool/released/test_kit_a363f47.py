"""A private kit from commit a363f47: sums from `dojo new`, and exam from `dojo new --solution`."""

import pytest

from samples import grades, write

pytestmark = pytest.mark.slow

EXAM = """\
from statistics import fmean

def passed(mark):
    return mark >= 50

def mean(marks):
    return fmean(marks)
"""
SUMS = """\
def digit_sum(number):
    return sum(map(int, str(number)))

def digital_root(number):
    return number if number < 10 else digital_root(digit_sum(number))
"""


@pytest.fixture
def kit(unpack):
    return unpack("kit_a363f47") / "kit"


def test_both_katas_verify_with_their_notebooks_refreshed(dojo, kit):
    done = dojo("--kit", kit, "verify", "--refresh")
    assert done.returncode == 0, done.stdout + done.stderr
    assert done.stdout.count("✓ the reference passes every stage") == 2


@pytest.mark.parametrize(
    ("kata", "right", "wrong"),
    [("exam", EXAM, EXAM.replace(">= 50", "> 50")), ("sums", SUMS, SUMS.replace("< 10", "< 11"))],
    ids=["exam", "sums"],
)
def test_it_grades_a_class_as_it_is(dojo, kit, tmp_path, kata, right, wrong):
    write(tmp_path / "class", {"s01.py": right, "s02.py": wrong})
    done = dojo("--kit", kit, "grade", "class", "--kata", kata, "--out", "marks", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    scores = {student: row["score"] for student, row in grades(tmp_path / "marks").items()}
    assert scores == {"s01": "2", "s02": "1"}
