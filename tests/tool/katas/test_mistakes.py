"""A known mistake is named by its answers, whatever the code looks like.

rewrites/<kata>.py has a function for each mistake, under the mistake's id, written as a learner
might and without the reference. Its `unrelated_` functions are wrong in ways that have no name.
"""

import ast
from contextlib import ExitStack
from functools import cache
from pathlib import Path

import pytest

from dice_dojo.core.program import Program
from dice_dojo.kit.kit import Kit
from dice_dojo.marking import open_marker

KATAS = {kata.name: kata for kata in Kit().katas()}
MISTAKES = [(name, mistake) for name, kata in KATAS.items() for mistake in kata.mistakes]
UNRELATED = [
    ("yacht", "numbers", "unrelated_one_too_many"),
    ("yacht", "yacht", "unrelated_yacht_of_100_and_none_of_ones"),
    ("yacht", "four_of_a_kind", "unrelated_three_are_enough"),
    ("yacht", "full_house", "unrelated_two_slips_at_once"),
    ("yacht", "full_house", "unrelated_one_roll_wrong"),
    ("yacht", "straights", "unrelated_any_straight_of_40"),
    ("farkle", "singles", "unrelated_singles_swapped"),
    ("farkle", "triples", "unrelated_triples_in_tens"),
    ("farkle", "straight_and_pairs", "unrelated_pairs_of_1500"),
    ("farkle", "bust_chance", "unrelated_halving"),
    ("poker_dice", "pairs", "unrelated_ones_skipped"),
    ("poker_dice", "winners", "unrelated_losers"),
    ("farkle_strategy", "enumerate", "unrelated_base_five"),
    ("farkle_strategy", "options", "unrelated_best_only"),
]


@pytest.fixture(scope="module")
def judges():
    with ExitStack() as stack:
        yield cache(lambda kata: stack.enter_context(open_marker(kata, kata.stages)))


@pytest.fixture
def judge(judges, request):
    marker = judges(KATAS[request.param])
    marker.finds_clues = False  # They are sought after a mistake is named, and take longer.
    return marker


def rewrites(kata):
    return (Path(__file__).with_name("rewrites") / kata.filename).read_text(encoding="utf-8")


def definitions(source):
    nodes = ast.parse(source).body
    return [node.name for node in nodes if isinstance(node, ast.FunctionDef | ast.ClassDef)]


def verdicts(judge, stage_ids, function, rewrite):
    """Each stage's outcome and named mistake, with the rewrite in the function's place."""
    program = Program.of(judge.kata.filename, f"{rewrites(judge.kata)}\n{function} = {rewrite}\n")
    result = judge.mark_program(program, tuple(map(judge.kata.stage, stage_ids)))
    return [(stage.outcome, stage.mistake) for stage in result.stages]


@pytest.mark.parametrize("kata", KATAS.values(), ids=KATAS)
def test_every_mistake_has_a_rewrite(kata):
    assert kata.mistakes.keys() - definitions(rewrites(kata)) == set()


@pytest.mark.parametrize(("judge", "name"), MISTAKES, indirect=["judge"])
@pytest.mark.slow
def test_a_rewritten_mistake_is_named(judge, name):
    mistake = judge.kata.mistakes[name]
    [function] = set(definitions(mistake.source)) & set(judge.kata.functions)
    found = verdicts(judge, mistake.stages, function, name)
    assert [named for _, named in found] == [name] * len(mistake.stages)


@pytest.mark.parametrize(("judge", "stage", "rewrite"), UNRELATED, indirect=["judge"])
@pytest.mark.slow
def test_an_unrelated_slip_gets_no_name(judge, stage, rewrite):
    [function] = judge.kata.stage(stage).functions
    assert verdicts(judge, [stage], function, rewrite) == [("failed", None)]
