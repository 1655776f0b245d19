"""**Take the dice away as they score.** Remove the sets, then the 1s and 5s, and see what is left.
This is what players do at the table. One function then serves both `score` and `has_score`."""

from fractions import Fraction
from itertools import product


def take_away(dice: list[int]) -> tuple[int, list[int]]:
    """Return the points of the dice that score, and the dice that are left."""
    sizes = [dice.count(face) for face in set(dice)]
    if len(sizes) == 6:
        return 1500, []
    if sizes == [2, 2, 2]:
        return 750, []
    points, left = 0, dice
    for face in set(dice):
        if dice.count(face) >= 3:
            points += (1000 if face == 1 else 100 * face) * 2 ** (dice.count(face) - 3)
            left = [die for die in left if die != face]
    points += 100 * left.count(1) + 50 * left.count(5)
    return points, [die for die in left if die not in (1, 5)]


def score(dice: list[int]) -> int:
    points, left = take_away(dice)
    return 0 if left else points


def has_score(roll: list[int]) -> bool:
    points, _ = take_away(roll)
    return points > 0


def bust_chance(n: int) -> Fraction:
    rolls = product(range(1, 7), repeat=n)
    return Fraction(sum(not has_score(list(roll)) for roll in rolls), 6**n)
