"""Prove that the self-check which students get tells them what the judge would."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from dice_dojo.authoring.consistency import has_checkpoints
from dice_dojo.authoring.leaks import leaks_in_batches
from dice_dojo.core.loaded import LoadedProgram
from dice_dojo.core.program import Program
from dice_dojo.export.common import public_stage
from dice_dojo.export.self_check import record_stage, stage_table
from dice_dojo.kit.kata import Kata
from dice_dojo.kit.manifest import Stage
from dice_dojo.marking import Marker
from dice_dojo.selfcheck.stages import run_public_stage
from dice_dojo.selfcheck.table import StageTable

Tables = dict[Stage, StageTable]


class Sample(NamedTuple):
    """A program of the kata's own, and the stages to try it on. The other checks prove that the
    judge fails it at the last of them."""

    name: str
    program: Program
    stages: tuple[Stage, ...]


def checkpoints(kata: Kata) -> Iterator[Sample]:
    if kata.listed_stages and not has_checkpoints(kata):
        return
    for stage, following in pairwise(kata.stages[: len(kata.core) + 1]):
        program = Program.of(kata.filename, kata.checkpoint(stage))
        yield Sample(f"the checkpoint of {stage.id}", program, (stage, following))


def mistakes(kata: Kata) -> Iterator[Sample]:
    for mistake in kata.mistakes.values():
        first = next(stage for stage in kata.stages if stage.id in mistake.stages)
        program = kata.mistake_program(mistake)
        yield Sample(f"the mistake {mistake.id}", program, (first,))


def failures(marker: Marker, sample: Sample, tables: Tables) -> Iterator[Stage]:
    program = replace(sample.program, data=marker.kata.public_data)
    with closing(LoadedProgram(marker.kata, program, marker.runner)) as loaded:
        for stage in sample.stages:
            if not run_public_stage(public_stage(stage), tables[stage], loaded, []).passed:
                yield stage


def disagreement(marker: Marker, sample: Sample, tables: Tables) -> Iterator[str]:
    [failed, *_] = [*failures(marker, sample, tables), None]
    if failed == sample.stages[-1] or (not failed and tables[sample.stages[-1]].not_tried):
        return
    unmet = marker.mark_program(sample.program, sample.stages, to_first_failure=True).first_unmet
    by_judge, by_self_check = (stage.id if stage else "no stage" for stage in (unmet, failed))
    if by_judge != by_self_check:
        yield f"The judge fails {sample.name} at {by_judge}, and the self-check at {by_self_check}."


def self_check_agrees(marker: Marker) -> Iterator[str]:
    """Both levels are made of the same answers, so each program is run at only one of them."""
    kata = marker.kata
    recorded = {stage: record_stage(marker.suites, stage) for stage in kata.stages}
    yield from leaks_in_batches(kata, [b for each in recorded.values() for b in each.batches])
    full = {stage: stage_table(each, "full") for stage, each in recorded.items()}
    verdict = {stage: stage_table(each, "verdict") for stage, each in recorded.items()}
    reference = Sample("the reference", kata.reference_program, kata.stages)
    failed = failures(marker, reference, verdict)
    problems = [f"The self-check fails the reference at {stage.id}." for stage in failed]
    for sample in checkpoints(kata):
        problems += disagreement(marker, sample, verdict)
    for sample in mistakes(kata):
        problems += disagreement(marker, sample, full)
    yield from problems
    if problems:
        yield "Unless another check explains that, export this kata with --self-check examples."
