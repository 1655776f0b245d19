"""A stage can earn the share of its cases that pass."""

import pytest

from dice_dojo.export import graded_cell
from dice_dojo.platforms.nbgrader_cells import outcome_text, partial_score
from listed import DOUBLE, make, marking, scores, self_check
from samples import edit, write

pytestmark = pytest.mark.slow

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
