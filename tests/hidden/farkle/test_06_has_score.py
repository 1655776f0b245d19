from dice_dojo.suite import Cases, Each

from .rules import DISTINCT_ROLLS, best_keep, every_roll


def scores(roll):
    return bool(best_keep(tuple(sorted(roll))))


def reason(roll):
    keep = best_keep(tuple(sorted(roll)))
    return f"you could keep {list(keep)}" if keep else "no part of this roll scores"


EVERY_ROLL = Cases("has_score", scores, Each(every_roll()), noun="rolls", explain=reason)


def test_a_triple_among_dead_dice_scores(submission):
    submission.expect("has_score", [4, 2, 4, 6, 4], gives=True)


def test_two_pairs_are_a_bust(submission):
    submission.expect("has_score", [3, 3, 6, 6], gives=False)


def test_every_roll(submission):
    submission.check(EVERY_ROLL)


def test_figures():
    assert (len(DISTINCT_ROLLS), sum(map(scores, DISTINCT_ROLLS))) == (923, 852)
