"""Notice each save, and check the learner's work again."""

import contextlib
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from dice_dojo.errors import DojoError
from dice_dojo.feedback.results import Result
from dice_dojo.intake.answer import Answer, answer_in_file
from dice_dojo.kit.kata import Kata
from dice_dojo.kit.manifest import Stage
from dice_dojo.marking import open_marker
from dice_dojo.practice.own_tests import TestRun, run_own_tests
from dice_dojo.practice.workspace import Workspace
from dice_dojo.sandbox.limits import Limits
from dice_dojo.sandbox.process.runner import ProcessRunner

POLL_SECONDS = 0.02


class Saves:
    """Polls a few folders. That sees a save by rename, and works on network and WSL drives."""

    def __init__(self, folders: dict[Kata, Path]) -> None:
        self.folders = folders
        self.checked = self.latest = self._look()

    def _look(self) -> dict[Kata, set[tuple[str, int, int, int]]]:
        seen: dict[Kata, set[tuple[str, int, int, int]]] = {kata: set() for kata in self.folders}
        for kata, folder in self.folders.items():
            for path in folder.glob("[!.]*.py"):
                with contextlib.suppress(OSError):
                    stat = path.stat()
                    seen[kata].add((path.name, stat.st_mtime_ns, stat.st_size, stat.st_ino))
        return seen

    def pending(self, kata: Kata) -> bool:
        return self._look()[kata] != self.checked[kata]

    def take(self, kata: Kata) -> None:
        """Count the kata's files, as they are now, as checked."""
        self.checked = self.checked | {kata: self._look()[kata]}

    def poll(self) -> list[Kata]:
        """The katas with a change, once it has stood still from one poll to the next."""
        before, self.latest = self.latest, self._look()
        if before != self.latest:
            return []
        changed = [kata for kata in self.folders if self.latest[kata] != self.checked[kata]]
        self.checked = self.latest
        return changed


@dataclass(frozen=True)
class Run:
    """One check. `stage` is the one to work on, and None when all pass."""

    result: Result
    own: TestRun
    stage: Stage | None
    cleared: list[Stage]  # Passed now for the first time.
    broke: bool  # The stage to work on has passed before.


class Checker:
    """`stack` keeps its judge open."""

    def __init__(
        self, workspace: Workspace, kata: Kata, extensions: bool, stack: contextlib.ExitStack
    ) -> None:
        self.workspace, self.kata, self.stages = workspace, kata, kata.select(extensions)
        self.path = workspace.file(kata)
        self.at = self.stages[0]  # The stage being checked.
        self._wanted: Callable[[], bool] = lambda: True
        self._tester = stack.enter_context(ProcessRunner(Limits(), [kata.root], self._is_wanted))
        self._marker = stack.enter_context(open_marker(kata, self.stages, wanted=self._is_wanted))
        self._marker.on_stage = self._note_stage

    def _is_wanted(self) -> bool:
        return self._wanted()

    def _note_stage(self, stage: Stage) -> None:
        self.at = stage

    def _check(self) -> tuple[Result, TestRun]:
        """The learner's tests run beside the judge, so that neither waits for the other."""
        try:
            answer = answer_in_file(self.path, self.kata)
        except (DojoError, OSError) as error:  # An editor may remove the file while it saves.
            answer = Answer("unreadable", reason=str(error))
        if answer.program is None:
            return self._marker.mark(answer), TestRun(0, [])
        with ThreadPoolExecutor() as pool:
            folder = self.path.parent
            theirs = pool.submit(run_own_tests, self.kata, answer.program, folder, self._tester)
            try:
                order = self.workspace.progress(self.kata).quick_first(self.stages)
                return self._marker.mark(answer, order, to_first_failure=True), theirs.result()
            finally:
                self._wanted = lambda: False  # On Ctrl-C, the pool then need not wait.

    def run(self, wanted: Callable[[], bool]) -> Run:
        """While it works, `wanted` is asked from other threads. A no raises AbandonedError."""
        kata, stages = self.kata, self.stages
        self._wanted = wanted
        before = self.workspace.progress(kata)
        result, own = self._check()
        self.workspace.record(kata, result)
        passed = self.workspace.progress(kata).passed
        at = next((n for n, stage in enumerate(stages) if stage.id not in passed), len(stages))
        stage = stages[at] if at < len(stages) else None
        broke = result.first_unmet is not None and at < before.reached
        return Run(result, own, stage, list(stages[before.reached : at]), broke)


@contextlib.contextmanager
def open_checker(workspace: Workspace, kata: Kata, extensions: bool) -> Iterator[Checker]:
    with contextlib.ExitStack() as stack:
        yield Checker(workspace, kata, extensions, stack)
