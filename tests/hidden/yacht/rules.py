"""Yacht's rules, written apart from the reference so that each checks the other."""

from enum import Enum
from itertools import combinations_with_replacement, permutations, product

from dice_dojo.suite import Cases, Each

Category = Enum(
    "Category",
    "ONES TWOS THREES FOURS FIVES SIXES "
    "FULL_HOUSE FOUR_OF_A_KIND LITTLE_STRAIGHT BIG_STRAIGHT YACHT CHOICE",
)
YACHT_POINTS, LITTLE_POINTS, BIG_POINTS = 50, 30, 30
FACES = range(1, 7)
ROLLS = list(map(list, product(FACES, repeat=5)))
DISTINCT_ROLLS = list(map(list, combinations_with_replacement(FACES, 5)))


def in_any_order(patterns):
    """A rule that knows each scoring roll by heart."""
    known = {order: points for dice, points in patterns for order in permutations(dice)}
    return lambda dice, _: known.get(tuple(dice), 0)


def number(dice, category):
    face = category._value_
    return dice.count(face) * face


RULES = dict.fromkeys(list(Category)[:6], number) | {
    Category.FULL_HOUSE: in_any_order(
        ((a, a, a, b, b), 3 * a + 2 * b) for a, b in permutations(FACES, 2)
    ),
    Category.FOUR_OF_A_KIND: in_any_order(((a, a, a, a, b), 4 * a) for a in FACES for b in FACES),
    Category.LITTLE_STRAIGHT: in_any_order([((1, 2, 3, 4, 5), LITTLE_POINTS)]),
    Category.BIG_STRAIGHT: in_any_order([((2, 3, 4, 5, 6), BIG_POINTS)]),
    Category.YACHT: in_any_order(((a,) * 5, YACHT_POINTS) for a in FACES),
    Category.CHOICE: lambda dice, _: sum(dice),
}


def points(dice, category):
    return RULES[category](dice, category)


def reason(dice, category):
    face = max(dice, key=dice.count)
    scores = points(dice, category) > 0
    match category:
        case Category.CHOICE:
            return f"it is {' + '.join(map(str, dice))}"
        case Category.YACHT:
            return f"the five dice are {'all' if scores else 'not all'} the same"
        case Category.FOUR_OF_A_KIND if scores:
            return f"four dice that show {face} are added up, and the fifth die is not"
        case Category.FOUR_OF_A_KIND:
            return "no face appears four times"
        case Category.FULL_HOUSE if scores:
            return f"three {face}s and a pair are a full house"
        case Category.FULL_HOUSE:
            return "these are not three of one face and two of another"
        case Category.LITTLE_STRAIGHT | Category.BIG_STRAIGHT:
            which = "is" if scores else "is not"
            return f"in order, the dice are {sorted(dice)}, which {which} this straight"
    shown = [str(die) for die in dice if die == category.value]
    if not shown:
        return f"no die shows {category.value}"
    if len(shown) == 1:
        return f"one die shows {category.value}, and the others do not count"
    return f"{len(shown)} dice show {category.value}, so the score is {' + '.join(shown)}"


def best(dice, categories):
    return min(categories, key=lambda category: (-points(dice, category), category.value))


def every_roll(*categories):
    rules = {RULES[category] for category in categories}
    rule = rules.pop() if len(rules) == 1 else points
    noun = "rolls" if len(categories) == 1 else "inputs"
    return Cases("score", rule, Each(ROLLS, categories), noun=noun, explain=reason)


def figures(category):
    """How many rolls score in the category, and the sum of their scores."""
    scores = every_roll(category).expected
    return sum(map(bool, scores)), sum(scores)
