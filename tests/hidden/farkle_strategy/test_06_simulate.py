from dice_dojo.suite import Cases, Driver, Words

from .rules import DRIVERS, POINTS, SMALL, Near, greedy, name_of, value

BANK_AT_ONCE, RULE_OF_THUMB, ON_SMALL = greedy(POINTS, 7), greedy(POINTS, 3), greedy(SMALL, 3)
PROMISES = [
    "the same seed giving another mean",
    "every seed giving the same mean",
    "a mean of one turn that no turn can score",
]


def broken_promise(answer):
    broken = [promise for promise, kept in zip(PROMISES, answer, strict=True) if not kept]
    return Words(broken[0] if broken else "means that follow the seed")


# The margins are over seven standard errors, so no fair way of drawing dice misses by luck.
MEANS = Cases(
    "simulate",
    lambda policy, points, *_: Near(value(policy, points), 30 if points is POINTS else 12),
    [
        (BANK_AT_ONCE, POINTS, 20_000, 1),
        (RULE_OF_THUMB, POINTS, 20_000, 2),
        (ON_SMALL, SMALL, 20_000, 3),
    ],
    noun="simulations",
    seconds=60,
    describe=lambda policy, points, turns, seed: (
        f"points = {name_of(points)}\n"
        f"policy = rule_of_thumb(points, {7 if policy is BANK_AT_ONCE else 3})\n"
        f"simulate(policy, points, {turns}, {seed})"
    ),
)
SEEDS = Cases(
    Driver(DRIVERS, "seeded", ["simulate"]),
    lambda *_: broken_promise([True] * 3),
    [(RULE_OF_THUMB, POINTS)],
    seconds=4,
    view=broken_promise,
    describe=lambda *_: "simulate(rule_of_thumb(POINTS), POINTS, turns, seed), for seeds 0 to 11",
)


def test_the_seed_decides_the_dice(submission):
    submission.check(SEEDS)


def test_the_mean_is_near_the_exact_value(submission):
    submission.check(MEANS)


def test_figures():
    assert round(value(BANK_AT_ONCE, POINTS), 6) == 381.751543
    assert round(value(RULE_OF_THUMB, POINTS), 6) == 482.430523
