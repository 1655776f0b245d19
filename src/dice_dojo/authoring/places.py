"""What `dojo verify` reports, and where in a kata's files it points."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from dice_dojo.kit.kata import Kata, read
from dice_dojo.kit.manifest import Stage
from dice_dojo.kit.sections import sections
from dice_dojo.kit.worked import line_at


@dataclass(frozen=True)
class Advice:
    """Something worth a look. Unlike a problem, which is plain text, it fails no check."""

    text: str


@dataclass(frozen=True)
class Report:
    """How one claim about the kata fared. Only problems make it false."""

    claim: str
    problems: list[str] = field(default_factory=list)
    advice: list[str] = field(default_factory=list)


def at(path: Path, line: int) -> str:
    return f"{path}, line {line}"


def in_manifest(kata: Kata, stage: Stage, words: str) -> str:
    """Where these words first stand in the stage's table, or else where the table starts.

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
    section = sections(read(path), kata.functions).get(stage.functions[0])
    return at(path, section.node.lineno) if section else str(path)
