"""The judge: one program's way through the stages."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from traceback import walk_tb
from typing import TYPE_CHECKING

from dice_dojo.errors import DojoError, KitError
from dice_dojo.judge.excuses import ExcusingSubmission, KnownFaults
from dice_dojo.judge.failure import CheckFailedError, Failure, Finding
from dice_dojo.judge.submission import Submission
from dice_dojo.judge.verdict import StageVerdict, Verdict
from dice_dojo.kit.kata import Kata
from dice_dojo.kit.manifest import Stage
from dice_dojo.sandbox.loaded import LoadedProgram
from dice_dojo.sandbox.program import Program
from dice_dojo.sandbox.runner import AbandonedError, Runner

if TYPE_CHECKING:  # pytest is slow to load, and a runner can start meanwhile.
    from dice_dojo.judge.suites import Suites, Test


def judge(
    suites: "Suites",
    runner: Runner,
    program: Program,
    stages: tuple[Stage, ...],
    to_first_failure: bool = False,
    on_stage: Callable[[Stage], None] | None = None,
) -> Verdict:
    """Raises UnreadableError if the program cannot be loaded, and KitError for a suite's fault."""
    verdicts: list[StageVerdict] = []
    with closing(LoadedProgram(suites.kata, program, runner)) as loaded:
        for stage in stages:
            if on_stage:
                on_stage(stage)
            verdicts.append(judge_stage(suites, loaded, stage, verdicts))
            if to_first_failure and not verdicts[-1].passed:
                break
    return Verdict(program, verdicts, loaded.skipped, loaded.printed, loaded.twins)


def judge_stage(
    suites: "Suites", loaded: LoadedProgram, stage: Stage, earlier: list[StageVerdict]
) -> StageVerdict:
    verdict = StageVerdict(stage)
    run_tests(suites, verdict, Submission(loaded, verdict.notes))
    if verdict.passed:
        return verdict
    loaded.close()  # Whatever a failed stage left behind must not reach what comes next.
    faults = KnownFaults(earlier)
    if not faults.explain(verdict.main_finding, loaded):
        return verdict
    second = StageVerdict(stage)
    submission = ExcusingSubmission(loaded, second.notes, faults)
    run_tests(suites, second, submission)
    loaded.close()
    was_cut_short = any(finding.failure.final for finding in second.findings.values())
    if was_cut_short or not submission.tests_the_rule(earlier):
        return verdict
    second.share = submission.share
    return second


def run_tests(suites: "Suites", verdict: StageVerdict, submission: Submission) -> None:
    for test in suites.tests[verdict.stage]:
        if finding := run_test(suites, test, submission):
            verdict.findings[test.name] = finding
            if finding.failure.final:
                return


def run_test(suites: "Suites", test: "Test", submission: Submission) -> Finding | None:
    """Only a failed check, or an `assert` in a suite, is a verdict. Any other end gives no mark."""
    error = suites.run(test, submission)
    if error is None:
        return None
    if isinstance(error, DojoError | AbandonedError):
        raise error
    places = [(Path(f.f_code.co_filename), line) for f, line in walk_tb(error.__traceback__)]
    error.__traceback__ = None  # Its frames hold every answer, in a cycle.
    if isinstance(error, CheckFailedError):
        return error.finding
    in_suites = [place for place in places if is_suite(suites.kata, place[0])]
    if isinstance(error, AssertionError) and in_suites and in_suites[-1] == places[-1]:
        detail = str(error) or test.name.removeprefix("test_").replace("_", " ")
        return Finding(Failure("asserted", detail=detail))
    where = "{}, line {}".format(*in_suites[-1]) if in_suites else test.path
    raise KitError(
        f"{where}: {test.name} ended in {type(error).__name__}: {error}. "
        "That is no verdict, so no mark is given. Correct the suite."
    )


def is_suite(kata: Kata, path: Path) -> bool:
    return path.is_relative_to(kata.suites.parent)
