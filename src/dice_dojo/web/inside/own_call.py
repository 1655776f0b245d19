"""Run a call that the learner typed, on their code."""

import re
from contextlib import closing

from dice_dojo.core.calls import Answers, Calls, Column
from dice_dojo.core.failures import Failure
from dice_dojo.core.limits import USUAL_SECONDS, Breach
from dice_dojo.core.loaded import LoadedProgram
from dice_dojo.core.program import Program
from dice_dojo.core.runner import Runner, StoppedError
from dice_dojo.core.values import Raised
from dice_dojo.feedback import wording
from dice_dojo.feedback.blocks import Block, code, prose
from dice_dojo.feedback.html import blocks_html
from dice_dojo.intake.answer import Answer
from dice_dojo.kit.kata import Kata
from dice_dojo.text import shorten

DRIVER = """
def evaluate(module, call):
    return repr(eval(compile(call, "your call", "eval"), vars(module)))
"""
LONGEST_VALUE = 1000
STATEMENT = re.compile(r"(def|class|import|from|for|while|if|return|assert|with)\b|\w+ *=(?!=)")
ONLY_A_CALL = (
    "This box runs one call or expression. Write a `def` or any other statement in the editor, "
    "and then call it here, like this:"
)


def try_call(kata: Kata, answer: Answer, call: str, runner: Runner) -> str:
    if answer.program is None:
        return blocks_html([prose(answer.reason)])
    if STATEMENT.match(call):
        return blocks_html([prose(ONLY_A_CALL), code(kata.stages[0].public_examples[0].call)])
    calls = Calls((), (DRIVER, "evaluate"), (Column.of([call]),), steps=1, watched=0, stride=1)
    budget = runner.limits.budget(USUAL_SECONDS)
    with closing(LoadedProgram(kata, answer.program, runner)) as loaded:
        try:
            answers = loaded.call(calls, budget)
        except StoppedError as stop:
            limit = runner.limits.files_mb if stop.breach is Breach.FILES else budget.stall
            return blocks_html([stopped(stop.breach, limit), *wording.printout(stop.printed)])
    assert isinstance(answers, Answers)  # Nothing was asked for by name, so nothing is missing.
    return blocks_html(
        [*outcome(call, answers, answer.program), *wording.printout(answers.printed)]
    )


def outcome(call: str, answers: Answers, program: Program) -> list[Block]:
    value, error = answers.values[0], answers.first_error
    if not isinstance(value, Raised):
        return [code(call, f"returned {shorten(value, LONGEST_VALUE)}")]
    failure = Failure(
        "raised",
        actual=repr(value),
        detail=error.message,
        file=error.file,
        line=error.line,
        source=program.quote(error.file, error.line),
    )
    return [code(call, f"raised {wording.exception(failure)}"), *wording.place(failure)]


def stopped(breach: Breach, limit: float = 0) -> Block:
    failure = Failure("stopped", breach=breach, allowance=limit)
    return prose(f"Your call {wording.broken_limit(failure)}")


def lost_call() -> str:
    return blocks_html([prose("Your call got stuck or crashed Python, so it was stopped.")])
