"""One slip costs one stage, and nothing gains a stage whose own rule it lacks."""

from contextlib import ExitStack
from functools import cache

import pytest

from dice_dojo.feedback.results import Result
from dice_dojo.judge.judge import judge
from dice_dojo.kit.kata import Kata
from dice_dojo.kit.kit import Kit
from dice_dojo.marking import open_marker
from dice_dojo.sandbox.program import Program
from samples import write

KATAS = [Kit().kata(name) for name in ("poker_dice", "yacht", "farkle")]
CORE_MISTAKES = [
    pytest.param(kata, mistake, id=f"{kata.name}-{mistake.id}")
    for kata in KATAS
    for mistake in kata.mistakes.values()
    if not kata.stage(mistake.stages[0]).extension
]
# These are also wrong on inputs that a further stage is the first to try.
ALSO_BREAKS = {
    "assumes_sorted": "four_of_a_kind",
    "compare_gives_bool": "tie_breaks",
    "only_first_die_tried": "triples four_and_five",
    "only_the_first_die": "triples larger_sets straight_and_pairs dead_dice",
    "only_the_last_die": "triples larger_sets straight_and_pairs dead_dice",
    "pair_counted_twice": "four_and_five",
    "pairs_counted_by_die": "triples four_and_five",
    "sign_reversed": "tie_breaks",
    "three_faces_as_pairs": "triples larger_sets",
    "two_pairs_as_three": "singles",
    "wrong_points": "numbers choice",
}
# These spoil so many of a further stage's inputs that too few are left to judge it on.
LEAVES_TOO_FEW = {
    "compare_gives_bool": "winners",
    "never_a_bust": "bust_chance",
    "only_first_die_tried": "different_ranks tie_breaks winners",
    "pairs_counted_by_die": "different_ranks tie_breaks winners",
    "whole_roll_must_score": "bust_chance",
}


@pytest.fixture(scope="module")
def lost():
    """The ids of the core stages that a source loses."""
    with ExitStack() as stack:
        marker_of = cache(lambda kata: stack.enter_context(open_marker(kata, kata.core)))

        def stages_lost(kata, source):
            marker = marker_of(kata)
            start = Program.of(kata.filename, source)
            program = Program(start.pieces, {"reference.py": kata.reference})
            verdict = judge(marker.suites, marker.runner, program, kata.core)
            return {each.stage.id for each in verdict.stages if not each.passed}

        yield stages_lost


@pytest.mark.parametrize(("kata", "mistake"), CORE_MISTAKES)
def test_a_known_mistake_loses_only_the_stages_of_its_rule(lost, kata, mistake):
    """The solution's other functions build on the mistaken one, as they would for a student."""
    own = {stage.id for stage in kata.core if stage.id in mistake.stages}
    further = {
        *ALSO_BREAKS.get(mistake.id, "").split(),
        *LEAVES_TOO_FEW.get(mistake.id, "").split(),
    }
    assert lost(kata, f"{kata.solution(False)}\n{mistake.source}") == own | further


@pytest.mark.parametrize("kata", KATAS, ids=lambda kata: kata.name)
@pytest.mark.parametrize("body", ["raise NotImplementedError", "return 0", "return True"])
def test_stubs_and_constants_score_nothing(lost, kata, body):
    source = kata.stub.replace("raise NotImplementedError", body)
    assert lost(kata, source) == {stage.id for stage in kata.core}


def test_code_that_knows_one_roll_does_not_gain_dead_dice(lost):
    assert "dead_dice" in lost(KATAS[2], "def score(dice):\n    return 100 if dice == [1] else 0")


MANIFEST = 'format = 1\ntitle = "Halves"\nsummary = "Halve"\n' + "".join(
    f'[[stages]]\nid = "{name}"\ntitle = "{name}"\nfunctions = ["{function}"]\ntask = "Do it."\n'
    f'examples = ["{function}(0) == 0"]\n'
    for name, function in [("half", "half"), ("small", "quarter"), ("all", "quarter")]
)
SUITE = """
from dice_dojo.suite import Cases, Each
def test_numbers(submission):
    submission.check(Cases("{}", lambda n: n // {}, Each(range({}))))
    submission.expect("{}", 400, gives={})
"""
QUARTER = "\ndef quarter(n): return half(half(n))\n"


