"""A kata's self-check file, as `export/checker/table.py` reads it."""

import lzma
import pickle
from dataclasses import replace
from pathlib import Path

from dice_dojo import files
from dice_dojo.export.checker.fingerprints import digest_of
from dice_dojo.export.checker.table import TABLE_HEADER, StageTable
from dice_dojo.export.self_check.recording import RecordedStage, record_stage
from dice_dojo.judge.suites import collect
from dice_dojo.kit.kata import Kata

PICKLE_PROTOCOL = 4


def stage_table(recorded: RecordedStage, level: str) -> StageTable:
    """For the level `verdict`, one digest takes the place of all the stage's answers."""
    not_tried = list(recorded.not_tried)
    if level == "full":
        return StageTable(recorded.batches, "", not_tried)
    digest = digest_of(answer for batch in recorded.batches for answer in batch.expected)
    blank = [replace(batch, expected=[], expected_shown=[]) for batch in recorded.batches]
    return StageTable(blank, digest, not_tried)


def packed(tables: dict[str, StageTable]) -> bytes:
    data = {
        stage: ([vars(batch) for batch in table.batches], table.digest, table.not_tried)
        for stage, table in tables.items()
    }
    return TABLE_HEADER + lzma.compress(pickle.dumps(data, PICKLE_PROTOCOL))


def write_self_check(kata: Kata, level: str, path: Path) -> list[str]:
    """Returns a line for each test that the file leaves out.

    An earlier file gets no backup: it is nobody's work, and it may tell more than this one.
    """
    if level == "examples":
        path.unlink(missing_ok=True)
        return []
    with collect(kata, kata.stages) as suites:
        recorded = {stage.id: record_stage(suites, stage) for stage in kata.stages}
    files.write(path, packed({stage: stage_table(recorded[stage], level) for stage in recorded}))
    return [
        f'{kata.name}, stage {stage}: "{test}", as {reason}.'
        for stage in recorded
        for test, reason in recorded[stage].not_tried.items()
    ]
