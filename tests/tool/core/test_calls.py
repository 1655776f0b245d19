"""A batch of calls gives each call its own arguments, however the inputs reached the worker."""

from itertools import product

import pytest

from dice_dojo.core.cases import Cases, Each
from dice_dojo.core.limits import Limits
from dice_dojo.core.loaded import LoadedProgram
from dice_dojo.core.program import Program
from dice_dojo.core.values import Raised
from dice_dojo.sandbox.launchers import confines
from dice_dojo.sandbox.runner import ProcessRunner
from samples import YACHT

ROLLS = [list(roll) for roll in product(range(1, 7), repeat=5)]
SUM = "def score(dice, more): return sum(dice) + more"


@pytest.fixture
def runner():
    with ProcessRunner(Limits(), []) as opened:
        yield opened


def answers_of(runner, source, inputs):
    loaded = LoadedProgram(YACHT, Program.of("yacht.py", source), runner)
    cases = Cases("score", lambda *_: 0, inputs)
    return list(loaded.call(cases.calls, runner.limits.budget(1)).values), loaded


@pytest.mark.parametrize(
    "inputs",
    [
        Each([1, 2], [3, 4]),
        Each([1], [2, 3], [4]),
        Each([1, 2, 3]),
        [(1, 3), (2, 4)],
        [(), ()],
    ],
)
def test_the_worker_makes_the_calls_that_the_judge_lists(runner, inputs):
    answers, _ = answers_of(runner, "def score(*row): return row", inputs)
    assert answers == list(inputs)


def test_answers_keep_their_places_around_calls_that_raise(runner):
    source = "def score(number): return number % 200 + 0 // (number % 37)"
    answers, _ = answers_of(runner, source, Each(range(5000)))
    seen = [None if isinstance(answer, Raised) else answer for answer in answers]
    assert seen == [number % 200 if number % 37 else None for number in range(5000)]


@pytest.mark.skipif(not confines(), reason="only forked workers begin with inputs")
def test_no_student_changes_the_inputs_that_later_workers_begin_with(runner):
    inputs, right = Each(ROLLS, [0, 1]), [sum(roll) + more for roll in ROLLS for more in (0, 1)]
    spoiler = "def score(dice, more): dice.clear(); return 0"
    began_with = []
    for source in (SUM, SUM, spoiler, SUM):
        answers, loaded = answers_of(runner, source, inputs)
        assert source == spoiler or answers == right
        began_with.append(len(loaded.worker().inputs))
    assert began_with == [0, 0, 1, 1]
