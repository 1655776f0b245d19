"""What a student is told about the whole program, whatever its stages give."""

from dice_dojo.judge.verdict import Verdict
from dice_dojo.sandbox.compiling import Statement
from dice_dojo.sandbox.load import Skip
from dice_dojo.sandbox.program import Piece, Program
from dice_dojo.text import shorten

MOST_SKIPS = 8
BY_EXCEPTION = {
    "EOFError": "waits for input",
    "NotRunError": "is a command that the judge does not run",
    "SystemExit": "ends the program",
}


def remarks(verdict: Verdict) -> list[str]:
    # A cell's error is told. That Jupyter stops there needs telling only for a definition.
    skips = [
        on_skip(verdict.program, statement, skip)
        for statement, skip in verdict.skipped
        if skip.why != "cut_off" or statement.is_definition
    ]
    if len(skips) > MOST_SKIPS:
        skips[MOST_SKIPS:] = [f"{len(skips) - MOST_SKIPS} more lines were skipped."]
    changes = [
        f"{name} changes the argument it is given, which can surprise its caller. Work on a copy."
        for stage in verdict.stages
        for name in stage.notes.changers
    ]
    program = verdict.program
    spares = [on_spare(program, piece) for piece in program.pieces if piece.supplies]
    return [*program.remarks, *spares, *skips, *changes]


def on_spare(program: Program, spare: Piece) -> str:
    functions = ", ".join(spare.supplies)
    if spare.label in program.written:
        return f"No cell defines {functions}, so {spare.label}, which a cell writes, was run."
    return f"{spare.label} is not a code cell, but it was read as code: it holds {functions}."


def on_skip(program: Program, statement: Statement, skip: Skip) -> str:
    place = f"{statement.label}, line {statement.line}"
    if skip.why == "annotation":
        return (
            f"{place}: the annotation `{shorten(skip.name, 60)}` was passed over: "
            f"{shorten(skip.message, 120)}. Before 3.14, Python stops there. Correct or remove it."
        )
    quote = shorten(program.quote(statement.label, statement.line), 60)
    return f"{place} was skipped: `{quote}` {reason(skip)}.{on_missing_module(skip.name)}"


def reason(skip: Skip) -> str:
    if skip.why == "raised":
        raised = f"raised {skip.name}: {shorten(skip.message, 120)}".rstrip(": .")
        return BY_EXCEPTION.get(skip.name, raised)
    return {
        "replaced": f"would replace the function {skip.name} with a value",
        "cut_off": "comes after an error in its cell",
        "hung": "did not finish",
        "crashed": "ended the program",
        "untried": "came after several statements that hung",
    }[skip.why]


def on_missing_module(error: str) -> str:
    """The sentence that follows an exception of this class, if the judge's side may be at fault."""
    if error != "ModuleNotFoundError":
        return ""
    return (
        " The judge has no file or package of that name. If it is spelt right and is a package, "
        "install it in the Python that runs dojo, and try again."
    )
