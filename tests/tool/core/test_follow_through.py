"""A function that is right once an earlier one is keeps its stage, and no other does."""

from contextlib import ExitStack
from functools import cache

import pytest

from dice_dojo.core.program import Program
from dice_dojo.feedback.results import Result
from dice_dojo.judge.judge import judge
from dice_dojo.kit.kata import Kata
from dice_dojo.kit.kit import Kit
from dice_dojo.marking import open_marker
from samples import write

KATAS = [Kit().kata(name) for name in ("poker_dice", "yacht", "farkle")]
CORE_MISTAKES = [
    pytest.param(kata, mistake, id=f"{kata.name}-{mistake.id}")
    for kata in KATAS
    for mistake in kata.mistakes.values()
    if not kata.stage(mistake.stages[0]).extension
]
# These lose further stages: the same function's, or `winners`, as `compare` is compared by sign.
ALSO_BREAKS = {
    "assumes_sorted": "four_of_a_kind",
    "compare_gives_bool": "tie_breaks winners",
    "every_tie_a_draw": "winners",
    "only_first_die_tried": "triples four_and_five",
    "only_the_first_die": "triples larger_sets straight_and_pairs dead_dice",
    "only_the_last_die": "triples larger_sets straight_and_pairs dead_dice",
    "only_the_top_group": "winners",
    "pairs_counted_by_die": "triples four_and_five",
    "sign_reversed": "tie_breaks",
    "three_faces_as_pairs": "triples larger_sets",
    "tie_by_sum": "winners",
    "two_pairs_as_three": "singles",
    "wrong_points": "numbers choice",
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


@pytest.mark.slow
@pytest.mark.parametrize(("kata", "mistake"), CORE_MISTAKES)
def test_a_known_mistake_loses_only_the_stages_of_its_rule(lost, kata, mistake):
    """The solution's other functions build on the mistaken one, as they would for a student."""
    own = {stage.id for stage in kata.core if stage.id in mistake.stages}
    further = set(ALSO_BREAKS.get(mistake.id, "").split())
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


SLIP = "def half(n): return 0 if n == 50 else n // 2\n"


@pytest.mark.parametrize(
    "source",
    [
        SLIP + QUARTER,
        SLIP.replace("0 if", "1 / 0 if") + QUARTER,
        "def half(n): return -1\ndef quarter(n): return 100 if n == 400 else half(half(n))",
        f"from functools import cache\n{SLIP}@cache\ndef known(n): return half(n)\n"
        "def quarter(n): return known(known(n))",
        SLIP + "divide = half\ndef quarter(n): return divide(n=divide(n))",
    ],
    ids=["a slip", "an error", "wrong everywhere", "a cache", "another name"],
)
def test_a_function_that_builds_on_a_slip_keeps_its_stages_and_is_told(halves, source):
    result = halves(source)
    assert (scores(result), result.review) == ([0, 1, 1], [])
    assert "small is right once `half` is right" in result.stages[1].message


@pytest.mark.parametrize(
    "call", ["pass", "half(50)", "print(half(n))", "half(n); raise ValueError"]
)
def test_a_slip_of_its_own_is_charged_whatever_it_calls(halves, call):
    source = (
        f"def quarter(n):\n    if n == 50:\n        {call}\n        return 0\n    return n // 4"
    )
    assert scores(halves(SLIP + source)) == [0, 0, 0]


def test_a_function_that_is_right_as_it_stands_is_not_judged_again(halves):
    result = halves(SLIP + "def quarter(n): return n // 4 + half(50)")
    assert (scores(result), result.stages[1].message) == ([0, 1, 1], "")


def test_nothing_of_the_second_run_is_shown(halves):
    result = halves(SLIP + "def quarter(n): raise ValueError(print(half(50)) or half(50))")
    failure = result.stages[1].failure
    assert (failure.detail, failure.printed) == ("0", "0\n")


def test_a_function_is_never_given_its_own_answers(halves):
    assert scores(halves("def half(n): return n // 2\ndef quarter(n): return -1")) == [1, 0, 0]


def test_a_wrong_answer_that_is_tested_by_identity_is_corrected(lost):
    farkle = KATAS[2]
    source = farkle.solution(False).replace("not has_score(list(roll))", "has_score(roll) is False")
    source += "right = lambda roll, right=has_score: right(roll)\n"
    source += "def has_score(roll): return right(list(roll)) or list(roll) == [2, 3, 4]"
    assert lost(farkle, source) == {"has_score"}


def test_a_stage_marked_alone_gets_the_same_mark():
    poker = KATAS[0]
    source = poker.solution(False) + poker.mistakes["full_house_as_triple"].source
    program = Program(Program.of("poker_dice.py", source).pieces, {"reference.py": poker.reference})
    with open_marker(poker, (poker.stage("different_ranks"),)) as marker:
        assert scores(marker.mark_program(program)) == [1]
