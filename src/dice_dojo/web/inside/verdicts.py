"""A result as the page shows it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from dice_dojo.core.program import PARSE_ERRORS, Piece
from dice_dojo.core.reading import without_shell_lines
from dice_dojo.core.syntax import lines_left_outside
from dice_dojo.feedback import message, wording
from dice_dojo.feedback.blocks import Block, blocks_in, code, prose
from dice_dojo.feedback.html import blocks_html, prose_html, stage_html
from dice_dojo.feedback.results import Result, StageResult, points
from dice_dojo.kit.kata import Kata
from dice_dojo.kit.manifest import Stage
from dice_dojo.practice.history import RunRecord
from dice_dojo.practice.hunt import MUST_PASS, Hunt
from dice_dojo.practice.own_tests import DISPUTED, OwnTests, Problem
from dice_dojo.practice.progress import Progress, ProgressChange
from dice_dojo.practice.run import OwnCounts, Run
from dice_dojo.text import plural
from dice_dojo.web.inside.dice import rolls_in

Tone = Literal["good", "bad", "warn", "plain"]
SIGNS: dict[Tone, str] = {"good": "✓", "bad": "✕", "warn": "!", "plain": "→"}
LOST_ADVICE = (
    "Look for a loop or a recursion that never ends. A browser also has less room for deep "
    "recursion: if your code needs that, download it and run `dojo check`."
)


@dataclass(frozen=True)
class Verdict:
    """page/kata.js says what each field is for."""

    html: str
    news: str = ""
    lines: list[int] = field(default_factory=list)
    repair: dict[str, str | list[str]] | None = None
    progress: dict[str, Any] = field(default_factory=dict)
    tests: str = ""
    counts: OwnCounts | None = None
    run: RunRecord | None = None


def card(tone: Tone, heading: str, body: str = "") -> str:
    sign = f'<span class="badge" aria-hidden="true">{SIGNS[tone]}</span>'
    top = f"<h3>{sign}<span>{prose_html(heading)}</span></h3>"
    return f'<div class="card {tone}">{top}\n{body}</div>\n'


def paragraphs(*texts: str) -> str:
    return blocks_html(map(prose, texts))


def fault(error: Exception) -> Verdict:
    heading = "The dojo itself went wrong, so this says nothing about your code."
    return Verdict(card("warn", heading, paragraphs(f"{type(error).__name__}: {error}")))


@dataclass(frozen=True)
class Check:
    """What is being checked, and how far the learner had come."""

    kata: Kata
    stages: tuple[Stage, ...]
    code: str
    before: Progress
    counts: OwnCounts

    def verdict(
        self, result: Result, polish: Sequence[Block] = (), own: OwnTests | None = None
    ) -> Verdict:
        change = ProgressChange.of(self.kata, self.stages, self.before, result)
        run = Run(result, own or OwnTests(), change, list(polish), before=self.counts)
        shown = self.graded(run) if result.status == "graded" else unreadable(result, self.code)
        return replace(shown, tests=own_tests_html(run.own), counts=run.counts, run=run.record(0))

    def lost(self, stage: Stage) -> Verdict:
        """For when the worker has to be ended in this stage, and so cannot say anything itself."""
        heading = prose(f"{stage.title} got stuck or crashed, so Python had to start again.")
        stuck = StageResult(stage.id, "timeout", stage.points, (heading, prose(LOST_ADVICE)))
        order = self.before.quick_first(self.stages)
        earlier = [StageResult(s.id, "passed", s.points) for s in order[: order.index(stage)]]
        stages = [*earlier, replace(stuck, gist="gets stuck or crashes")]
        return self.verdict(Result(self.kata.name, "graded", points(self.stages), stages))

    def graded(self, run: Run) -> Verdict:
        result, unmet = run.result, run.result.first_unmet
        after = self.before.after(self.kata, result)
        progress = {"passed": after.passed, "reached": after.reached, "failed": None}
        notes = notes_html(result)
        if unmet is None:
            body = passed_html(result) + notes
            if run.polish:
                body += paragraphs(wording.TIDY_UP) + blocks_html(run.polish)
            return Verdict(card("good", wording.WELL_DONE, body), progress=progress)
        if not unmet.unwritten:
            progress["failed"] = unmet.id
        repair: dict[str, str | list[str]] | None = None
        if unmet.own_hints:
            repair = {"stage": unmet.id, "hints": list(map(blocks_html, unmet.own_hints))}
        html, news = failure_card(self.kata, unmet, notes), ""
        if run.change.broke:
            html = card("warn", run.change.news) + html
        elif run.change.news:
            news = card("good", run.change.news, passed_html(result))
        return Verdict(html, news, lines_to_mark(unmet), repair, progress)


def unreadable(result: Result, source: str) -> Verdict:
    html = card("warn", wording.CANNOT_RUN, blocks_html(blocks_in(result.remarks[0])))
    try:
        without_shell_lines(Piece(result.file, source))
    except PARSE_ERRORS as error:
        if isinstance(error, SyntaxError) and error.lineno:
            left = lines_left_outside(error, source)
            return Verdict(html, lines=[left[1] if left else error.lineno])
    return Verdict(html)


def own_tests_html(own: OwnTests) -> str:
    if own.disputed:
        return card("bad", DISPUTED, problem_html(own.disputed[0]))
    if own.failures:
        heading = f"Your tests: {plural(len(own.failures), 'failure')}."
        return card("bad", heading, problem_html(own.failures[0]))
    if own.weak:
        return card("warn", "One of your tests cannot fail.", problem_html(own.weak[0]))
    return card("good", f"Your tests: {own.count} of {own.count} pass.") if own.count else ""


def problem_html(problem: Problem) -> str:
    if problem.kind == "weak":
        return paragraphs(f"{problem.place}: `{problem.test}` {problem.said}")
    return blocks_html([prose(f"{problem.place}:"), code(problem.source, problem.said)])


def hunt_html(found: Hunt) -> str:
    on_reference = found.on_reference
    if on_reference.failures:
        return card("bad", MUST_PASS, problem_html(on_reference.failures[0]))
    if not on_reference.count:
        return card("plain", "There is no test yet. Write a function whose name starts with test_.")
    weak = "".join(map(problem_html, on_reference.weak))
    if found.escaped:
        return card("warn", found.tally, paragraphs(f"{found.advice} Add a test for it.") + weak)
    return card("good", found.tally, weak)


def passed_html(result: Result) -> str:
    return "".join(stage_html(stage) for stage in result.stages if stage.passed)


def notes_html(result: Result) -> str:
    """What the file's top level printed, and the notes on it."""
    blocks = [block for remark in result.remarks for block in blocks_in(f"Note: {remark}")]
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
