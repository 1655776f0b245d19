"""Check that a kata's manifest, stub, reference, suites and mistakes speak of the same things."""

import ast
from collections.abc import Iterator

from dice_dojo.authoring.places import at
from dice_dojo.kit.first_week import FIRST_WEEK, marks
from dice_dojo.kit.kata import Kata, functions_of, read
from dice_dojo.kit.sections import Definition, sections


def disagreements(kata: Kata) -> Iterator[str]:
    for stage in kata.stages:
        if not kata.suite(stage).is_file():
            yield f"{kata.suite(stage)} is missing. Stage {stage.id} needs it."
    suites = {kata.suite(stage) for stage in kata.stages}
    checkpoints = {f"{kata.numbered(stage)}.py" for stage in kata.stages}
    strays = [path for path in kata.suites.glob("test_*.py") if path not in suites]
    strays += [p for p in kata.solutions.glob("checkpoints/*.py") if p.name not in checkpoints]
    for path in strays:
        yield f"{path} belongs to no stage, so it is never used. Give it a stage's number and id."
    ids = {stage.id for stage in kata.stages}
    for mistake in kata.mistakes.values():
        for name in sorted(set(mistake.stages) - ids):
            yield f"{mistake.path} has '{name}' in STAGES, which is no stage's id."
    if (first_week := kata.solutions / FIRST_WEEK).exists():
        for line, name in marks(read(first_week)).items():
            if name not in ids:
                yield f"{at(first_week, line)}: '{name}' is no stage's id. Correct the mark."
    if not (kata.folder / "README.md").is_file():
        yield f"{kata.folder / 'README.md'} is missing. Write the kata's rules there."
    yield from signatures(kata)


def signatures(kata: Kata) -> Iterator[str]:
    core, solved = functions_of(kata.core), sections(kata.reference, kata.functions)
    sources = {
        f"{kata.folder / kata.filename}": (sections(kata.stub, kata.functions), core),
        f"{kata.folder / 'extensions.py'}": (
            sections(kata.extension_stub, kata.functions),
            kata.functions[len(core) :],
        ),
        f"{kata.reference_path}": (solved, kata.functions),
    }
    for path, (found, wanted) in sources.items():
        if tuple(found) != wanted:
            yield (
                f"{path} defines {', '.join(found) or 'none of the functions'}. The stages' "
                f"`functions` ask for {', '.join(wanted) or 'none'} there, in that order."
            )
    for name, section in kata.stub_sections.items():
        if name in solved and not fits(section.node, solved[name].node):
            place = at(kata.reference_path, solved[name].node.lineno)
            yield f"{place}: {name} has other parameters than in the stub. Make them agree."


def fits(stub: Definition, solved: Definition) -> bool:
    """An extension may add parameters with defaults."""
    if isinstance(stub, ast.ClassDef) or isinstance(solved, ast.ClassDef):
        return type(stub) is type(solved)
    given, taken = ([a.arg for a in node.args.args] for node in (stub, solved))
    return taken[: len(given)] == given and len(taken) - len(solved.args.defaults) <= len(given)
