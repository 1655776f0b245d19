from dice_dojo.suite import Cases, Each

from .rules import DISTINCT_ROLLS, POINTS, SMALL, keeps, name_of


def in_order(answer):
    return sorted(answer, key=repr) if isinstance(answer, list) else answer


def options(rolls, tables):
    return Cases(
        "scoring_options",
        lambda roll, points: in_order(keeps(roll, points)),
        Each(rolls, tables),
        seconds=0.02,
        view=in_order,
        describe=lambda roll, points: f"scoring_options({roll}, {name_of(points)})",
    )


THREE_ORDERS = dict.fromkeys(o for r in DISTINCT_ROLLS for o in (r, r[::-1], r[1::2] + r[::2]))
EVERY_ROLL = options(map(list, THREE_ORDERS), [POINTS, SMALL])


def test_equal_dice_give_a_keep_once(submission):
    submission.check(options([[5, 3, 5]], [POINTS]))


def test_every_roll(submission):
    submission.check(EVERY_ROLL)


def test_figures():
    assert sum(len(keeps(roll, POINTS)) for roll in DISTINCT_ROLLS) == 2986
    assert len(keeps([1, 1, 2, 4, 5, 6], POINTS)) == 5
