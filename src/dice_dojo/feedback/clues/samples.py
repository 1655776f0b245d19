"""A few of each stage's inputs, which show quickly whether an edit helps or harms."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from random import Random
from typing import TYPE_CHECKING, Any

from dice_dojo.core.cases import Cases
from dice_dojo.core.failures import Finding, spread
from dice_dojo.core.submission import Submission
from dice_dojo.feedback.clues.edit_runner import STEPS_OF_A_CALL, EditRunner, wrong_in
from dice_dojo.judge.judge import StageVerdict, Verdict
from dice_dojo.kit.manifest import Stage

if TYPE_CHECKING:
    from dice_dojo.judge.suites import Suites

FEW = 8
LOOKED_AT = 8_000
STEPS_OF_A_SAMPLE = 20_000
STEPS_UNEDITED = STEPS_OF_A_CALL // 4  # A right edit may make a call much longer.


@dataclass(frozen=True)
class Sample:
    cases: Cases
    wrong: frozenset[int]  # The numbers of those that the program gets wrong with no edit.
    lines: frozenset[tuple[str, int]] = frozenset()  # Those that ran, each with its file.
    steps: int = 0


def sample_of(runner: EditRunner, finding: Finding, size: int = 2 * FEW) -> Sample | None:
    """So many inputs that failed, and about as many of every kind."""
    cases = finding.cases
    if cases is None:
        return None
    failed = spread(list(finding.wrong or [finding.index or 0]), size)
    chosen = cases.only(sorted({*failed, *varied(cases, size)}))
    if finding.failure.final:  # The program as it is cannot get through them.
        return Sample(chosen, frozenset(range(len(chosen))))
    return measured(runner, chosen)


def sample_of_failure(runner: EditRunner, suites: "Suites", tried: StageVerdict) -> Sample | None:
    """If the first example hangs, the stage's other inputs were never tried. On that one input,
    too many edits would look right."""
    finding = tried.main_finding
    if finding.failure.final and finding.cases and len(finding.cases) == 1:
        largest = max([finding.cases, *cases_of(suites, tried.stage)], key=len)
        finding = replace(finding, cases=largest, index=0, wrong=None)
    return sample_of(runner, finding)


def measured(runner: EditRunner, cases: Cases) -> Sample | None:
    """It has the inputs before the first that takes too many steps, and few if they are slow."""
    tried = runner.attempt(cases, most_steps=STEPS_UNEDITED)
    if 0 < tried.finished < len(cases) or tried.steps_taken > STEPS_OF_A_SAMPLE:
        most = max(FEW, tried.finished * STEPS_OF_A_SAMPLE // tried.steps_taken)
        cases = cases.only(scattered(range(max(1, tried.finished)), most))
        tried = runner.attempt(cases)
    return (
        Sample(cases, wrong_in(cases, tried.answers), tried.lines, tried.steps_taken)
        if tried.answers
        else None
    )


@lru_cache(maxsize=64)
def varied(cases: Cases, size: int = 2 * FEW) -> list[int]:
    """Inputs with different answers: a rare score must not be missed among all the zeros."""
    by_answer: dict[str, list[int]] = {}
    for index in scattered(range(len(cases)), LOOKED_AT):
        by_answer.setdefault(repr(cases.expected[index]), []).append(index)
    groups = list(by_answer.values())
    chosen = [groups[number] for number in spread(list(range(len(groups))), size // 2)]
    each = size // len(chosen)
    rare = [index for group in chosen for index in scattered(group, each)]
    return sorted({*rare, *scattered(range(len(cases)), size // 2)})


@lru_cache(maxsize=64)
def large_sample(cases: Cases) -> Cases:
    return cases.only(varied(cases, 50 * FEW))


def scattered(numbers: Sequence[int], most: int) -> list[int]:
    """Even steps would fall in with the order of the inputs, and could miss a whole category."""
    if len(numbers) <= most:
        return list(numbers)
    return [numbers[0], *sorted(Random(0).sample(numbers[1:], most - 1))]


def samples_of_stages(
    runner: EditRunner, suites: "Suites", verdict: Verdict
) -> dict[Stage, Sample]:
    """Practice stops at the first failure, but the student may have written what follows."""
    judged = {each.stage: each for each in verdict.stages}
    found = {}
    for stage in suites.stages:
        tried, sample = judged.get(stage), None
        if tried and not tried.passed:
            sample = sample_of(runner, tried.main_finding)
        elif checked := tried.notes.checked if tried else cases_of(suites, stage):
            largest = max(checked, key=len)
            sample = measured(runner, largest.only(varied(largest, 3 * FEW)))
        if sample:
            found[stage] = sample
    return found


class CaseCollector(Submission):
    """Notes what a stage would check, and runs none of the student's code."""

    def __init__(self) -> None:
        self.checked: list[Cases] = []

    def check(self, cases: Cases) -> None:
        if not cases.is_secret:
            self.checked.append(cases)

    def call(self, *_: Any, **__: Any) -> Any:
        raise LookupError("There is no answer to give, so this test ends here.")

    def say(self, message: str) -> None:
        pass


def cases_of(suites: "Suites", stage: Stage) -> list[Cases]:
    collector = CaseCollector()
    for test in suites.tests[stage]:
        suites.run(test, collector)
    return collector.checked
