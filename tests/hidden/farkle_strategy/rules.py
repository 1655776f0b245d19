"""Turns and their values, written apart from the reference so that each checks the other."""

from collections import Counter
from functools import cache
from itertools import combinations, combinations_with_replacement, product
from pathlib import Path

FACES = range(1, 7)
DRIVERS = Path(__file__).with_name("drivers.py")
DISTINCT_ROLLS = [roll for n in FACES for roll in combinations_with_replacement(FACES, n)]


def standard(dice):
    counts = Counter(dice)
    if sorted(counts.values()) in ([1] * 6, [2] * 3):
        return 1500 if len(counts) == 6 else 750
    if any(count < 3 and face not in (1, 5) for face, count in counts.items()):
        return 0
    worth = {face: 10 if face == 1 else face for face in counts}
    return sum(worth[f] * (10 * n if n < 3 else 25 * 2 ** (n - 1)) for f, n in counts.items())


POINTS = {roll: standard(roll) for roll in DISTINCT_ROLLS if standard(roll)}
SMALL = {(2,): 30, (6,): 70, (2, 6): 150, (3, 3): 110, (4, 4, 4): 500}


def name_of(points):
    return "POINTS" if points == POINTS else repr(points)


@cache
def orders(n):
    return Counter(tuple(sorted(roll)) for roll in product(FACES, repeat=n))


@cache
def parts(roll):
    return sorted({part for size in FACES for part in combinations(roll, size)})


def keeps(roll, points):
    return [part for part in parts(tuple(sorted(roll))) if part in points]


def greedy(points, fewest):
    """Take the most points, and roll on with at least so many dice."""
    best = {r: max(keeps(r, points), key=points.get) for r in DISTINCT_ROLLS if keeps(r, points)}
    return {r: (keep, (len(r) - len(keep) or 6) >= fewest) for r, keep in best.items()}


def turn(policy, points, row):
    """A turn on dice dealt from `row`: its score, and how many dice each roll took."""
    sizes, total = [6], 0
    while True:
        roll = tuple(sorted(next(row) for _ in range(sizes[-1])))
        if not keeps(roll, points):
            return 0, sizes
        keep, again = policy[roll]
        total += points[keep]
        if not again:
            return total, sizes
        sizes.append(6 if keep == roll else len(roll) - len(keep))


def value(policy, points):
    """A policy's exact mean score, by repeating its equations until they settle."""
    moves = Counter()
    for roll, (keep, again) in policy.items():
        n = len(roll)
        moves[n, points[keep], (n - len(keep) or 6) if again else 0] += orders(n)[roll] / 6**n
    safe, gain = [1] + [0] * 6, [0] * 7
    for _ in range(300):
        next_safe, next_gain = [1] + [0] * 6, [0] * 7
        for (n, taken, left), chance in moves.items():
            next_safe[n] += chance * safe[left]
            next_gain[n] += chance * (taken * safe[left] + gain[left])
        safe, gain = next_safe, next_gain
    return gain[6]


class Near:
    def __init__(self, target, margin):
        self.target, self.margin = target, margin

    def __eq__(self, answer):
        try:
            return self.target - self.margin <= answer <= self.target + self.margin
        except TypeError:
            return False

    def __repr__(self):
        return f"{self.target:.3f}, give or take {self.margin:g}"
