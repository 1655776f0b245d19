"""Farkle: score the dice that a player sets aside."""

from fractions import Fraction
from itertools import product

FACES = range(1, 7)
SINGLES = {1: 100, 5: 50}


def set_score(face: int, count: int) -> int:
    """The points for `count` dice that all show `face`."""
    if count < 3:
        return count * SINGLES.get(face, 0)
    triple = 1000 if face == 1 else 100 * face
    return triple * 2 ** (count - 3)


def score(dice: list[int]) -> int:
    """Return the points for these dice, or 0 unless every one of them scores."""
    counts = {face: dice.count(face) for face in dice}
    if len(counts) == 6:  # A straight.
        return 1500
    if list(counts.values()) == [2, 2, 2]:  # Three pairs.
        return 750
    parts = [set_score(face, count) for face, count in counts.items()]
    if 0 in parts:  # A die is left over.
        return 0
    return sum(parts)


def has_score(roll: list[int]) -> bool:
    """Return True if any part of the roll scores, and False if it is a bust."""
    return any(set_score(face, roll.count(face)) for face in roll) or score(roll) > 0


def bust_chance(n: int) -> Fraction:
    """Return the chance that a roll of `n` dice is a bust."""
    busts = [roll for roll in product(FACES, repeat=n) if not has_score(list(roll))]
    return Fraction(len(busts), 6**n)


# Extensions. Everything above is the whole core solution.
# ruff: noqa: E402

from collections import Counter
from itertools import combinations, permutations

Table = dict[tuple[int, ...], int]


def splits(dice: list[int], table: Table) -> list[int]:
    """The total of each way to split all the dice into the table's combinations."""
    if not dice:
        return [0]
    lowest, *others = sorted(dice)
    totals = []
    for size in range(len(dice)):
        for partners in set(combinations(others, size)):
            if (lowest, *partners) in table:
                rest = list((Counter(others) - Counter(partners)).elements())
                totals += [table[lowest, *partners] + more for more in splits(rest, table)]
    return totals


usual_score = score  # The new `score` below adds to the old one, which lives on under this name.


def score(dice: list[int], table: Table | None = None) -> int:
    """Refuse impossible dice. Score by the table if there is one, and otherwise as usual."""
    if len(dice) > 6 or not set(dice).issubset(FACES):
        raise ValueError(f"{dice} is not up to six dice from 1 to 6")
    if table is None:
        return usual_score(dice)
    return max(splits(dice, table), default=0)


def best_selection(roll: list[int]) -> list[int]:
    """Return the dice of the roll that score most, sorted. A bust gives an empty list."""
    if score(roll):
        return sorted(roll)
    return sorted(face for face in roll if set_score(face, roll.count(face)))


def house_table(name: str) -> Table:
    """Return the table called "standard", "basic" or "generous"."""
    basic: Table = {(face,): points for face, points in SINGLES.items()}
    basic |= {(face,) * 3: set_score(face, 3) for face in FACES}
    three_pairs = [tuple(sorted(faces * 2)) for faces in combinations(FACES, 3)]
    four_and_pair = [tuple(sorted([a] * 4 + [b] * 2)) for a, b in permutations(FACES, 2)]
    two_triples = [tuple(sorted(faces * 3)) for faces in combinations(FACES, 2)]

    standard = basic | {tuple(FACES): 1500} | dict.fromkeys(three_pairs, 750)
    standard |= {(face,) * n: set_score(face, n) for face in FACES for n in (4, 5, 6)}

    generous = basic | {(1, 1, 1): 300} | dict.fromkeys(two_triples, 2500)
    generous |= dict.fromkeys([tuple(FACES), *three_pairs, *four_and_pair], 1500)
    generous |= {(face,) * n: 1000 * (n - 3) for face in FACES for n in (4, 5, 6)}
    return {"standard": standard, "basic": basic, "generous": generous}[name]
