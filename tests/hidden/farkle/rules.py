"""Farkle's rules, written apart from the reference so that each checks the other."""

from functools import cache
from itertools import combinations, combinations_with_replacement, permutations, product
from random import Random

from dice_dojo.suite import Cases, Each

FACES = range(1, 7)
TRIPLES = {1: 1000, 2: 200, 3: 300, 4: 400, 5: 500, 6: 600}
NUMBERS = {2: "two", 3: "three", 4: "four", 5: "five", 6: "six"}
STRAIGHT = (1, 2, 3, 4, 5, 6)
THREE_PAIRS = [(a, a, b, b, c, c) for a, b, c in combinations(FACES, 3)]
BASIC = {(1,): 100, (5,): 50} | {(face,) * 3: points for face, points in TRIPLES.items()}
STANDARD = {
    **BASIC,
    **{(f,) * n: TRIPLES[f] * times for f in FACES for n, times in [(4, 2), (5, 4), (6, 8)]},
    **dict.fromkeys(THREE_PAIRS, 750),
    STRAIGHT: 1500,
}
DISTINCT_ROLLS = [r for n in FACES for r in combinations_with_replacement(FACES, n)]


def legal_keeps(table):
    """The best points of every handful that can be built by adding the table's combinations."""
    best, growing = {}, [((), 0)]
    while growing:
        dice, so_far = growing.pop()
        for combination, points in table.items():
            more = tuple(sorted(dice + combination))
            if len(more) <= 6 and so_far + points > best.get(more, 0):
                best[more] = so_far + points
                growing.append((more, so_far + points))
    return best


KEEPS = legal_keeps(STANDARD)


def points(dice):
    return KEEPS.get(tuple(sorted(dice)), 0)


def reason(dice):
    """Each face with its points, such as "four 1s are 2000, and a 5 is 50"."""
    roll = tuple(sorted(dice))
    if roll == STRAIGHT or roll in THREE_PAIRS:
        return "these are a straight" if roll == STRAIGHT else "these are three pairs"
    parts = []
    for face in sorted(set(dice), key=lambda face: (-dice.count(face), face)):
        count = dice.count(face)
        words = f"a {face} is" if count == 1 else f"{NUMBERS[count]} {face}s are"
        if not points([face] * count):
            return f"{words} worth nothing, and every die must score"
        parts.append(f"{words} {points([face] * count)}")
    return ", and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


@cache
def best_keep(roll):
    """The best part of a sorted roll, or () for a bust."""
    parts = (part for size in FACES for part in combinations(roll, size) if part in KEEPS)
    return max(parts, key=KEEPS.get, default=())


def simplest_first(rolls):
    return sorted(map(list, rolls), key=lambda dice: (len(dice), dice))


@cache
def every_roll():
    return [list(roll) for n in FACES for roll in product(FACES, repeat=n)]


@cache
def every_roll_in_some_orders():
    """For the stages whose plain solutions are too slow for all 55,986 rolls."""
    random = Random(6)
    shuffled = [tuple(random.sample(r, len(r))) for r in DISTINCT_ROLLS for _ in range(3)]
    return simplest_first({*DISTINCT_ROLLS, *(r[::-1] for r in DISTINCT_ROLLS), *shuffled})


def largest_set(dice):
    return max(map(dice.count, dice))


def every_order_of(keeps):
    orders = {order for keep in keeps for order in permutations(keep)}
    return Cases("score", points, Each(simplest_first(orders)), noun="rolls", explain=reason)
