"""Find stages with too few inputs: change a line of the reference, and see whether any fails."""

import time
from contextlib import closing

from dice_dojo.authoring.checks import Report, Trial, at
from dice_dojo.authoring.nearby_inputs import nearby_cases
from dice_dojo.core.cases import Cases
from dice_dojo.core.failures import CheckFailedError, Failure, spread
from dice_dojo.core.limits import Limits
from dice_dojo.core.loaded import LoadedProgram
from dice_dojo.core.program import PARSE_ERRORS, Program
from dice_dojo.core.runner import Runner
from dice_dojo.core.submission import Submission, run_test
from dice_dojo.errors import KitError, UnreadableError
from dice_dojo.feedback.clues.edits import one_line_edits
from dice_dojo.feedback.clues.samples import varied
from dice_dojo.feedback.clues.source import Edit
from dice_dojo.judge.judge import stage_tests
from dice_dojo.kit.kata import Kata
from dice_dojo.kit.manifest import EXAMPLE_SECONDS, Stage
from dice_dojo.kit.sections import sections
from dice_dojo.marking import Marker
from dice_dojo.sandbox.runner import ProcessRunner
from dice_dojo.student_tests.wrong_programs import interleaved

SHORT_LIMITS = Limits(seconds=0.25)  # Many edits loop for ever.
SAMPLE = 200


class Sampling(Submission):
    """Its checks try only a few inputs. Most wrong edits already fail on those."""

    def check(self, cases: Cases) -> None:
        if len(cases) > SAMPLE:
            cases = cases.only([*varied(cases), *spread(list(range(len(cases))), SAMPLE)])
        super().check(cases)


def unnoticed_edits(trial: Trial, seconds: float) -> Report:
    """Advice on each line where an edit passes every stage, but is wrong on some other input.

    Every line gets one edit. After `seconds`, no line gets another.
    """
    kata, marker = trial.kata, trial.marker
    edits = interleaved(one_line_edits(kata.reference))
    advice: dict[int, str] = {}
    tried: list[int] = []  # The line of each edit.
    with ProcessRunner(SHORT_LIMITS, [kata.root]) as runner:
        quick = [stage for stage in kata.stages if stage.example_seconds <= EXAMPLE_SECONDS]
        usable = [stage for stage in quick if passes(marker, runner, kata.reference, [stage])]
        stages_of = stages_by_line(kata)
        search = InputSearch(trial, runner)
        deadline = time.monotonic() + seconds
        for edit in edits:
            own = stages_of[edit.line]
            is_due = time.monotonic() < deadline or edit.line not in tried
            if not is_due or edit.line in advice or any(stage not in usable for stage in own):
                continue
            tried.append(edit.line)
            source = edit.applied_to(kata.reference)
            stages = own + [stage for stage in usable if stage not in own]
            if passes(marker, runner, source, stages) and (found := search.find(source, stages)):
                advice[edit.line] = advice_on(kata, edit, *found)
    claim = f"the stages notice a changed line ({len(tried):,} changes tried)"
    return Report(claim, advice=[advice[line] for line in sorted(advice)])


class InputSearch:
    """Looks for an input that the suites lack, on which an edit changes the reference's answer."""

    def __init__(self, trial: Trial, runner: Runner) -> None:
        self.trial, self.kata, self.runner = trial, trial.kata, runner
        self._nearby: dict[Stage, list[Cases]] = {}

    def find(self, source: str, stages: list[Stage]) -> tuple[Stage, Failure] | None:
        with loaded(self.kata, source, self.runner) as edited:
            for stage in stages:
                for cases in self._nearby_cases(stage):
                    failure = failure_on(cases, edited)
                    # Whether it breaks one of the short limits depends on the machine.
                    if failure and failure.call and not failure.breach:
                        return stage, failure
        return None

    def _nearby_cases(self, stage: Stage) -> list[Cases]:
        """The reference must pass them again: it may be too slow for them, or random."""
        if stage not in self._nearby:
            self._nearby[stage] = []
            with loaded(self.kata, self.kata.reference, self.runner) as reference:
                for cases in self.trial.reference[stage].notes.checked:
                    nearby = nearby_cases(cases, Submission(reference), self.kata.reference)
                    if len(nearby) and not failure_on(nearby, reference):
                        self._nearby[stage].append(nearby)
        return self._nearby[stage]


def failure_on(cases: Cases, program: LoadedProgram) -> Failure | None:
    try:
        Submission(program).check(cases)
    except CheckFailedError as error:
        return error.finding.failure
    return None


def loaded(kata: Kata, source: str, runner: Runner) -> closing[LoadedProgram]:
    return closing(LoadedProgram(kata, Program.of(kata.filename, source), runner))


def passes(marker: Marker, runner: Runner, source: str, stages: list[Stage]) -> bool:
    """Whether the source passes every test of the stages, first on samples and then whole."""
    kata, suites = marker.kata, marker.suites
    tests = [test for stage in stages for test in stage_tests(suites, stage).values()]
    try:
        for kind in (Sampling, Submission):
            with loaded(kata, source, runner) as program:
                if any(run_test(test, kind(program)) for test in tests):
                    return False
    except (*PARSE_ERRORS, UnreadableError, KitError):
        return False
    return True


def stages_by_line(kata: Kata) -> dict[int, list[Stage]]:
    """For each line of the reference, the stages that test the function of its section."""
    found: dict[int, list[Stage]] = {}
    for name, section in sections(kata.reference, kata.functions).items():
        stages = [stage for stage in kata.stages if name in stage.functions]
        for _ in range(section.text.count("\n")):
            found[len(found) + 1] = stages
    return found


def advice_on(kata: Kata, edit: Edit, stage: Stage, failure: Failure) -> str:
    original = kata.reference.split("\n")[edit.line - 1]
    return (
        f"{at(kata.reference_path, edit.line)}: no stage notices when\n"
        f"    {original.strip()}\n"
        "becomes\n"
        f"    {edit.text.strip()}\n"
        "This input would show the difference:\n"
        f"    {failure.call}\n"
        f"If your rules allow it, add it to {kata.cases_path(stage)}."
    )
