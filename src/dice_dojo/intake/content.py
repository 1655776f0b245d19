"""What a source tells about its being the answer to a kata."""

import ast
import re
from collections.abc import Collection, Iterable
from functools import cache

from dice_dojo.core.definitions import (
    defines,
    function_defined,
    is_blank,
    names_assigned,
    names_bound,
    top_level,
    written_functions,
)
from dice_dojo.core.program import DEFINITIONS, Piece, Program, parse
from dice_dojo.kit.kata import Kata
from dice_dojo.kit.kit import Kit

SCRIPT = "the script"  # For a kata with no functions, it stands for what an answer must have.
BORROWING = (ast.ImportFrom, ast.Assign, ast.AnnAssign, ast.Expr)  # The last is for `%run`.


def borrowed_functions(
    pieces: Iterable[Piece], modules: Iterable[str], functions: Collection[str]
) -> set[str]:
    """Those functions that the code may come by without writing them: it imports them, or assigns
    them. `modules` are the texts of the student's modules that it imports."""
    nodes = (node for node in top_level(pieces) if isinstance(node, BORROWING))
    found = {name for node in nodes for name in names_bound(node)}
    if "*" in found:
        found.update(re.findall(r"(?m)^(?:def |class )?(\w+)", "\n".join(modules)))
    return found.intersection(functions)


def made_functions(program: Program, kata: Kata) -> set[str]:
    """The kata's functions that it may make in a way which shows in no other file: by `score =
    make()`, by `import points as score`, from a file that its own cells write, or by importing
    them and then changing a table."""
    written = "\n".join(program.written.values())
    borrowed = borrowed_functions(program.pieces, [written], kata.functions)
    found = {name for name in borrowed if defines(written, [name])}
    imported: set[str] = set()
    for node in top_level(program.pieces):
        if isinstance(node, ast.ImportFrom):
            found.update(alias.asname for alias in node.names if alias.asname)
            imported.update(alias.name for alias in node.names)
        elif isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Subscript):
            found.update(kata.functions if "*" in imported else imported)
        elif not isinstance(getattr(node, "value", None), ast.Constant):
            found.update(names_assigned(node))
    return found.intersection(kata.functions)


def answers_written(pieces: Collection[Piece], kata: Kata) -> set[str]:
    """The kata's functions that the code writes, and SCRIPT if the kata runs one and this is one:
    its top level does more than define things."""
    found = written_functions(pieces, kata.functions)
    if any(not stage.functions for stage in kata.stages) and (found or not kata.functions):
        statements = (node for node in top_level(pieces) if not isinstance(node, DEFINITIONS))
        if any(isinstance(part, ast.Call) for node in statements for part in ast.walk(node)):
            found.add(SCRIPT)
    return found


def has_own_work(pieces: Iterable[Piece], kata: Kata) -> bool:
    """Whether the code has a function with a body that is neither a test nor given by the stub."""
    given = words(kata.stub).difference(kata.functions)
    nodes = (node for piece in pieces for node in ast.walk(piece.tree))
    functions = (node for node in nodes if isinstance(node, ast.FunctionDef) and not is_blank(node))
    return any(node.name not in given and not node.name.startswith("test") for node in functions)


def is_stub(pieces: Collection[Piece], kata: Kata) -> bool:
    defined = set(map(function_defined, top_level(pieces)))
    return not defined.isdisjoint(kata.functions) and not has_own_work(pieces, kata)


def words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text))


def signatures(nodes: Iterable[ast.stmt]) -> set[tuple[str, object]]:
    """Each function's name with how many arguments it needs, and with what they are called."""
    found: set[tuple[str, object]] = set()
    for node in nodes:
        if isinstance(node, ast.FunctionDef):
            parameters = tuple(each.arg for each in node.args.args)
            found.add((node.name, len(parameters) - len(node.args.defaults)))
            found.add((node.name, parameters))
    return found


@cache
def other_katas(kata: Kata) -> list[Kata]:
    return [Kata(kata.root, name) for name in Kit(kata.root).names() if name != kata.name]


def answers_another(pieces: Collection[Piece], kata: Kata) -> Kata | None:
    """The kata that this code answers instead: it has a function with the name and the arguments
    of that kata's, and nothing of this one's."""
    stub, found = parse(kata.stub).body, signatures(top_level(pieces))
    borrowed = borrowed_functions(pieces, [], kata.functions) - {name for name, _ in found}
    if borrowed or found & signatures(stub) or not kata.functions:
        return None
    classes = {node.name for node in stub if isinstance(node, ast.ClassDef)}
    if any(classes & words(piece.text) for piece in pieces):
        return None
    fits = (other for other in other_katas(kata) if found & signatures(parse(other.stub).body))
    return next(fits, None)
