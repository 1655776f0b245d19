from dice_dojo.suite import Cases, Words

from .rules import POINTS, SMALL, greedy, keeps, value

RULE_OF_THUMB, BEST_KNOWN, PERFECT = 482.430523, 541.977514, 551.553999
SCORING_ROLLS = list(greedy(POINTS, 3))
BAR = 500  # Above every rule of thumb, however many dice it rolls on with.
GOOD = Words(f"a policy worth at least {BAR} points a turn")


def flaw(policy, points=POINTS):
    """What keeps this from being a legal policy, if anything."""
    if not isinstance(policy, dict):
        return "something that is not a dictionary"
    for roll in greedy(points, 3):
        move = policy.get(roll)
        if not (isinstance(move, tuple | list) and len(move) == 2 and move[1] in (True, False)):
            return f"a policy with no (keep, roll_again) for {roll}"
        if move[0] not in keeps(roll, points):
            return f"a policy that keeps {move[0]!r} from {roll}"
    return None


def verdict(policy, say):
    if problem := flaw(policy):
        return Words(problem)
    worth = value({roll: policy[roll] for roll in SCORING_ROLLS}, POINTS)
    say(
        f"Your policy is worth {worth:.2f} points a turn. The rule of thumb gets "
        f"{RULE_OF_THUMB:.2f}, the best policy known {BEST_KNOWN:.2f} "
        f"and perfect play {PERFECT:.2f}."
    )
    if abs(worth - RULE_OF_THUMB) < 1e-6:
        return Words("a policy only as good as the rule of thumb")
    return GOOD if worth >= BAR else Words(f"a policy worth less than {BAR} points a turn")


def test_the_policy_reaches_the_bar(submission):
    said = []
    cases = Cases(
        "evolve",
        lambda *_: GOOD,
        [(POINTS, 2024)],
        seconds=120,
        view=lambda policy: verdict(policy, said.append),
        describe=lambda _, seed: f"evolve(POINTS, {seed})",
    )
    try:
        submission.check(cases)
    finally:
        for line in said[:1]:
            submission.say(line)


def test_another_table_gets_a_legal_policy(submission):
    submission.expect(
        "evolve",
        SMALL,
        1,
        gives=Words("a legal policy"),
        seconds=120,
        view=lambda policy: Words(flaw(policy, SMALL) or "a legal policy"),
    )


def test_no_rule_of_thumb_reaches_the_bar():
    for dice in range(1, 8):
        assert verdict(greedy(POINTS, dice), [].append) != GOOD
