from pathlib import Path

from dice_dojo.suite import Cases, Driver, Each

from .rules import ROLLS, Category, points


def house_points(dice, category, rule_is_on):
    if rule_is_on and category is Category.FULL_HOUSE and min(dice) == max(dice):
        return 5 * dice[0]
    return points(dice, category)


EVERY_ROLL = Cases("score", house_points, Each(ROLLS, Category, [False, True]))


def test_five_alike_score_their_sum(submission):
    submission.expect("score", [6, 6, 6, 6, 6], Category.FULL_HOUSE, True, gives=30)


def test_the_rule_is_off_unless_asked_for(submission):
    submission.expect("score", [6, 6, 6, 6, 6], Category.FULL_HOUSE, gives=0)


def test_the_parameter_has_the_name_given(submission):
    driver = Driver(Path(__file__).with_name("drivers.py"), "score_by_keyword", ["score"])
    call = "score([1, 1, 1, 1, 1], Category.FULL_HOUSE, yacht_is_full_house=True)"
    submission.expect(driver, [1] * 5, Category.FULL_HOUSE, gives=5, describe=lambda *_: call)


def test_every_roll(submission):
    submission.check(EVERY_ROLL)
