"""What a source's content tells: which of the kata's functions it writes, and what it imports."""

import ast
import re
from collections.abc import Collection, Iterable, Iterator
from functools import cache

from dice_dojo.kit.kata import Kata
from dice_dojo.kit.kit import Kit
from dice_dojo.sandbox.compiling import parse
from dice_dojo.sandbox.names import statements_in
from dice_dojo.sandbox.program import Piece, Program


def defines(text: str, names: Iterable[str]) -> bool:
    """Whether the text, which need not parse, seems to define one of the names."""
    either = "|".join(map(re.escape, names))
    pattern = rf"^[ \t\xa0]*(?:def|class)\s+(?:{either})\b|^(?:{either})\s*=\s*lambda\b"
    return bool(either and re.search(pattern, text, re.MULTILINE))


def is_docstring(node: ast.AST) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def is_blank(node: ast.AST) -> bool:
    """Whether a definition holds only docstrings and placeholders."""
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return all(map(is_blank, node.body))
    if isinstance(node, ast.Raise):
        return "NotImplementedError" in ast.dump(node)
    return isinstance(node, ast.Pass) or is_docstring(node)


def top_level(pieces: Iterable[Piece]) -> Iterator[ast.stmt]:
    return (node for piece in pieces for node in statements_in(piece.tree.body))


def function_defined(node: ast.stmt) -> str:
    """The name that a statement defines: by `def` or `class`, as a lambda, or as an alias."""
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return node.name
    if isinstance(node, ast.Assign) and isinstance(
        node.value, ast.Lambda | ast.Name | ast.Attribute
    ):
        return ast.unparse(node.targets[0])
    return ""


def written_functions(pieces: Iterable[Piece], kata: Kata) -> set[str]:
    """The kata's functions that the code itself writes. A placeholder is not written."""
    nodes = [node for node in top_level(pieces) if function_defined(node) in kata.functions]
    return {function_defined(node) for node in nodes if not is_blank(node)}


def borrowed_functions(
    pieces: Iterable[Piece], modules: Iterable[str], functions: Collection[str]
) -> set[str]:
    """Those functions that the code may come by without writing them: it imports them, or assigns
    them. `modules` are the texts of the student's modules that it imports."""
    found: set[str] = set()
    takes_everything = False
    for node in top_level(pieces):
        if isinstance(node, ast.ImportFrom):
            found.update(alias.asname or alias.name for alias in node.names)
        found.update(names_assigned(node))
        takes_everything = takes_everything or "*" in found or runs_a_file(node)
    if takes_everything:
        text = "\n".join(modules)
        found.update(re.findall(r"(?m)^(?:def |class )?(\w+)", text))
    return found.intersection(functions)


def names_assigned(node: ast.stmt) -> set[str]:
    if not isinstance(node, ast.Assign | ast.AnnAssign):
        return set()
    targets = node.targets if isinstance(node, ast.Assign) else [node.target]
    return {word for target in targets for word in words(ast.unparse(target))}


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


def magic_in(node: ast.stmt) -> tuple[str, ...]:
    """The name, the line and any cell of a magic, from the call that IPython made of it."""
    match node:
        case ast.Expr(ast.Call(ast.Attribute(attr="run_line_magic" | "run_cell_magic"), given)):
            return tuple(str(each.value) for each in given if isinstance(each, ast.Constant))
    return ()


def runs_a_file(node: ast.stmt) -> bool:
    return magic_in(node)[:1] == ("run",)


def hidden_by_stub(pieces: Iterable[Piece], kata: Kata) -> list[str]:
    """Remarks on work that an empty definition further down replaces."""
    written_in: dict[str, str] = {}
    remarks: dict[str, str] = {}
    for piece in pieces:
        for node in top_level([piece]):
            name = function_defined(node)
            if name in kata.functions and not is_blank(node):
                written_in[name] = piece.label
                remarks.pop(name, None)
            elif name in written_in:
                remarks[name] = (
                    f"{name} is written in {written_in[name]}, but {piece.label} defines it again, "
                    "empty. The last definition counts: delete the empty one."
                )
    return list(remarks.values())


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
    if borrowed or found & signatures(stub):
        return None
    classes = {node.name for node in stub if isinstance(node, ast.ClassDef)}
    if any(classes & words(piece.text) for piece in pieces):
        return None
    fits = (other for other in other_katas(kata) if found & signatures(parse(other.stub).body))
    return next(fits, None)
