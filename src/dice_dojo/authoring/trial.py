"""What the checks of `dojo verify` share: a judge, and its verdict on the reference."""

from functools import cached_property

from dice_dojo.feedback.blocks import as_text
from dice_dojo.feedback.wording import describe
from dice_dojo.judge.judge import judge
from dice_dojo.judge.verdict import StageVerdict, Verdict
from dice_dojo.kit.manifest import Stage
from dice_dojo.marking import Marker
from dice_dojo.sandbox.program import Program


class Trial:
    def __init__(self, marker: Marker) -> None:
        self.marker, self.kata = marker, marker.kata

    def verdict(self, program: Program, stages: tuple[Stage, ...]) -> Verdict:
        """The facts alone. Looking for a failure's cause takes longer than finding it."""
        return judge(self.marker.suites, self.marker.runner, program, stages)

    def alone(self, program: Program, stage: Stage) -> StageVerdict:
        """On a fresh load, and with no earlier stage's fault as an excuse."""
        return self.verdict(program, (stage,)).stages[0]

    @cached_property
    def on_reference(self) -> Verdict:
        return self.verdict(Program.of_reference(self.kata), self.kata.stages)

    @cached_property
    def reference(self) -> dict[Stage, StageVerdict]:
        return {verdict.stage: verdict for verdict in self.on_reference.stages}

    def agrees_with_reference(self, verdict: StageVerdict) -> bool:
        """Whether the program gave the reference's answers, be those right or wrong."""
        return faults(verdict) == faults(self.reference[verdict.stage])


def faults(verdict: StageVerdict) -> dict[str, object]:
    return {test: (found.failure.kind, found.wrong) for test, found in verdict.findings.items()}


def in_words(verdict: StageVerdict) -> str:
    """How the stage failed, as a student would be told."""
    return as_text(describe(verdict.stage.title, verdict.main_finding.failure))
