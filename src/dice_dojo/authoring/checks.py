"""What the checks of `dojo verify` share: their reports, places in files, and a judge."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from dice_dojo.core.program import Program
from dice_dojo.feedback.blocks import as_text
from dice_dojo.feedback.wording import describe
from dice_dojo.judge.judge import StageVerdict, Verdict, judge
from dice_dojo.kit.examples import line_at
from dice_dojo.kit.kata import Kata, read
from dice_dojo.kit.manifest import Stage
from dice_dojo.kit.sections import sections
from dice_dojo.marking import Marker


@dataclass(frozen=True)
class Advice:
    """A finding that does not fail its check. A finding that does is a plain `str`."""

    text: str


@dataclass(frozen=True)
class Report:
    """The result of one check. The claim is true if there are no problems."""

    claim: str
    problems: list[str] = field(default_factory=list)
    advice: list[str] = field(default_factory=list)


def at(path: Path, line: int) -> str:
    return f"{path}, line {line}"


def in_manifest(kata: Kata, stage: Stage, words: str) -> str:
    """The first line of the stage's table that has these words, or else the table's first line.

    tomllib keeps no positions, so this searches the text.
    """
    text = read(kata.manifest_path)
    starts = [header.start() for header in re.finditer(r"(?m)^[ \t]*\[\[\s*stages\s*\]\]", text)]
    if len(starts) != len(kata.stages):  # They are written as inline tables.
        return f"{kata.manifest_path}, stage {stage.id}"
    number = kata.stages.index(stage)
    start, end = [*starts, len(text)][number : number + 2]
    return at(kata.manifest_path, line_at(text, max(start, text.find(words, start, end))))


def in_solution(kata: Kata, path: Path, stage: Stage) -> str:
    """Where the file defines the stage's first function."""
    section = sections(read(path), kata.functions).get("".join(stage.functions[:1]))
    return at(path, section.node.lineno) if section else str(path)


class Trial:
    """Judges the kata's own programs, and keeps the verdict on the reference."""

    def __init__(self, marker: Marker) -> None:
        self.marker, self.kata = marker, marker.kata

    def verdict(self, program: Program, stages: tuple[Stage, ...]) -> Verdict:
        """A verdict with no feedback, which would take longer than the judging itself."""
        return judge(self.marker.suites, self.marker.runner, program, stages)

    def alone(self, program: Program, stage: Stage) -> StageVerdict:
        """The verdict on one stage, with no earlier stage run before it."""
        return self.verdict(program, (stage,)).stages[0]

    @cached_property
    def on_reference(self) -> Verdict:
        return self.verdict(self.kata.reference_program, self.kata.stages)

    @cached_property
    def reference(self) -> dict[Stage, StageVerdict]:
        return {verdict.stage: verdict for verdict in self.on_reference.stages}

    def agrees_with_reference(self, verdict: StageVerdict) -> bool:
        """Whether the program gave the reference's answers, even if those are wrong."""
        return faults(verdict) == faults(self.reference[verdict.stage])


def faults(verdict: StageVerdict) -> dict[str, object]:
    return {test: (found.failure.kind, found.wrong) for test, found in verdict.findings.items()}


def failure_text(verdict: StageVerdict) -> str:
    """How the stage failed, as a student would be told."""
    return as_text(describe(verdict.stage.title, verdict.main_finding.failure))
