"""Check the learner's file as it is now: by their own tests, and by the judge."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import ExitStack
from dataclasses import dataclass, replace
from typing import Self

from dice_dojo.errors import DojoError
from dice_dojo.feedback.blocks import Block
from dice_dojo.feedback.polish import remarks_on
from dice_dojo.feedback.results import Result
from dice_dojo.intake.answer import Answer, answer_in_file
from dice_dojo.kit.kata import Kata
from dice_dojo.kit.manifest import Stage
from dice_dojo.marking import open_marker
from dice_dojo.practice.own_tests import OwnTests
from dice_dojo.practice.progress import Step
from dice_dojo.practice.tester import Tester
from dice_dojo.practice.workspace import Workspace
from dice_dojo.sandbox.process.usage import TICK
from dice_dojo.sandbox.runner import AbandonedError


@dataclass(frozen=True)
class Run:
    """All that one check found."""

    result: Result
    own: OwnTests
    step: Step
    polish: list[Block]  # Remarks on the code itself, once every stage passes.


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

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            self._tester = stack.enter_context(Tester(self.kata, self.path.parent))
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
        answer = self._answer()
        before = self.workspace.progress(self.kata)
        testing = self._tester.start(answer.program)
        told: list[Run] = []

        def tell(result: Result) -> None:
            step = Step.of(self.kata, self.stages, before, result)
            polish = remarks_on(answer.program) if answer.program and step.stage is None else []
            told.append(Run(result, self._wait_for(testing), step, polish))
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
