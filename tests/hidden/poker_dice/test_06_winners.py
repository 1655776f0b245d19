from dice_dojo.suite import Cases, Each

from .rules import best_positions, every_table, why_those_positions

EVERY_TABLE = Cases(
    "winners",
    best_positions,
    Each(every_table()),
    noun="lists of hands",
    seconds=0.01,
    explain=why_those_positions,
)


def test_one_hand_wins_alone(submission):
    submission.expect("winners", [[1, 2, 3, 4, 6]], gives=[0])


def test_the_same_faces_share_the_win(submission):
    submission.expect("winners", [[6, 6, 1, 2, 3], [3, 2, 6, 1, 6]], gives=[0, 1])


def test_every_table(submission):
    submission.check(EVERY_TABLE)
