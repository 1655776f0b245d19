"""The judge: one program's way through the stages."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from traceback import walk_tb

from dice_dojo.errors import DojoError, KitError
from dice_dojo.judge.failure import CheckFailedError, Failure, Finding
from dice_dojo.judge.submission import Submission
from dice_dojo.judge.suites import Suites, Test
from dice_dojo.judge.verdict import StageVerdict, Verdict
from dice_dojo.kit.kata import Kata
from dice_dojo.kit.manifest import Stage
from dice_dojo.sandbox.loaded import LoadedProgram
from dice_dojo.sandbox.program import Program
from dice_dojo.sandbox.runner import AbandonedError, Runner


def judge(
    suites: Suites,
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
            verdict = judge_stage(suites, loaded, stage)
            verdicts.append(verdict)
            if not verdict.passed:
                loaded.close()  # Whatever a failed stage left behind must not reach the next.
                if to_first_failure:
                    break
    return Verdict(program, verdicts, loaded.skipped)


def judge_stage(suites: Suites, loaded: LoadedProgram, stage: Stage) -> StageVerdict:
    verdict = StageVerdict(stage)
    submission = Submission(loaded, verdict.notes)
    for test in suites.tests[stage]:
        if finding := run_test(suites, test, submission):
            verdict.findings[test.name] = finding
            if finding.failure.final:
                break
    return verdict


def run_test(suites: Suites, test: Test, submission: Submission) -> Finding | None:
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
