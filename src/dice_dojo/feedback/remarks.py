"""What a student is told about the whole program, whatever its stages give."""

from dice_dojo.judge.verdict import Verdict
from dice_dojo.sandbox.load import Skip
from dice_dojo.sandbox.program import Program, Statement
from dice_dojo.text import shorten

MOST_SKIPS = 8
BY_EXCEPTION = {"EOFError": "waits for input", "SystemExit": "ends the program"}


def remarks(verdict: Verdict) -> list[str]:
    skips = [on_skip(verdict.program, statement, skip) for statement, skip in verdict.skipped]
    if len(skips) > MOST_SKIPS:
        skips[MOST_SKIPS:] = [f"{len(skips) - MOST_SKIPS} more lines were skipped."]
    changes = [
        f"{name} changes the argument it is given, which can surprise its caller. Work on a copy."
        for stage in verdict.stages
        for name in stage.notes.changers
    ]
    return [*verdict.program.remarks, *skips, *changes]


def on_skip(program: Program, statement: Statement, skip: Skip) -> str:
    quote = shorten(program.quote(statement.label, statement.line), 60)
    return f"{statement.label}, line {statement.line} was skipped: `{quote}` {reason(skip)}."


def reason(skip: Skip) -> str:
    if skip.why == "raised":
        raised = f"raised {skip.name}: {shorten(skip.message, 120)}".rstrip(": .")
        return BY_EXCEPTION.get(skip.name, raised)
    return {
        "replaced": f"would replace the function {skip.name} with a value",
        "hung": "did not finish",
        "crashed": "ended the program",
        "untried": "came after several statements that hung",
    }[skip.why]
