"""A tolerance forgives small differences between numbers, and nothing else."""

from fractions import Fraction

import pytest

from dice_dojo.core.cases import near
from dice_dojo.marking import open_marker
from samples import edit


@pytest.mark.parametrize(
    ("answer", "expected", "is_near"),
    [
        (0.1 + 0.2, 0.3, True),
        (1e-12, 0, True),
        (1e12 + 0.01, 1e12, True),
        (1 / 3, Fraction(1, 3), True),
        ({"a": [(0.1 + 0.2, "x")]}, {"a": [(0.3, "x")]}, True),
        (0.3001, 0.3, False),
        (10**12 + 1, 10**12, False),
        (float("nan"), 0.3, False),
        ("0.3", 0.3, False),
        ([0.3], [0.3, 0.3], False),
        ((0.3,), [0.3], False),
        ({"a": 0.3, "b": 1}, {"a": 0.3}, False),
    ],
)
def test_near(answer, expected, is_near):
    assert near(answer, expected, 1e-9) == is_near


def test_a_suite_can_ask_for_a_tolerance(sums):
    check = "submission.expect('digit_sum', 12, gives=3.0001, tolerance=0.001)"
    edit(sums.suite(sums.stages[0]), "submission.check(EVERY_NUMBER)", check)
    with open_marker(sums, sums.stages) as marker:
        assert marker.mark_program(sums.reference_program).passed
