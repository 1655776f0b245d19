"""One sentence that is true of all of a stage's wrong answers.

It names no input and no right answer beyond those of the failing call that the message shows.
"""

import ast
from itertools import combinations
from typing import Any

from dice_dojo.core.cases import Cases
from dice_dojo.core.failures import Finding
from dice_dojo.core.values import Opaque, Raised, show
from dice_dojo.feedback.clues.input_facts import (
    MOST_VALUES,
    RIGHT_ANSWER,
    Fact,
    as_bits,
    difficulty,
    facts_of,
    in_order,
)
from dice_dojo.kit.kata import Kata
from dice_dojo.text import printable

LEAST_WRONG = 3
LEAST_FOR_TWO_FACTS = 6  # With fewer, some pair of facts fits by chance.
LONGEST_VALUE = 30
TOO_MUCH, TOO_LITTLE = "returns too much", "returns too little"
Wrong = dict[int, Any]


def in_common(kata: Kata, finding: Finding) -> str | None:
    cases, wrong, failure = finding.cases, finding.wrong, finding.failure
    if cases is None or wrong is None or failure.kind not in ("wrong", "raised"):
        return None
    if (
        cases.shown_as
        or failure.wrong_count is None
        or len(wrong) < LEAST_WRONG
        or not failure.steady
    ):
        return None
    name = "your code" if cases.calls.driver else f"`{cases.name}`"
    sentence = describe(name, cases, wrong, facts_of(cases, parameters_of(kata, cases)))
    return printable(sentence[0].upper() + sentence[1:]) if sentence else None


def parameters_of(kata: Kata, cases: Cases) -> tuple[str, ...]:
    """As the stub names them. Where the call is shown in another way, they would mean nothing."""
    if cases.calls.driver or cases.describe:
        return ()
    for node in ast.parse(kata.stub).body + ast.parse(kata.extension_stub).body:
        if isinstance(node, ast.FunctionDef) and node.name == cases.name:
            return tuple(each.arg for each in node.args.posonlyargs + node.args.args)
    return ()


def describe(name: str, cases: Cases, wrong: Wrong, facts: list[Fact]) -> str:
    failing, how = as_bits(wrong, len(cases)), how_wrong(cases, wrong)
    if len(wrong) == len(cases):
        return f"{name} always {how}." if how else ""
    then = f", and then it always {how}" if how and how not in (TOO_MUCH, TOO_LITTLE) else ""
    exact, never = exactly(facts, failing), never_returned(cases, wrong)
    if never and (not exact or RIGHT_ANSWER in exact or " and " in exact):
        return f"{name} never returns {never}."
    if exact:
        return f"{name} is wrong exactly when {exact}{then}."
    if returns := when_it_returns(cases, wrong, facts):
        return f"{name} {returns}."
    if narrow := only_when(facts, failing, len(cases)):
        return f"{name} is wrong only when {narrow}{then}."
    if wide := always_when(facts, failing, len(cases)):
        return f"{name} is always wrong when {wide}."
    return f"When {name} is wrong, it always {how}." if how else ""


def how_wrong(cases: Cases, wrong: Wrong) -> str:
    """What every wrong call does, to follow "it always"."""
    pairs = [(answer, cases.expected[number]) for number, answer in wrong.items()]
    first, first_expected = pairs[0]
    if all(isinstance(answer, Raised) for answer, _ in pairs):
        return f"raises {first}" if all(answer == first for answer, _ in pairs) else ""
    if all(type(answer) is type(first) and answer == first for answer, _ in pairs):
        is_short = len(show(first)) <= LONGEST_VALUE and not isinstance(first, Opaque)
        return f"returns {show(first)}" if is_short else ""
    if all(type(answer) is type(expected) is int for answer, expected in pairs):
        gap = first - first_expected
        if all(answer - expected == gap for answer, expected in pairs):
            return f"returns {abs(gap):,} too {'much' if gap > 0 else 'little'}"
        if all(answer == -expected for answer, expected in pairs):
            return "returns the opposite sign"
        if all((answer > expected) == (gap > 0) for answer, expected in pairs):
            return TOO_MUCH if gap > 0 else TOO_LITTLE
    if all(type(answer) is type(expected) is list for answer, expected in pairs):
        if all(answer == expected[::-1] for answer, expected in pairs):
            return "returns the right items in reverse order"
        if all(in_order(answer) == in_order(expected) != [] for answer, expected in pairs):
            return "returns the right items in the wrong order"
        if all(len(answer) > len(expected) for answer, expected in pairs):
            return "returns too many items"
        if all(len(answer) < len(expected) for answer, expected in pairs):
            return "returns too few items"
    return ""


