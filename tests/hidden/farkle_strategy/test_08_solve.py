from collections import Counter

from dice_dojo.suite import Cases

from .rules import FACES, POINTS, SMALL, Near, keeps, name_of, orders

VALUES = [
    (20_000, 1, POINTS, 6691.666667),
    (250, 2, POINTS, 243.630850),
    (300, 3, POINTS, 329.373797),
    (0, 6, POINTS, 551.553999),
    (16_000, 6, POINTS, 16_011.385142),
    (0, 6, SMALL, 213.572132),
    (100, 4, SMALL, 178.372165),
]
KNOWN = {(total, n, id(points)): worth for total, n, points, worth in VALUES}


def solving(rows):
    return Cases(
        "roll_value",
        lambda total, n, points: Near(KNOWN[total, n, id(points)], 0.001),
        [row[:3] for row in rows],
        noun="positions",
        seconds=30,
        describe=lambda total, n, points: f"roll_value({total}, {n}, {name_of(points)})",
    )


POSITIONS = solving(VALUES)


def test_positions(submission):
    submission.check(POSITIONS)


def by_brute_force(points, step, top):
    """Every keep of every roll at every total, with no pruning."""
    offers = {n: Counter() for n in FACES}
    for n in FACES:
        for roll, count in orders(n).items():
            offers[n][frozenset((points[k], n - len(k) or 6) for k in keeps(roll, points))] += count
    worth = {}
    for total in range(top, -1, -step):
        for n in FACES:
            worth[total, n] = (
                sum(
                    count
                    * max([0, *(max(total + g, worth.get((total + g, m), 0)) for g, m in offer)])
                    for offer, count in offers[n].items()
                )
                / 6**n
            )
    return worth


def test_figures():
    worth = {
        id(POINTS): by_brute_force(POINTS, 50, 30_000),
        id(SMALL): by_brute_force(SMALL, 10, 9000),
    }
    for total, n, points, known in VALUES:
        assert round(worth[id(points)][total, n], 6) == known
