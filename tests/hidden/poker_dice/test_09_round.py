from random import Random

from dice_dojo.suite import Cases, Driver, Raises

from .rules import DRIVERS, best_positions


def expected(dice, counts):
    """Each player sets aside the first so many dice of each roll."""
    if len(counts) < 2:
        return Raises(ValueError)
    row, hands = iter(dice), []
    for count in counts:
        hand = []
        for most in (count, count, 5):
            hand += [next(row) for _ in range(5 - len(hand))][:most]
        hands.append(hand)
    return best_positions(hands)


def rounds(inputs):
    return Cases(
        Driver(DRIVERS, "whole_round", ["play_round"]),
        expected,
        inputs,
        noun="rounds",
        seconds=0.01,
        describe=lambda dice, counts: (
            f"the dice come up {dice}\n"
            f"players = [lambda aside, rolled, n=n: rolled[:n] for n in {counts}]\n"
            "play_round(players, roll)"
        ),
    )


random = Random(9)
DRAWN = [
    (random.choices(range(1, faces + 1), k=15 * size), random.choices(range(6), k=size))
    for size in (2, 3, 4, 6)
    for faces in (2, 6)
    for _ in range(40)
]
MANY_ROUNDS = rounds([([1] * 5, []), ([1] * 5, [5]), *DRAWN])


def test_equal_hands_share_the_round(submission):
    submission.check(rounds([([1, 2, 3, 4, 4, 4, 4, 3, 2, 1], [5, 5])]))


def test_many_rounds(submission):
    submission.check(MANY_ROUNDS)