def never_returned(cases: Cases, wrong: Wrong) -> str:
    """The first failing call's right answer, if it is one of few and no call gives it."""
    missed = cases.expected[next(iter(wrong))]
    if any(answer == missed or isinstance(answer, Raised) for answer in wrong.values()):
        return ""
    numbers = [number for number, each in enumerate(cases.expected) if each == missed]
    if len(numbers) < LEAST_WRONG or not all(number in wrong for number in numbers):
        return ""
    are_few = len({repr(cases.expected[number]) for number in wrong}) <= MOST_VALUES // 4
    return show(missed) if are_few and len(show(missed)) <= LONGEST_VALUE else ""


def narrowest(facts: list[Fact], inputs: int) -> tuple[Fact | None, Fact | None]:
    """Of the facts that are true of all these inputs, the one and the pair that fit fewest."""
    true = [fact for fact in facts if fact.inputs & inputs == inputs]
    single = min(true, key=lambda fact: fact.inputs.bit_count(), default=None)
    if len(true) < 2 or inputs.bit_count() < LEAST_FOR_TWO_FACTS:
        return single, None
    sizes = [((a.inputs & b.inputs).bit_count(), a, b) for a, b in combinations(true, 2)]
    least = min(size for size, _, _ in sizes)
    pairs = [Fact(joined(a.text, b.text), a.inputs & b.inputs) for n, a, b in sizes if n == least]
    return single, min(pairs, key=difficulty)


def joined(one: str, other: str) -> str:
    subject, _, rest = other.partition("` ")
    is_same_subject = one.startswith(f"{subject}` ") and "` or `" not in one + other
    return f"{one} and {rest if is_same_subject else other}"


def exactly(facts: list[Fact], inputs: int) -> str:
    return next((f.text for f in narrowest(facts, inputs) if f and f.inputs == inputs), "")


def when_it_returns(cases: Cases, wrong: Wrong, facts: list[Fact]) -> str:
    """What the student's code asks of an input before it gives anything but 0 or False."""
    if all(wrong.values()) and all(cases.expected[number] for number in wrong):
        return ""  # It gives 0 just where it should.
    answers = [wrong.get(number, expected) for number, expected in enumerate(cases.expected)]
    if not set(map(type, answers)) <= {int, bool}:
        return ""
    inputs = as_bits((number for number, answer in enumerate(answers) if answer), len(cases))
    condition = exactly([fact for fact in facts if RIGHT_ANSWER not in fact.text], inputs)
    if not condition or not inputs:
        return ""
    what = "True" if isinstance(answers[0], bool) else "something other than 0"
    return f"returns {what} exactly when {condition}"


def only_when(facts: list[Fact], failing: int, total: int) -> str:
    """The narrowest description, if it is narrow enough to tell something."""
    best, pair = narrowest([fact for fact in facts if RIGHT_ANSWER not in fact.text], failing)
    if best and pair and 2 * pair.inputs.bit_count() < best.inputs.bit_count():
        best = pair
    is_narrow = best and best.inputs.bit_count() <= min(total // 2, 3 * failing.bit_count())
    return best.text if best and is_narrow else ""


def always_when(facts: list[Fact], failing: int, total: int) -> str:
    """The widest fact whose inputs all fail, if it covers the first failure and half of all."""
    if 2 * failing.bit_count() > total:  # Then many facts would do, by chance.
        return ""
    first = failing & -failing
    found = [f for f in facts if f.inputs & failing == f.inputs and f.inputs & first]
    best = max(found, key=lambda fact: fact.inputs.bit_count(), default=None)
    return best.text if best and 2 * best.inputs.bit_count() >= failing.bit_count() else ""
