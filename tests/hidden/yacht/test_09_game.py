from random import Random

from dice_dojo.suite import Cases

from .rules import FACES, ROLLS, Category, best, points


def total(rolls, categories=frozenset(Category)):
    if not rolls:
        return 0
    category = best(rolls[0], categories)
    return points(rolls[0], category) + total(rolls[1:], categories - {category})


random = Random(9)
GAMES = [[[face] * 5] * 12 for face in FACES] + [random.choices(ROLLS, k=12) for _ in range(300)]
MANY_GAMES = Cases("play_game", total, [(game,) for game in GAMES], noun="games", seconds=0.03)


def test_each_category_is_used_once(submission):
    rolls = [[1, 2, 3, 4, 5]] * 12
    submission.expect("play_game", rolls, gives=sum(points(rolls[0], each) for each in Category))


def test_many_games(submission):
    submission.check(MANY_GAMES)
