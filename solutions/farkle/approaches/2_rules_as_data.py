"""**Rules as data.** List each combination with its points, and build every selection from them.
It takes more thought, but a house rule is only one more entry in the table."""

from fractions import Fraction
from functools import cache
from itertools import combinations, product

TABLE = {(1,): 100, (5,): 50, (1, 2, 3, 4, 5, 6): 1500}
for face, triple in {1: 1000, 2: 200, 3: 300, 4: 400, 5: 500, 6: 600}.items():
    for count, times in {3: 1, 4: 2, 5: 4, 6: 8}.items():
        TABLE[(face,) * count] = triple * times
for a, b, c in combinations(range(1, 7), 3):
    TABLE[a, a, b, b, c, c] = 750

BEST = {}  # The most points for each sorted selection in which every die scores.


def add_combinations(dice: tuple[int, ...], points: int) -> None:
    for combination, more in TABLE.items():
        larger = tuple(sorted(dice + combination))
        if len(larger) <= 6 and points + more > BEST.get(larger, 0):
            BEST[larger] = points + more
            add_combinations(larger, points + more)


add_combinations((), 0)


@cache
def has_a_combination(dice: tuple[int, ...]) -> bool:
    return any(part in TABLE for size in range(1, 7) for part in combinations(dice, size))


def score(dice: list[int]) -> int:
    return BEST.get(tuple(sorted(dice)), 0)


def has_score(roll: list[int]) -> bool:
    return has_a_combination(tuple(sorted(roll)))


def bust_chance(n: int) -> Fraction:
    rolls = product(range(1, 7), repeat=n)
    return Fraction(sum(not has_score(list(roll)) for roll in rolls), 6**n)
