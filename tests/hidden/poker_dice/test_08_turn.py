from itertools import compress, product

from dice_dojo.suite import Cases, Driver, Raises

from .rules import DRIVERS

ROWS = [
    [3, 1, 3, 6, 2, 4, 3, 5, 5, 1, 6, 2, 2, 4, 1],
    [6, 6, 5, 6, 5, 1, 2, 6, 3, 4, 5, 5, 1, 6, 3],
]


def parts(dice):
    return [list(compress(dice, mask)) for mask in product([1, 0], repeat=len(dice))]


def expected(dice, choices):
    aside, log = [], []
    for choice in [*choices, None]:
        rolled, dice = dice[: 5 - len(aside)], dice[5 - len(aside) :]
        log.append(f"roll({len(rolled)})")
        if choice is not None:
            log.append(f"player({aside}, {sorted(rolled)})")
            if any(choice.count(face) > rolled.count(face) for face in choice):
                return Raises(ValueError)
        aside = sorted(aside + (rolled if choice is None else choice))
        if len(aside) == 5:
            break
    return aside, log


def turns(inputs):
    return Cases(
        Driver(DRIVERS, "turn", ["play_turn"]),
        expected,
        inputs,
        noun="turns",
        describe=lambda dice, choices: (
            f"the dice come up {dice}\nthe player answers {choices[0]}, then {choices[1]}\n"
            "play_turn(player, roll), and the calls that it made"
        ),
    )


LEGAL = [
    (dice, [first, second])
    for dice in ROWS
    for first in parts(dice[:5])
    for second in parts(dice[5 : 10 - len(first)])
]
ILLEGAL = [(ROWS[0], choices) for choices in ([[5], []], [[1, 1], []], [[6], [6]], [[3], [3, 3]])]
EVERY_CHOICE = turns(LEGAL + ILLEGAL)


def test_keeping_all_five_ends_the_turn(submission):
    submission.check(turns([(ROWS[0], [ROWS[0][:5], []])]))


def test_every_choice(submission):
    submission.check(EVERY_CHOICE)
