from fractions import Fraction

from dice_dojo.suite import Cases, Each

from .rules import FACES, best_keep, every_roll

CHANCES = dict(
    zip(FACES, map(Fraction, ["2/3", "4/9", "5/18", "17/108", "25/324", "5/216"]), strict=True)
)


class Close:
    def __init__(self, chance):
        self.chance = chance

    def __eq__(self, answer):
        return isinstance(answer, float | Fraction) and abs(answer - self.chance) <= 1e-9

    def __repr__(self):
        return repr(self.chance)


def reason(n):
    return f"{int(CHANCES[n] * 6**n):,} of the {6**n:,} possible rolls are busts"


EVERY_COUNT = Cases(
    "bust_chance", lambda n: Close(CHANCES[n]), Each(FACES), seconds=60, explain=reason
)


def test_one_die_busts_on_four_faces_of_six(submission):
    submission.expect("bust_chance", 1, gives=Close(Fraction(4, 6)))


def test_two_dice_must_both_miss(submission):
    submission.expect("bust_chance", 2, gives=Close(Fraction(16, 36)))


def test_every_number_of_dice(submission):
    submission.check(EVERY_COUNT)


def test_figures():
    busts = [len(roll) for roll in every_roll() if not best_keep(tuple(sorted(roll)))]
    assert {n: Fraction(busts.count(n), 6**n) for n in FACES} == CHANCES
