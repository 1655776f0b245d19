"""The judges' processes."""

import multiprocessing

import pytest

from dice_dojo.core.limits import Limits
from dice_dojo.grading import pool
from dice_dojo.grading.policy import Task
from dice_dojo.intake.answer import Answer


@pytest.mark.parametrize("forks", sorted({False, pool.FORKS}))
def test_a_judge_that_dies_costs_one_student(sums, monkeypatch, forks):
    monkeypatch.setattr(pool, "FORKS", forks)
    right = Answer("graded", "sums.py", sums.reference_program)
    others = set(multiprocessing.active_children())

    def answers():
        yield "s01", right
        [judge] = set(multiprocessing.active_children()) - others
        judge.kill()
        yield from [("s02", right), ("s03", right)]

    judgements = dict(pool.judge_all(Task(sums, sums.core, Limits()), answers(), 1))
    assert [judgement.result.score for judgement in judgements.values()] == [None, 2, 2]
    assert judgements["s01"].result.review == [pool.LOST]
    assert set(multiprocessing.active_children()) == others