@pytest.fixture(scope="module")
def halves(tmp_path_factory):
    """Marks a source in a private kata, where `quarter` is meant to build on `half`."""
    files = {
        "katas/halves/kata.toml": MANIFEST,
        "katas/halves/halves.py": "def half(n): ...\ndef quarter(n): ...\n",
        "tests/hidden/halves/test_01_half.py": SUITE.format("half", 2, 100, "half", 200),
        "tests/hidden/halves/test_02_small.py": SUITE.format("quarter", 4, 80, "quarter", 100),
        "tests/hidden/halves/test_03_all.py": SUITE.format("quarter", 4, 100, "quarter", 100),
        "solutions/halves/halves.py": "def half(n): return n // 2" + QUARTER,
    }
    kata = Kata(write(tmp_path_factory.mktemp("kit"), files), "halves")
    with open_marker(kata, kata.stages) as marker:
        yield lambda source: marker.mark_program(Program.of("halves.py", source))


def scores(result: Result):
    return [stage.score for stage in result.stages]


def test_a_private_kata_excuses_what_builds_on_a_slip_and_says_so(halves):
    result = halves("def half(n): return 0 if n == 50 else n // 2" + QUARTER)
    assert scores(result) == [0, 1, 1]
    assert "judged on 80 of its 81 inputs" in result.stages[1].message


def test_the_same_wrong_answer_without_the_call_is_a_slip_of_its_own(halves):
    twice = (
        "def half(n): return 0 if n == 50 else n // 2\ndef quarter(n): return n // 4 * (n != 50)"
    )
    assert scores(halves(twice)) == [0, 0, 1]


@pytest.mark.parametrize("call", ["half(50)", "print(half(n))", "unused = half(n)"])
def test_a_wrong_call_whose_answer_is_not_used_excuses_nothing(halves, call):
    source = "def half(n): return 0 if n == 50 else n // 2\n"
    source += (
        f"def quarter(n):\n    if n == 50:\n        {call}\n        return 0\n    return n // 4"
    )
    assert scores(halves(source))[:2] == [0, 0]


def test_a_wrong_answer_that_is_tested_by_identity_is_still_used(lost):
    farkle = KATAS[2]
    source = farkle.solution(False).replace("not has_score(list(roll))", "has_score(roll) is False")
    source += "right = has_score\n"
    source += "def has_score(roll): return right(list(roll)) or list(roll) == [2, 3, 4]"
    assert lost(farkle, source) == {"has_score"}


def test_a_pass_on_under_half_of_a_stages_inputs_needs_a_look(halves):
    most, few = (
        halves(f"def half(n): return n // 2 + 2 * ({n} < n < 90)" + QUARTER) for n in (70, 30)
    )
    assert (scores(most)[1], most.review) == (1, [])
    assert (scores(few)[1], "small passed on only" in few.review[0]) == (1, True)


def test_a_second_slip_is_shown_in_place_of_the_excused_one(halves):
    source = "def half(n): return 0 if n == 3 else n // 2\n"
    source += "def quarter(n): return 0 if n == 70 else half(half(n))"
    result = halves(source)
    assert scores(result) == [0, 0, 1]
    assert result.stages[1].failure.call == "quarter(70)"


def test_a_check_after_an_excused_one_still_counts(halves):
    source = "def half(n): return 0 if n == 50 else n // 2\n"
    source += "def quarter(n): return 0 if n == 400 else half(half(n))"
    assert scores(halves(source))[1] == 0


def test_a_stage_is_lost_when_all_that_is_new_in_it_is_excused(halves):
    assert scores(halves("def half(n): return 0 if 80 <= n < 100 else n // 2" + QUARTER)) == [
        0,
        1,
        0,
    ]


def test_a_stage_marked_alone_gets_the_same_mark():
    poker = KATAS[0]
    source = poker.solution(False) + poker.mistakes["full_house_as_triple"].source
    program = Program(Program.of("poker_dice.py", source).pieces, {"reference.py": poker.reference})
    with open_marker(poker, (poker.stage("four_and_five"),)) as marker:
        assert scores(marker.mark_program(program)) == [1]
