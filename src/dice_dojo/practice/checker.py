"""Check the files in a workspace: at each save, or once for a command that needs the verdict."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Self

from dice_dojo.core.limits import Limits
from dice_dojo.core.loaded import LoadedProgram
from dice_dojo.core.process import TICK
from dice_dojo.core.program import Program
from dice_dojo.core.runner import AbandonedError
from dice_dojo.errors import DojoError, UnreadableError
from dice_dojo.feedback.blocks import Block
from dice_dojo.feedback.polish import remarks_on
from dice_dojo.feedback.results import Result
from dice_dojo.intake.answer import Answer, answer_in_file
from dice_dojo.kit.kata import Kata
from dice_dojo.kit.manifest import Stage
from dice_dojo.marking import open_marker
from dice_dojo.practice.hunt import Hunt, hunt, stages_reached
from dice_dojo.practice.own_tests import OwnTests, Suite, Tester
from dice_dojo.practice.progress import ProgressChange
from dice_dojo.practice.run import OwnCounts, Run
from dice_dojo.practice.workspace import Workspace
from dice_dojo.sandbox.runner import ProcessRunner
from dice_dojo.text import decode

# Importing pytest takes longer than the judge does, so each worker does it before the next save.
WARM_UP = Program.of("start", "import pytest")


class Checker:
    """It keeps a judge open for one kata.

    During a check, `wanted` is told ten times a second which stage it is at, and may say no.
    """

    def __init__(
        self, workspace: Workspace, kata: Kata, extensions: bool, wanted: Callable[[Stage], bool]
    ) -> None:
        self.workspace, self.kata, self.stages = workspace, kata, kata.select(extensions)
        self.path = workspace.file(kata)
        self._at = self.stages[0]
        self._ask = wanted
        self._counts = OwnCounts()

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            self._tester = stack.enter_context(BackgroundTests(self.kata, self.path.parent))
            marker = open_marker(self.kata, self.stages, wanted=self._is_wanted)
            self._marker = stack.enter_context(marker)
            self._opened = stack.pop_all()
        self._marker.on_stage = self._note_stage
        return self

    def __exit__(self, *_: object) -> None:
        self._opened.close()

    def check(self, on_verdict: Callable[[Run], None]) -> Run:
        """`on_verdict` gets the run at once. It is returned when its clues have been found too.

        Raises AbandonedError if the check is no longer wanted.
        """
        code, tests = text_of(self.path), text_of(self.path.with_name(f"test_{self.path.name}"))
        answer = self._answer()
        before = self.workspace.progress(self.kata)
        testing = self._tester.start(answer.program)
        told: list[Run] = []

        def tell(result: Result) -> None:
            change = ProgressChange.of(self.kata, self.stages, before, result)
            polish = remarks_on(answer.program) if answer.program and change.stage is None else []
            own = self._wait_for(testing)
            told.append(Run(result, own, change, polish, code, tests, self._counts))
            self._counts = told[0].counts
            self.workspace.record(self.kata, result)
            on_verdict(told[0])

        self._marker.on_verdict = tell
        result = self._marker.mark(answer, before.quick_first(self.stages), to_first_failure=True)
        if not told:  # The marker tells only of a result that is graded.
            tell(result)
        return replace(told[0], result=result)

    def _answer(self) -> Answer:
        try:
            return answer_in_file(self.path, self.kata)
        except (DojoError, OSError) as error:  # An editor may remove the file while it saves.
            return Answer("unreadable", reason=str(error))

    def _wait_for(self, testing: Future[OwnTests]) -> OwnTests:
        while not wait([testing], TICK).done:
            if not self._is_wanted():
                raise AbandonedError
        return testing.result()

    def _is_wanted(self) -> bool:
        return self._ask(self._at)

    def _note_stage(self, stage: Stage) -> None:
        self._at = stage


class BackgroundTests:
    """Runs the learner's tests beside the judge, in a thread and a worker of its own.

    Starting a run abandons the one before.
    """

    def __init__(self, kata: Kata, folder: Path) -> None:
        self._kata, self._folder = kata, folder
        self._latest = 0  # The number of the run that is wanted.
        self._running: int | None = None
        self._runner = ProcessRunner(Limits(), [kata.root], self._is_wanted)
        self._loaded = LoadedProgram(kata, WARM_UP, self._runner)
        self._tester = Tester(kata)
        self._thread = ThreadPoolExecutor(1)

    def __enter__(self) -> Self:
        self._thread.submit(self._warm_up)
        return self

    def __exit__(self, *_: object) -> None:
        self._latest += 1
        self._thread.shutdown(cancel_futures=True)
        self._runner.close()

    def start(self, program: Program | None) -> Future[OwnTests]:
        self._latest += 1
        future = self._thread.submit(self._run, program, self._latest)
        self._thread.submit(self._warm_up)
        return future

    def _is_wanted(self) -> bool:
        return self._running in (None, self._latest)

    def _warm_up(self) -> None:
        self._running = None
        if self._loaded.program is not WARM_UP:
            self._loaded = LoadedProgram(self._kata, WARM_UP, self._runner)
        self._loaded.worker()

    def _run(self, program: Program | None, number: int) -> OwnTests:
        self._running = number
        suite = Suite.read(self._kata, self._folder)
        if program is None or not suite.tests:
            return OwnTests()
        self._loaded.swap(program)
        return self._tester.run(suite, self._loaded)


def up_to_a_failure(
    workspace: Workspace, kata: Kata, stages: tuple[Stage, ...], clues: bool = False
) -> Result:
    answer = answer_in_file(workspace.file(kata), kata)
    order = workspace.progress(kata).quick_first(stages)
    with open_marker(kata, stages) as marker:
        marker.finds_clues = clues
        result = marker.mark(answer, order, to_first_failure=True)
    if result.status != "graded":
        raise UnreadableError(result.remarks[0])
    workspace.record(kata, result)
    return result


def is_finished(workspace: Workspace, kata: Kata, stages: tuple[Stage, ...]) -> bool:
    try:
        return up_to_a_failure(workspace, kata, stages).passed
    except DojoError:
        return False


def own_hints(workspace: Workspace, kata: Kata, stage: Stage) -> tuple[tuple[Block, ...], ...]:
    """For any stage, if a small change mends it. A file that does not run has none."""
    answer = answer_in_file(workspace.file(kata), kata)
    with open_marker(kata, (stage,)) as marker:
        unmet = marker.mark(answer).first_unmet
    return unmet.own_hints if unmet else ()


def stages_to_hunt(workspace: Workspace, kata: Kata) -> tuple[Stage, ...]:
    if workspace.progress(kata).reached < len(kata.core) - 1:
        is_finished(workspace, kata, kata.core)  # This brings the progress up to date.
    return stages_reached(kata, kata.core, workspace.progress(kata).reached)


def hunt_in_folder(kata: Kata, stages: tuple[Stage, ...], folder: Path) -> Hunt:
    with ProcessRunner(Limits(), [kata.root]) as runner:
        found = hunt(kata, stages, Suite.read(kata, folder), runner)
    if not found.on_reference.count and not found.on_reference.failures:
        raise DojoError(
            f"{folder} has no tests of yours. Write some in test_{kata.filename}, as functions "
            "whose names start with test_."
        )
    return found


def text_of(path: Path) -> str:
    """Nothing, if there is no such file. An editor may remove one while it saves."""
    try:
        return decode(path.read_bytes())
    except OSError:
        return ""
