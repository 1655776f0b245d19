"""The rules of Poker Dice, written apart from the reference so that each checks the other."""

from collections import Counter
from enum import IntEnum
from functools import cache
from itertools import groupby, pairwise, product
from pathlib import Path
from random import Random

from dice_dojo.suite import Cases, Each, Words

Rank = IntEnum(
    "Rank",
    "HIGH_CARD ONE_PAIR TWO_PAIRS THREE_OF_A_KIND FULL_HOUSE FOUR_OF_A_KIND FIVE_OF_A_KIND",
)
DRIVERS = Path(__file__).with_name("drivers.py")
HANDS = list(map(list, product(range(1, 7), repeat=5)))
# Each of the 252 different hands, with every order that it can come in.
ORDERS = {tuple(key): list(same) for key, same in groupby(sorted(HANDS, key=sorted), key=sorted)}
SHAPES = [(1, 1, 1, 1, 1), (2, 1, 1, 1), (2, 2, 1), (3, 1, 1), (3, 2), (4, 1), (5,)]
LOSES, DRAWS, WINS = Words("a negative number"), 0, Words("a positive number")


def shape_and_faces(hand):
    groups = sorted((size, face) for face, size in Counter(hand).items())
    return tuple(zip(*reversed(groups), strict=True))


WEAKEST_FIRST = sorted(ORDERS, key=shape_and_faces)
STRENGTH = {tuple(o): n for n, hand in enumerate(WEAKEST_FIRST) for o in ORDERS[hand]}
RANKS = {hand: Rank(SHAPES.index(shape_and_faces(hand)[0]) + 1) for hand in ORDERS}


def rank_of(hand):
    return RANKS[tuple(sorted(hand))]


def outcome(a, b):
    gap = STRENGTH[tuple(a)] - STRENGTH[tuple(b)]
    return WINS if gap > 0 else LOSES if gap < 0 else DRAWS


def sign(answer):
    if isinstance(answer, int | float) and (answer > 0 or answer < 0):
        return WINS if answer > 0 else LOSES
    return answer


def best_positions(hands):
    return [n for n, a in enumerate(hands) if all(outcome(a, b) is not LOSES for b in hands)]


def lined_up(hand):
    return [face for size, face in zip(*shape_and_faces(hand), strict=True) for _ in range(size)]


def why_that_rank(hand):
    return f"with equal dice together, the hand is {lined_up(hand)}"


def why_that_outcome(a, b):
    if rank_of(a) != rank_of(b):
        return f"`a` is {rank_of(a).name}, and `b` is {rank_of(b).name}"
    return f"both are {rank_of(a).name}, so {lined_up(a)} is compared with {lined_up(b)}"


def why_those_positions(hands):
    best = hands[best_positions(hands)[0]]
    return f"the best hand is {lined_up(best)}, which is {rank_of(best).name}"


def every_hand_of(*ranks):
    hands = [hand for hand in HANDS if rank_of(hand) in ranks]
    return Cases("rank", rank_of, Each(hands), noun="hands", explain=why_that_rank)


@cache
def every_pair():
    """All 252 x 252 pairs of hands, each hand in an order drawn with a fixed seed."""
    draw = Random(252).random
    orders = list(ORDERS.values())
    return [(a[int(draw() * len(a))], b[int(draw() * len(b))]) for a in orders for b in orders]


@cache
def every_table():
    """Small tables of a few hands. Then every hand meets the next strongest, in two orders."""
    some = [[1, 2, 3, 4, 5], [1, 1, 4, 5, 6], [1, 2, 2, 3, 4], [4, 2, 3, 2, 1], [1, 1, 1, 2, 3]]
    tables = [list(hands) for n in range(1, 5) for hands in product(some, repeat=n)]
    random = Random(6)
    two_orders = [random.choices(ORDERS[hand], k=2) for hand in WEAKEST_FIRST]
    for size in (2, 3, 5, 8):
        for weaker, stronger in pairwise(two_orders):
            tables.append(random.choices(weaker + stronger, k=size))
    return tables


def comparing(pairs):
    return Cases(
        "compare", outcome, pairs, noun="pairs of hands", view=sign, explain=why_that_outcome
    )
