"""The sentence on what wrong answers share is true of every input."""

from itertools import product
from random import Random

import pytest

from dice_dojo.feedback.clues.in_common import describe
from dice_dojo.feedback.clues.input_facts import facts_of
from dice_dojo.suite import Cases, Each

LISTS = [list(items) for n in range(5) for items in product(range(1, 5), repeat=n)]
TEXTS = ["".join(letters) for n in range(5) for letters in product("()x", repeat=n)]


def sentence(rule, attempt, inputs=LISTS):
    cases = Cases("f", rule, Each(inputs))
    wrong = {n: attempt(each) for n, each in enumerate(inputs) if attempt(each) != rule(each)}
    return describe("It", cases, wrong, facts_of(cases, ("xs",)))


def size(xs):
    return ["none", "few", "many"][(len(xs) + 1) // 2]


# fmt: off
SENTENCES = [
    (sum, lambda xs: sum(xs) + 10, LISTS, "It always returns 10 too much."),
    (sum, lambda xs: sum(set(xs)), LISTS, "It is wrong exactly when `xs` has a repeated value."),
    (sum, lambda xs: sum(xs) - (xs.count(max(xs, default=0)) > 1), LISTS,
     "It is wrong exactly when `xs` has its highest value more than once, and then it always "
     "returns 1 too little."),
    (sorted, list, LISTS, "It is wrong exactly when `xs` is not sorted, and then it always returns "
     "the right items in the wrong order."),
    (size, lambda xs: size(xs).replace("few", "many"), LISTS, "It never returns 'few'."),
    (sum, lambda xs: sum(xs) * (2 in xs and 3 in xs), LISTS,
     "It returns something other than 0 exactly when `xs` contains 2 and contains 3."),
    (len, lambda text: len(text.replace("x", "")), TEXTS,
     "It is wrong exactly when `xs` contains 'x'."),
    (sum, lambda xs: -1 if xs[:1] == [4] and xs.count(4) > 1 else sum(xs), LISTS,
     "It is wrong only when `xs` contains 4 at least 2 times, and then it always returns -1."),
    (abs, lambda n: n, range(-20, 20),
     "It is wrong exactly when `xs` is negative, and then it always returns the opposite sign."),
]
# fmt: on


@pytest.mark.parametrize(("rule", "attempt", "inputs", "words"), SENTENCES)
def test_the_sentence(rule, attempt, inputs, words):
    assert sentence(rule, attempt, list(inputs)) == words


def test_failures_that_share_nothing_get_no_sentence():
    random = Random(1)
    noise = {tuple(xs): random.choice([0, 0, 0, 1, -1]) for xs in LISTS}
    assert sentence(sum, lambda xs: sum(xs) + noise[tuple(xs)]) == ""


@pytest.mark.parametrize(
    ("text", "holds"),
    [
        ("is sorted", lambda xs: xs == sorted(xs)),
        ("has fewer than 3 items", lambda xs: len(xs) < 3),
        ("has 2 pairs", lambda xs: [xs.count(x) for x in xs].count(2) == 4),
        ("has no value 3 or more times", lambda xs: all(xs.count(x) < 3 for x in xs)),
        ("has its lowest value more than once", lambda xs: xs and xs.count(min(xs)) > 1),
        ("does not contain 4", lambda xs: 4 not in xs),
    ],
)
def test_a_fact_holds_of_just_the_inputs_that_it_claims(text, holds):
    facts = {fact.text: fact.inputs for fact in facts_of(Cases("f", sum, Each(LISTS)), ("xs",))}
    assert facts[f"`xs` {text}"] == sum(1 << n for n, xs in enumerate(LISTS) if holds(xs))
