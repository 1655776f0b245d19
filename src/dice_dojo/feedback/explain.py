"""A verdict as a result: each failure in words, with whatever is known of its cause."""

import re

from dice_dojo.core.failures import Finding
from dice_dojo.core.runner import Runner
from dice_dojo.core.values import show
from dice_dojo.feedback import message, review, wording
from dice_dojo.feedback.known_mistakes import MistakeFinder
from dice_dojo.feedback.remarks import remarks
from dice_dojo.feedback.results import Result, StageResult, points
from dice_dojo.judge.judge import StageVerdict, Verdict
from dice_dojo.kit.kata import Kata
from dice_dojo.kit.manifest import Stage
from dice_dojo.text import printable


class Explainer:
    """One serves a whole class, and keeps what it learns of the kata's known mistakes."""

    def __init__(self, kata: Kata, runner: Runner) -> None:
        self.kata, self.runner = kata, runner
        self.mistakes = MistakeFinder(kata, runner)

    def result(self, verdict: Verdict, stages: tuple[Stage, ...]) -> Result:
        """The result for these stages. The verdict may have tried others, or not all of them."""
        wanted = [each for each in verdict.stages if each.stage in stages]
        said = remarks(verdict.program, verdict.skipped, verdict.stages)
        return Result(
            self.kata.name,
            "graded",
            points(stages),
            stages=[self._stage_result(verdict, each) for each in wanted],
            remarks=tidy([*said, *review.on_conflicting_enums(verdict)]),
            review=tidy(review.doubts(self.kata, verdict)),
            protections=self.runner.protections,
        )

    def _stage_result(self, verdict: Verdict, tried: StageVerdict) -> StageResult:
        stage = tried.stage
        if tried.passed:
            said = message.on_stage(self.kata, verdict, tried)
            return StageResult(stage.id, "passed", stage.points, said)
        finding = tried.main_finding
        failure = finding.failure
        mistake = self.mistakes.name(stage.id, tried.main_test, finding)
        return StageResult(
            stage.id,
            failure.outcome,
            stage.points,
            blocks=message.on_stage(self.kata, verdict, tried, mistake),
            mistake=mistake.id if mistake else None,
            gist=printable(gist(finding)),
            failure=failure,
            failed_tests=tuple(tried.findings),
            share=tried.share,
            has_lead=bool(mistake or failure.source or failure.printed.strip()),
        )


def gist(finding: Finding) -> str:
    """A few words that are the same for students who fail in the same way."""
    failure = finding.failure
    if failure.transcript:
        wrong_lines = re.findall(r"(?m)^(?:yours|expected): +(.*)", failure.transcript)
        return "shows {}, expected {}".format(*wrong_lines[-2:])
    if failure.kind in ("wrong", "changed"):
        assert finding.cases and finding.wrong and finding.index is not None
        call, seen = finding.cases.call_text(finding.index), finding.wrong[finding.index]
        return f"{call} returned {show(seen)}, expected {failure.expected}"
    if failure.kind == "stopped":
        return wording.broken_limit(failure)
    return {
        "unwritten": "not written yet",
        "missing": f"no {failure.detail}",
        "raised": f"raises {failure.actual}",
        "asserted": failure.detail,
        "secret": "wrong on a secret input",
        "forbidden": f"uses {failure.detail}",
        "required": f"does not use {failure.detail}",
    }[failure.kind]


def tidy(lines: list[str]) -> list[str]:
    return [printable(line) for line in dict.fromkeys(lines)]
