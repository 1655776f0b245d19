"""The part of a mark that the student's own tests earn: `dojo grade --tests POINTS`."""

from dataclasses import replace

from dice_dojo.errors import DojoError
from dice_dojo.grading.policy import Task


def with_wrong_programs(task: Task) -> Task:
    """They are chosen once, before any student is marked, so that all get the same."""
    from dice_dojo.sandbox.runner import ProcessRunner
    from dice_dojo.student_tests.wrong_programs import wrong_programs

    kata = task.kata
    if not any(stage.functions for stage in task.stages):
        raise DojoError(
            f"--tests cannot be used: these stages of {kata.name} run a script, and have no "
            "function or class for a student's test to call. Leave the part out with --tests 0"
        )
    with ProcessRunner(task.limits, [kata.root, *task.secrets]) as runner:
        wrong = wrong_programs(kata, task.stages, runner)
    if not wrong:
        raise DojoError(
            f"--tests cannot be used: {kata.name} has no known mistake in these stages, and they "
            "catch no small edit of its solution. Add inputs or a known mistake, or leave the "
            "part out with --tests 0"
        )
    return replace(task, wrong_programs=tuple(wrong))
