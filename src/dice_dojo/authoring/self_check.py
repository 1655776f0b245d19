"""Prove that the self-check which students get tells them what the judge would."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from types import ModuleType
from typing import NamedTuple

from dice_dojo.authoring.leaks import leaks_in_batches
from dice_dojo.export.checker.running import Names, unattended
from dice_dojo.export.checker.stages import table_failure
from dice_dojo.export.checker.table import StageTable
from dice_dojo.export.public import public_stage
from dice_dojo.export.self_check.packing import stage_table
from dice_dojo.export.self_check.recording import record_stage
from dice_dojo.kit.kata import Kata
from dice_dojo.kit.manifest import Stage
from dice_dojo.marking import Marker
from dice_dojo.sandbox.inside.student_module import MissingNameError
from dice_dojo.sandbox.program import Program

Tables = dict[Stage, StageTable]


class Sample(NamedTuple):
    """A program of the kata's own, and the stages to try it on. The other checks prove that the
    judge fails it at the last of them."""

    name: str
    program: Program
    stages: tuple[Stage, ...]


def checkpoints(kata: Kata) -> Iterator[Sample]:
    for stage, following in pairwise(kata.stages[: len(kata.core) + 1]):
        program = Program.of(kata.filename, kata.checkpoint(stage))
        yield Sample(f"the checkpoint of {stage.id}", program, (stage, following))


def mistakes(kata: Kata) -> Iterator[Sample]:
    for mistake in kata.mistakes.values():
        first = next(stage for stage in kata.stages if stage.id in mistake.stages)
        program = Program.of_mistake(kata, mistake)
        yield Sample(f"the mistake {mistake.id}", program, kata.select(through=first.id))


@contextmanager
def loaded(program: Program) -> Iterator[Names]:
    """In this process, as a student's Python would have it. Its helper files are modules."""
    helpers = {name.removesuffix(".py"): text for name, text in program.files.items()}
    names: Names = {"__name__": "submission"}
    try:
        with unattended():
            for name, text in helpers.items():
                sys.modules[name] = ModuleType(name)
                exec(text, vars(sys.modules[name]))
            for piece in program.pieces:
                exec(piece.text, names)
        yield names
    finally:
        for name in helpers:
            sys.modules.pop(name, None)


def passes(table: StageTable, stage: Stage, names: Names) -> bool:
    try:
        return table_failure(table, public_stage(stage), names) is None
    except MissingNameError:
        return False


def is_unchanged(table: StageTable, names: Names) -> bool:
    """Whether a mistake leaves all that this stage calls as the reference has it."""
    needed = (names.get(name) for batch in table.batches for name in batch.needs)
    return all(getattr(function, "__module__", None) == "reference" for function in needed)


def reference_problems(kata: Kata, tables: Tables) -> Iterator[str]:
    with loaded(Program.of_reference(kata)) as names:
        for stage in kata.stages:
            if not passes(tables[stage], stage, names):
                yield f"The self-check fails the reference at {stage.id}."


def first_failure(sample: Sample, tables: Tables) -> Stage | None:
    with loaded(sample.program) as names:
        for stage in sample.stages:
            if not is_unchanged(tables[stage], names) and not passes(tables[stage], stage, names):
                return stage
    return None


def disagreement(marker: Marker, sample: Sample, tables: Tables) -> Iterator[str]:
    try:
        failed = first_failure(sample, tables)
    except Exception as error:
        yield f"The self-check cannot run {sample.name}: {error!r}."
        return
    if failed == sample.stages[-1] or (not failed and tables[sample.stages[-1]].not_tried):
        return
    unmet = marker.mark_program(sample.program, sample.stages, to_first_failure=True).first_unmet
    by_judge, by_self_check = (stage.id if stage else "no stage" for stage in (unmet, failed))
    if by_judge != by_self_check:
        yield f"The judge fails {sample.name} at {by_judge}, and the self-check at {by_self_check}."


def self_check_agrees(marker: Marker) -> Iterator[str]:
    """The digest of `verdict` is a hash of the answers that `full` lists, so what holds for one
    level holds for the other. Each program is therefore run once, and both levels get some."""
    kata = marker.kata
    recorded = {stage: record_stage(marker.suites, stage) for stage in kata.stages}
    yield from leaks_in_batches(kata, [b for each in recorded.values() for b in each.batches])
    full = {stage: stage_table(each, "full") for stage, each in recorded.items()}
    verdict = {stage: stage_table(each, "verdict") for stage, each in recorded.items()}
    problems = list(reference_problems(kata, verdict))
    for sample in checkpoints(kata):
        problems += disagreement(marker, sample, verdict)
    for sample in mistakes(kata):
        problems += disagreement(marker, sample, full)
    yield from problems
    if problems:
        yield "Unless another check explains that, export this kata with --self-check examples."
