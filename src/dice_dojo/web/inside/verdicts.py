"""A result as the page shows it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from dice_dojo.feedback import message, wording
from dice_dojo.feedback.blocks import Block, code, prose
from dice_dojo.feedback.html import blocks_html, prose_html, stage_html
from dice_dojo.feedback.results import Result, StageResult
from dice_dojo.intake.script import without_shell_lines
from dice_dojo.kit.kata import Kata
from dice_dojo.kit.manifest import Stage
from dice_dojo.practice.progress import Progress, ProgressChange
from dice_dojo.sandbox.compiling import PARSE_ERRORS
from dice_dojo.sandbox.program import Piece
from dice_dojo.web.inside.dice import rolls_in

Tone = Literal["good", "bad", "warn", "plain"]
SIGNS: dict[Tone, str] = {"good": "✓", "bad": "✕", "warn": "!", "plain": "→"}


@dataclass(frozen=True)
class Verdict:
    """page/kata.js says what each field is for."""

    html: str
    news: str = ""
    lines: list[int] = field(default_factory=list)
    repair: dict[str, str] | None = None
    progress: dict[str, Any] = field(default_factory=dict)


def card(tone: Tone, heading: str, body: str = "") -> str:
    sign = f'<span class="badge" aria-hidden="true">{SIGNS[tone]}</span>'
    top = f"<h3>{sign}<span>{prose_html(heading)}</span></h3>"
    return f'<div class="card {tone}">{top}\n{body}</div>\n'


def paragraphs(*texts: str) -> str:
    return blocks_html(map(prose, texts))


def fault(error: Exception) -> Verdict:
    heading = "The dojo itself went wrong, so this says nothing about your code."
    return Verdict(card("warn", heading, paragraphs(f"{type(error).__name__}: {error}")))


def lost(stage: Stage) -> Verdict:
    """For when the worker has to be ended, and so cannot say anything itself."""
    heading = f"{stage.title} got stuck or crashed, so Python had to start again."
    advice = (
        "Look for a loop or a recursion that never ends. A browser also has less room for deep "
        "recursion: if your code needs that, download it and run `dojo check`."
    )
    return Verdict(card("bad", heading, paragraphs(advice)), progress={"failed": stage.id})


def unreadable(result: Result, source: str) -> Verdict:
    html = card("warn", wording.CANNOT_RUN, paragraphs(result.remarks[0]))
    try:
        without_shell_lines(Piece(result.file, source))
    except PARSE_ERRORS as error:
        if isinstance(error, SyntaxError) and error.lineno:
            return Verdict(html, lines=[error.lineno])
    return Verdict(html)


@dataclass(frozen=True)
class Check:
    """What is being checked, and how far the learner had come."""

    kata: Kata
    stages: tuple[Stage, ...]
    before: Progress

    def verdict(self, result: Result, polish: Sequence[Block] = ()) -> Verdict:
        after, unmet = self.before.after(self.kata, result), result.first_unmet
        progress = {"passed": after.passed, "reached": after.reached, "failed": None}
        if unmet is None:
            body = passed_html(result) + notes_html(result)
            if polish:
                body += paragraphs(wording.TIDY_UP) + blocks_html(polish)
            return Verdict(card("good", wording.WELL_DONE, body), progress=progress)
        if not unmet.unwritten:
            progress["failed"] = unmet.id
        repair = None
        if unmet.last_hint:
            repair = {"stage": unmet.id, "html": blocks_html(unmet.last_hint)}
        html = failure_card(self.kata, unmet, notes_html(result))
        return Verdict(html, self.news(result), lines_to_mark(unmet), repair, progress)

    def news(self, result: Result) -> str:
        change = ProgressChange.of(self.kata, self.stages, self.before, result)
        if not change.news:
            return ""
        return (
            card("warn", change.news)
            if change.broke
            else card("good", change.news, passed_html(result))
        )


def passed_html(result: Result) -> str:
    return "".join(stage_html(stage) for stage in result.stages if stage.passed)


def notes_html(result: Result) -> str:
    """What the file's top level printed, and the notes on it."""
    blocks = [prose(f"Note: {remark}") for remark in result.remarks]
    if result.printed.strip():
        blocks += [prose(wording.FILE_PRINTED), code(result.printed.rstrip())]
    return blocks_html(blocks)


def lines_to_mark(stage: StageResult) -> list[int]:
    if stage.clues:
        return [clues[0].line for clues in message.told(stage.clues)]
    if stage.failure and stage.failure.line:
        return [stage.failure.line]
    return []


def failure_card(kata: Kata, stage: StageResult, notes: str) -> str:
    """The message's first sentence is the heading, and the dice are drawn below it."""
    dice = ""
    if stage.failure and re.search(r"\bdice\b", kata.rules):
        dice = rolls_in(stage.failure.call)
    body = dice + stage_html(replace(stage, blocks=stage.blocks[1:])) + notes
    return card("plain" if stage.unwritten else "bad", stage.blocks[0].text, body)
