"""Check that a kata's manifest, stub, reference, suites and mistakes speak of the same things."""

import ast
from collections.abc import Iterator

from dice_dojo.kit.kata import Kata, functions_of
from dice_dojo.kit.sections import Definition, sections

HINTS = 3


def disagreements(kata: Kata) -> Iterator[str]:
    manifest = kata.folder / "kata.toml"
    for stage in kata.stages:
        if len(stage.hints) != HINTS:
            yield f"{manifest}, stage {stage.id}: `hints` has {len(stage.hints)}. Write {HINTS}."
        if not kata.suite(stage).is_file():
            yield f"{kata.suite(stage)} is missing. Stage {stage.id} needs it."
    suites = {kata.suite(stage) for stage in kata.stages}
    checkpoints = {f"{kata.numbered(stage)}.py" for stage in kata.stages}
    strays = [path for path in kata.suites.glob("test_*.py") if path not in suites]
    strays += [p for p in kata.solutions.glob("checkpoints/*.py") if p.name not in checkpoints]
    for path in strays:
        yield f"{path} belongs to no stage, so it is never used. Give it a stage's number and id."
    for mistake in kata.mistakes.values():
        for name in sorted(set(mistake.stages) - {stage.id for stage in kata.stages}):
            yield f"The mistake {mistake.id} has '{name}' in STAGES, which is no stage's id."
    for path in (kata.folder / "README.md", kata.solutions / "approaches.md"):
        if not path.is_file():
            yield f"{path} is missing."
    yield from signatures(kata)


def signatures(kata: Kata) -> Iterator[str]:
    core, solved = functions_of(kata.core), sections(kata.reference, kata.functions)
    sources = {
        f"{kata.folder / kata.filename}": (sections(kata.stub, kata.functions), core),
        f"{kata.folder / 'extensions.py'}": (
            sections(kata.extension_stub, kata.functions),
            kata.functions[len(core) :],
        ),
        f"{kata.solutions / kata.filename}": (solved, kata.functions),
    }
    for path, (found, wanted) in sources.items():
        if tuple(found) != wanted:
            yield (
                f"{path} defines {', '.join(found) or 'none of the functions'}. The stages' "
                f"`functions` ask for {', '.join(wanted) or 'none'} there, in that order."
            )
    for name, section in kata.stub_sections.items():
        if name in solved and not fits(section.node, solved[name].node):
            yield f"{name} has other parameters in the reference than in the stub. Make them agree."


def fits(stub: Definition, solved: Definition) -> bool:
    """An extension may add parameters with defaults."""
    if isinstance(stub, ast.ClassDef) or isinstance(solved, ast.ClassDef):
        return type(stub) is type(solved)
    given, taken = ([a.arg for a in node.args.args] for node in (stub, solved))
    return taken[: len(given)] == given and len(taken) - len(solved.args.defaults) <= len(given)
