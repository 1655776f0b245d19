"""What a student is told about the whole program, whatever its stages give."""

from collections.abc import Iterable

from ..core.loading import Skip
from ..core.program import Program
from ..core.submission import Findings
from ..text import shorten

MOST_SKIPS = 8
BY_EXCEPTION = {"EOFError": "waits for input", "SystemExit": "ends the program"}


def remarks(program: Program, skipped: list[Skip], stages: Iterable[Findings]) -> list[str]:
    stages = list(stages)
    if all(stage.passed for stage in stages):  # Then a command such as `%pip` was not needed.
        skipped = [skip for skip in skipped if skip.why not in ("not_run", "asked")]
    skips = [on_skip(program, skip) for skip in skipped]
    if len(skips) > MOST_SKIPS:
        skips[MOST_SKIPS:] = [f"{len(skips) - MOST_SKIPS} more lines did not run."]
    changes = [
        f"{name} changes the argument it is given, which can surprise its caller. Work on a copy."
        for stage in stages
        for name in stage.notes.changers
    ]
    return list(dict.fromkeys([*program.remarks, *skips, *changes]))


def on_skip(program: Program, skip: Skip) -> str:
    place = f"{skip.label}, line {skip.line}"
    quote = f"`{shorten(program.quote(skip.label, skip.line), 60)}`"
    error = f"{skip.name}: {shorten(skip.message, 120)}".rstrip(": .")
    raised = BY_EXCEPTION.get(skip.name, f"raised {error}")
    skipped = f"{place} was skipped: {quote}"
    sentence = {
        "raised": f"{skipped} {raised}.",
        "hung": f"{skipped} did not finish.",
        "crashed": f"{skipped} ended the program.",
        "replaced": f"{skipped} would replace the function {skip.name} with a value.",
        "untried": f"After {place}, only definitions and imports were run: too much had failed.",
        "annotation": (
            f"{place} has an annotation that does not work: {error}. "
            "Before 3.14, Python stops there. Correct or remove it."
        ),
        "failed": f"{place} stopped its cell: {quote} {raised}.",
        "asked": f"{place} asked for input, and got none: {quote}",
        "not_run": f"{skipped} is a command that the judge does not run.",
    }[skip.why]
    return sentence + on_missing_module(skip.name)


def on_missing_module(error: str) -> str:
    """The sentence that follows an exception of this class, if the judge's side may be at fault."""
    if error != "ModuleNotFoundError":
        return ""
    return (
        " The judge has no file or package of that name. If it is spelt right and is a package, "
        "install it in the Python that runs dojo, and try again."
    )
