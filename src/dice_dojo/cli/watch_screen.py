"""The screen and keys of `dojo watch`. `dojo session` builds on it."""

from shutil import get_terminal_size
from typing import Self

from rich.console import Console
from rich.live import Live
from rich.text import Text

from dice_dojo.cli import verdict
from dice_dojo.cli.paging import Part, height, pages, whole
from dice_dojo.cli.terminal import flow, is_screen, joined, prose, say, shown, style, width
from dice_dojo.feedback import wording
from dice_dojo.feedback.results import StageResult
from dice_dojo.kit.manifest import Stage
from dice_dojo.practice.checker import Checker
from dice_dojo.practice.own_tests import DISPUTED, OwnTests
from dice_dojo.practice.run import Run
from dice_dojo.practice.workspace import Hints
from dice_dojo.text import plural

# What stays on the first page of a small screen, after the failure and its clue.
FAULTS, TASK, PRINTED, NOTES, PRAISE = 1, 2, 3, 4, 5


class WatchScreen:
    """A head, a middle and a line of keys. Without a terminal, each change is printed in turn."""

    checker: Checker
    run: Run | None = None
    is_aside = False  # Whether the middle shows something else than the latest run.

    def __init__(self) -> None:
        # Live must leave sys.stdout alone, whose encoding says which characters can be drawn.
        self._live = Live(console=Console(), screen=True, auto_refresh=False, redirect_stdout=False)
        self._parts: list[Part] = []
        self._page, self._size = 0, get_terminal_size()

    def __enter__(self) -> Self:
        if is_screen():
            self._live.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._live.stop()

    def begin(self, checker: Checker) -> None:
        self.checker, self.run = checker, None
        if is_screen():
            self._show([Part("Checking...")])

    def show_verdict(self, run: Run) -> None:
        self.run = run
        self._show(parts_of_run(self.checker, run))

    def show_clues(self, run: Run) -> None:
        """The same run again, now that the search for its cause has ended."""
        if run != self.run:
            self.run = run
            self._show(parts_of_run(self.checker, run))

    def record(self, run: Run, is_first: bool) -> None:
        """Called once for each run, when all is known of it. The first came before any save."""

    def show_delay(self, stage: Stage) -> None:
        parts = [Part(f"Checking {stage.title}. This is taking a while.")]
        if parts != self._parts:
            self._show(parts)

    def press(self, key: str) -> None:
        kata, run = self.checker.kata, self.run
        if run is None:
            return
        if key == "h":
            self._show(self._next_hint(run), aside=True)
        elif key == "t":
            self._show([Part(verdict.trace(run.result.first_unmet))], aside=True)
        elif key == "l":
            passed = self.checker.workspace.progress(kata).passed
            self._show([Part(verdict.stage_list(kata, passed))], aside=True)
        elif key in ("b", "\n", "\r"):
            self._show(parts_of_run(self.checker, run))
        elif key == "m":
            self._page += 1
            self.draw()

    def tick(self) -> None:
        """Called many times a second, also during a check."""
        if is_screen() and self._size != get_terminal_size():
            self._size = get_terminal_size()
            self.draw()

    def head(self) -> str:
        checker = self.checker
        passed = checker.workspace.progress(checker.kata).passed
        return verdict.progress_line(checker.kata, checker.stages, passed)

    def foot(self, keys: list[str]) -> list[str]:
        return [f"Edit {shown(self.checker.path)} and save.", "   ".join(bold([*keys, "q quit"]))]

    def draw(self) -> None:
        head = self.head()
        if not is_screen():
            say("-" * width() + "\n" + head, whole(self._parts), self._foot(more=False))
            return
        gaps = 2
        room = self._size.lines - height(head) - gaps
        foot = self._foot(more=False)
        middles = pages(self._parts, room - height(foot))
        if len(middles) > 1:
            foot = self._foot(more=True)
            middles = pages(self._parts, room - height(foot))
        picture = joined(head, middles[self._page % len(middles)], foot)
        self._live.update(Text.from_ansi(picture), refresh=True)

    def _foot(self, more: bool) -> str:
        keys = ["h hint"]
        if self.run and self.run.result.first_unmet and self.run.result.first_unmet.trace:
            keys.append("t trace")
        keys.append("b back" if self.is_aside else "l stages")
        if more:
            keys.append("m more")
        return flow(self.foot(keys), gap="   ")

    def _show(self, parts: list[Part], aside: bool = False) -> None:
        self._parts, self._page, self.is_aside = parts, 0, aside
        self.draw()

    def _next_hint(self, run: Run) -> list[Part]:
        checker, stage, unmet = self.checker, run.change.stage, run.result.first_unmet
        if stage is None:
            return [Part(verdict.NO_HINT_NEEDED)]
        own = unmet.own_hints if unmet and unmet.id == stage.id else ()
        hints = checker.workspace.next_hints(checker.kata, stage, own)
        task = verdict.task(checker.kata, stage, checker.path, examples=False)
        return parts_of_hints(task, hints)


