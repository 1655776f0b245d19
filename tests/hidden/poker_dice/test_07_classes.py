from dice_dojo.suite import Cases, Driver, Each, Raises

from .rules import DRAWS, DRIVERS, HANDS, LOSES, WINS, every_pair, outcome, rank_of

HOLDING = {LOSES: "< <= !=", DRAWS: "<= == >=", WINS: "!= >= >"}


def hand(faces):
    return f"Hand([Die(n) for n in {faces}])"


EVERY_DIE = Cases(
    Driver(DRIVERS, "die", ["Die"]),
    lambda a, b: (a, a == b, len({a, b})) if 1 <= a <= 6 else Raises(ValueError),
    Each([1, 2, 3, 4, 5, 6, 0, 7, -1], range(1, 7)),
    describe=lambda a, b: f"a, b = Die({a}), Die({b})\na.face, a == b, len({{a, b}})",
)
EVERY_HAND = Cases(
    Driver(DRIVERS, "hand_rank", ["Die", "Hand"]),
    lambda faces: rank_of(faces) if len(faces) == 5 else Raises(ValueError),
    Each([*HANDS, [], [1] * 4, [1] * 6]),
    noun="hands",
    describe=lambda faces: f"{hand(faces)}.rank()",
)
EVERY_PAIR = Cases(
    Driver(DRIVERS, "relations", ["Die", "Hand"]),
    lambda a, b: HOLDING[outcome(a, b)],
    every_pair(),
    noun="pairs of hands",
    describe=lambda a, b: f"a = {hand(a)}\nb = {hand(b)}\nthe comparisons of a with b that hold",
)


def test_a_die_cannot_show_seven(submission):
    submission.expect("Die", 7, gives=Raises(ValueError))


def test_every_die(submission):
    submission.check(EVERY_DIE)


def test_every_hand(submission):
    submission.check(EVERY_HAND)


def test_every_pair(submission):
    submission.check(EVERY_PAIR)
