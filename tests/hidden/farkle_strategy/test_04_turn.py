from itertools import cycle
from random import Random

from dice_dojo.suite import Cases, Driver

from .rules import DRIVERS, FACES, POINTS, SMALL, greedy, keeps, name_of, turn

random = Random(4)


def script(policy, points, dice):
    """The dice that the turn uses, and the part of the policy that it meets."""
    _, sizes = turn(policy, points, cycle(dice))
    row = iter(dice)
    rolls = [tuple(sorted(next(row) for _ in range(n))) for n in sizes]
    return {r: policy[r] for r in rolls if r in policy}, points, dice[: sum(sizes)]


def turns(inputs):
    return Cases(
        Driver(DRIVERS, "turn", ["play_turn"]),
        lambda policy, points, dice: turn(policy, points, cycle(dice)),
        inputs,
        noun="turns",
        seconds=0.05,
        describe=lambda policy, points, dice: (
            f"the dice come up {dice}\npolicy = {policy}\n"
            f"play_turn(policy, {name_of(points)}, roll), and the number of dice in each roll"
        ),
    )


WHIMSICAL = {r: (random.choice(keeps(r, POINTS)), random.random() < 0.8) for r in greedy(POINTS, 3)}
PLAYERS = [(greedy(POINTS, 3), POINTS), (WHIMSICAL, POINTS), (greedy(SMALL, 3), SMALL)]
SCRIPTS = [script(*player, random.choices(FACES, k=200)) for player in PLAYERS for _ in range(300)]
MANY_TURNS = turns(sorted(SCRIPTS, key=lambda inputs: len(inputs[2])))


def test_hot_dice_are_all_rolled_again(submission):
    submission.check(turns([script(*PLAYERS[0], [6, 5, 4, 3, 2, 1, 1, 4, 4, 4, 2, 3])]))


def test_a_bust_loses_the_turn(submission):
    submission.check(turns([script(*PLAYERS[0], [1, 2, 3, 4, 6, 6, 2, 2, 3, 4, 6])]))


def test_many_turns(submission):
    submission.check(MANY_TURNS)