def bold(keys: list[str]) -> list[str]:
    return [style(key, bold=True) for key in keys]


def parts_of_run(checker: Checker, run: Run) -> list[Part]:
    """The learner's own tests, the task, and one failure."""
    result, change = run.result, run.change
    if result.status != "graded":
        heading = style(wording.CANNOT_RUN, "yellow", True)
        return [Part(heading), Part(prose(result.remarks[0]))]
    parts = [own_tests(run.own)]
    if change.news:
        parts.append(Part(style(change.news, "red" if change.broke else "green", True)))
    if change.cleared or change.stage is None:
        parts.append(Part(verdict.praise(result), PRAISE))
    if change.stage is None:
        parts.append(Part(verdict.well_done(run.polish)))
        parts.append(Part(verdict.what_next(checker.kata, checker.stages, "press e."), TASK))
    elif failure := failure_to_show(run):
        task = verdict.task(checker.kata, change.stage, checker.path, examples=False)
        parts += [Part(task, TASK), *parts_of_failure(failure)]
    else:
        parts.append(Part(verdict.task(checker.kata, change.stage, checker.path)))
    return [*parts, Part(verdict.printed(result), PRINTED), Part(verdict.notes(result), NOTES)]


def failure_to_show(run: Run) -> StageResult | None:
    """One failure at a time: that of their own test, unless ours tells more than a wrong call."""
    unmet = run.result.first_unmet
    if unmet is None or (unmet.unwritten and not unmet.clues):
        return None
    tells_more = run.change.broke or unmet.outcome != "failed" or unmet.has_lead
    return unmet if tells_more or not run.own.failures else None


def parts_of_failure(stage: StageResult) -> list[Part]:
    """A long printout, with the sentence that leads to it, must not push the clue off the page."""
    blocks, roles = stage.blocks, [block.role for block in stage.blocks]
    if "printed" not in roles:
        return [Part(verdict.message(blocks))]
    at = roles.index("printed")
    return [
        Part(verdict.message(blocks[: at - 1])),
        Part(verdict.message(blocks[at - 1 : at + 1]), PRINTED),
        Part(verdict.message(blocks[at + 1 :])),
    ]


def own_tests(own: OwnTests) -> Part:
    if own.disputed:
        label = style(DISPUTED, "red")
        return Part(f"{label}\n{verdict.problem(own.disputed[0])}")
    if own.failures:
        label = style(f"Your tests: {plural(len(own.failures), 'failure')}.", "red")
        return Part(f"{label} {verdict.problem(own.failures[0])}", FAULTS)
    if own.weak:
        return Part(f"{style('Your tests:', 'yellow')} {verdict.problem(own.weak[0])}", FAULTS)
    if own.count:
        return Part(style(f"Your tests: {own.count} of {own.count} pass.", "green"), PRAISE)
    return Part("")


def parts_of_hints(task: str, hints: Hints) -> list[Part]:
    """The newest hint matters most."""
    texts = verdict.hints(hints)
    return [Part(task, len(texts))] + [
        Part(text, len(texts) - number) for number, text in enumerate(texts, 1)
    ]
