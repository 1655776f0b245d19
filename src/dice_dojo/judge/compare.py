"""Which answers are wrong."""

from fractions import Fraction
from itertools import compress, count
from math import isclose
from operator import ne
from typing import Any

from dice_dojo.judge.cases import Cases
from dice_dojo.judge.expected import Words
from dice_dojo.sandbox.calls import Answers
from dice_dojo.sandbox.values import Raised

CHANGED = Words("changed its argument")


def wrong_answers(cases: Cases, answers: Answers) -> dict[int, Any]:
    """Each wrong input's number, in order, with what the suite saw of its answer."""
    seen, expected = answers.values, cases.expected
    if cases.view:
        seen = [answer if isinstance(answer, Raised) else cases.view(answer) for answer in seen]
    wrong = {}
    if seen != (cases.expected_bytes if isinstance(seen, bytes) else expected):
        wrong = {n: seen[n] for n in compress(count(), map(ne, seen, expected))}
        if cases.tolerance is not None:
            wrong = {n: a for n, a in wrong.items() if not near(a, expected[n], cases.tolerance)}
        if len(seen) < len(cases):  # An early end is never a pass, even on an expected exception.
            wrong[len(seen) - 1] = seen[-1]
    if cases.untouched and answers.changed:
        wrong = dict.fromkeys(answers.changed, CHANGED) | wrong
        wrong = {n: wrong[n] for n in sorted(wrong)}
    return wrong


def near(answer: Any, expected: Any, tolerance: float) -> bool:
    """Whether the two are equal, but for small differences between numbers at any depth."""
    if isinstance(expected, float | Fraction) and isinstance(answer, int | float | Fraction):
        return isclose(answer, expected, rel_tol=tolerance, abs_tol=tolerance)
    if isinstance(expected, int) and isinstance(answer, float | Fraction):
        return isclose(answer, expected, rel_tol=tolerance, abs_tol=tolerance)
    if isinstance(expected, list | tuple) and type(answer) is type(expected):
        pairs = zip(answer, expected, strict=False)
        return len(answer) == len(expected) and all(near(a, e, tolerance) for a, e in pairs)
    if isinstance(expected, dict) and isinstance(answer, dict):
        same_keys = answer.keys() == expected.keys()
        return same_keys and all(near(answer[key], expected[key], tolerance) for key in expected)
    return bool(answer == expected)
