from itertools import count, cycle, permutations
from random import Random

from dice_dojo.suite import Cases, Driver

from .rules import DRIVERS, FACES, POINTS, greedy, turn

POLICIES = {fewest: greedy(POINTS, fewest) for fewest in (2, 3, 7)}
FEWEST = {id(policy): fewest for fewest, policy in POLICIES.items()}


def totals(policies, points, dice):
    row, scores, last = cycle(dice), [0] * len(policies), None
    for number in count():
        player = number % len(policies)
        scores[player] += turn(policies[player], points, row)[0]
        if last is None and scores[player] >= 10_000:
            last = number + len(policies) - 1
        if number == last:
            break
    return scores


def describe(policies, points, dice):
    row = dice if len(dice) <= 18 else f"{dice[:12]} and {len(dice) - 12} more"
    return (
        f"the dice come up {row}, over and over\n"
        f"policies = [rule_of_thumb(POINTS, n) for n in {[FEWEST[id(p)] for p in policies]}]\n"
        "play_game(policies, POINTS, roll)"
    )


def games(inputs):
    rows = [([POLICIES[n] for n in players], POINTS, dice) for players, dice in inputs]
    driver = Driver(DRIVERS, "game", ["play_game"])
    return Cases(driver, totals, rows, noun="games", seconds=1, describe=describe)


# Rolls worth 2,000, 100 and 8,000 to a player who banks at once.
GOOD, POOR, HUGE = [1, 1, 1, 1, 2, 3], [1, 2, 2, 3, 4, 6], [1] * 6
random = Random(5)
SEATINGS = [
    ([7] * size, [die for roll in rolls for die in roll])
    for size in (2, 3)
    for rolls in permutations([GOOD, POOR, HUGE], size)
]
DRAWN = [(random.choices([2, 3, 7], k=n), random.choices(FACES, k=997)) for n in [2, 3, 4] * 4]
MANY_GAMES = games(SEATINGS + DRAWN)


def test_the_first_player_also_gets_a_last_turn(submission):
    submission.check(games([([7, 7], POOR + GOOD)]))


def test_many_games(submission):
    submission.check(MANY_GAMES)
