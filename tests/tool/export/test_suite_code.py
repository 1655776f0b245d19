"""Which views may go to students."""

import math
from collections import Counter

import pytest

from dice_dojo.export.suite_code import NotDataError, view_source
from dice_dojo.selfcheck.table import defined_in
from dice_dojo.suite import Words

BIG, PHRASES, ANSWERS = Words("big"), ["none", "some"], {1: 2}


def size(answer):
    return BIG if answer > 3 else Words(PHRASES[bool(answer)])


def rounding(step):
    return lambda answer: math.floor(answer / step)


@pytest.mark.parametrize(
    "view",
    [size, str, rounding(2.5), *[lambda a: a + 1, lambda a: (lambda b: Counter([b]))(a)]],
)
def test_a_view_that_stands_by_itself_does_the_same_there(view):
    copy = defined_in(view_source(view), "view", Words=Words)
    assert [copy(n) for n in range(6)] == [view(n) for n in range(6)]


@pytest.mark.parametrize(
    ("view", "reason"),
    [
        (lambda answer: size(answer), "uses `size`"),
        (lambda answer: [size(each) for each in answer], "uses `size`"),
        (lambda answer: answer in ANSWERS, "uses `ANSWERS`"),
        (rounding(size), "uses `step`"),
        (lambda answer, rule=size: rule(answer), "default argument"),
        (ANSWERS.get, "not a plain function"),
    ],
)
def test_a_view_that_may_hold_a_rule_stays_behind(view, reason):
    with pytest.raises(NotDataError, match=reason):
        view_source(view)
