"""A fingerprint must match exactly when the judge takes the answer."""

from enum import Enum, IntEnum
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dice_dojo.core.cases import near
from dice_dojo.export.right_answers import RightAnswers, as_answer
from dice_dojo.export.suite_code import NotDataError
from dice_dojo.suite import Words

Rank, Mine = (IntEnum("Rank", "LOW HIGH") for _ in range(2))
Reversed, Misspelt = IntEnum("Rank", "HIGH LOW"), IntEnum("Rank", "LO HI")
Suit = Enum("Suit", "LOW HIGH")
SCALARS = [0, 1, True, 1.0, 0.5, Fraction(1, 2), 2, "1", "", b"1", None, float("inf")]
KEYS = st.sampled_from(SCALARS)
VALUES = st.recursive(
    KEYS,
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.tuples(inner)
        | st.dictionaries(KEYS, inner, max_size=2)
        | st.sets(KEYS, max_size=2)
        | st.frozensets(KEYS, max_size=2)
    ),
    max_leaves=3,
)


def matches(expected, answer, tolerance=None):
    right = RightAnswers([expected], tolerance)
    grids = iter(right.grids[0] if right.grids else [])
    return right.writer.of(as_answer(answer), grids) == right.fingerprints[0]


@given(st.lists(VALUES, min_size=5, max_size=5))
def test_plain_values_match_as_python_compares_them(values):
    for expected in values:
        for answer in values:
            assert matches(expected, answer) == (expected == answer)


def test_the_order_of_a_dict_does_not_count():
    assert matches({1: 0.5, "a": 2.5}, {"a": 2.5001, True: 0.5}, tolerance=0.001)


@pytest.mark.parametrize("expected", [Rank.LOW, Suit.LOW, 1, [Rank.LOW], Words("LOW")], ids=repr)
def test_enums_match_as_the_judge_compares_them(expected):
    for answer in [*Mine, *Reversed, *Misspelt, *Suit, 1, 2, 1.0, "LOW", [Mine.LOW], [1], object()]:
        assert matches(expected, answer) == (as_answer(answer) == expected), answer


@given(
    st.floats(-1e9, 1e9) | st.floats(-2, 2),
    st.sampled_from([1e-9, 1e-3, 0.25]),
    st.sampled_from([0, 0.5, 0.74, -0.5, -0.74, 1.4, -1.4, 30]),
)
def test_a_tolerance_takes_what_the_judge_takes(number, tolerance, share):
    expected = {"mean": [number]}
    answer = {"mean": [number + share * tolerance * max(1, abs(number))]}
    assert matches(expected, answer, tolerance) == near(answer, expected, tolerance)


def test_the_width_of_a_cell_does_not_give_its_number_away():
    assert len({width for [(_, width, _)] in RightAnswers([3.5, 80.25, 9e6], 1e-6).grids}) == 1


class Between:
    def __init__(self, low, high):
        self.low, self.high = low, high

    def __eq__(self, answer):
        return self.low <= answer <= self.high


class OneOf(Between):
    def __eq__(self, answer):
        return answer in (self.low, self.high)


@pytest.mark.parametrize("expected", [Between(10, 20), pytest.approx(15, abs=5)])
def test_an_object_that_equals_a_range_of_numbers_is_data(expected):
    answers = [9.9, 10, Fraction(31, 2), 20, 20.1, "15", None]
    taken = [answer for answer in answers if matches([expected], [answer])]
    assert taken == [10, Fraction(31, 2), 20]


@pytest.mark.parametrize("expected", [OneOf(1, 5), Between(1, float("inf")), Between("a", "b")])
def test_any_other_object_is_not(expected):
    with pytest.raises(NotDataError, match="neither plain data nor a range"):
        RightAnswers([expected], None)
