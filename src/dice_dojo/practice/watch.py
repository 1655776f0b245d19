"""Notice each save, and check the learner's work again."""

import contextlib
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from dice_dojo.errors import DojoError
from dice_dojo.feedback.results import Result
from dice_dojo.intake.source import read_program
from dice_dojo.judge.judge import Judge
from dice_dojo.judge.launcher import Launcher, launcher
from dice_dojo.kit.kata import Kata
from dice_dojo.kit.manifest import Stage
from dice_dojo.marking import open_marker
from dice_dojo.practice.own_tests import TestRun, run_own_tests
from dice_dojo.practice.workspace import Workspace
from dice_dojo.sandbox.limits import Limits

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
    def __init__(self, workspace: Workspace, judge: Judge, second: Launcher) -> None:
        self.workspace, self.judge, self.second = workspace, judge, second
        self.kata, self.stages = judge.kata, judge.stages
        self.path = workspace.file(self.kata)

    def run(self, wanted: Callable[[], bool]) -> Run:
        """The learner's tests run beside the judge, so that neither waits for the other.

        While they work, `wanted` is asked from other threads. A no raises AbandonedError.
        """
        kata, stages = self.kata, self.stages
        self.second.wanted = self.judge.diagnosis.launcher.wanted = wanted
        before = self.workspace.progress(kata)
        try:
            program = read_program(self.path, kata)
        except (DojoError, OSError) as error:
            result, own = (
                Result.ungraded(kata.name, stages, "unreadable", str(error)),
                TestRun(0, []),
            )
        else:
            with ThreadPoolExecutor() as pool:
                theirs = pool.submit(run_own_tests, kata, program, self.path.parent, self.second)
                try:
                    order = self.workspace.quick_first(kata, stages)
                    result = self.judge.mark_program(program, order, to_first_failure=True)
                    own = theirs.result()
                finally:
                    self.second.wanted = lambda: False  # On Ctrl-C, the pool then need not wait.
        self.workspace.record(kata, result)
        passed = self.workspace.progress(kata).passed
        at = next((n for n, stage in enumerate(stages) if stage.id not in passed), len(stages))
        stage = stages[at] if at < len(stages) else None
        broke = result.first_unmet is not None and at < before.reached
        return Run(result, own, stage, list(stages[before.reached : at]), broke)


@contextlib.contextmanager
def open_checker(workspace: Workspace, kata: Kata, extensions: bool) -> Iterator[Checker]:
    with (
        contextlib.closing(launcher(Limits(), [kata.root])) as second,
        open_marker(kata, kata.select(extensions)) as judge,
    ):
        yield Checker(workspace, judge, second)
