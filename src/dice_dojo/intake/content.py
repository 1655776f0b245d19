"""Tell from a source's content whether it is an answer, and to which kata."""

import ast
import re
from collections.abc import Iterable
from functools import cache

from dice_dojo.feedback.advice import on_message
from dice_dojo.kit.kata import Kata
from dice_dojo.sandbox.program import PARSE_ERRORS, Piece, Program, parse


def defines(text: str, names: tuple[str, ...]) -> bool:
    """Whether the text, which need not parse, defines one of the names."""
    either = "|".join(map(re.escape, names))
    pattern = rf"^[ \t\xa0]*(?:def|class)\s+(?:{either})\b|^(?:{either})\s*=\s*lambda\b"
    return bool(names and re.search(pattern, text, re.MULTILINE))


def syntax_problem(label: str, error: Exception) -> str:
    if isinstance(error, SyntaxError) and error.lineno:
        quote = (error.text or "").strip()[:80]
        said = error.msg.partition(". ")[0] + f", in `{quote}`" * bool(quote)
        fix = on_message(error.msg) or error.msg.partition(". ")[2] or "Correct that line."
        return f"{label}, line {error.lineno}: {said}. {fix}"
    return f"{label}: Python cannot read it as code. Save it as plain text."


def is_blank(node: ast.AST) -> bool:
    """Whether a definition holds only docstrings and placeholders."""
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return all(map(is_blank, node.body))
    if isinstance(node, ast.Raise):
        return "NotImplementedError" in ast.dump(node)
    return isinstance(node, ast.Pass) or is_docstring(node)


def is_docstring(node: ast.AST) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def definitions(pieces: Iterable[Piece], kata: Kata) -> list[tuple[str, str, bool]]:
    """Each definition of one of the kata's functions: its name, its piece, and if it is blank."""
    found = []
    for piece in pieces:
        if not defines(piece.text, kata.functions):
            continue
        nodes: list[ast.AST] = list(reversed(parse(piece.text).body))
        while nodes:
            node = nodes.pop()
            if isinstance(node, ast.FunctionDef | ast.ClassDef):
                found.append((node.name, piece.label, is_blank(node)))
            elif isinstance(node, ast.Assign):
                if isinstance(node.value, ast.Lambda):
                    found.append((ast.unparse(node.targets[0]), piece.label, False))
            elif isinstance(node, ast.stmt | ast.ExceptHandler):
                nodes += reversed(list(ast.iter_child_nodes(node)))
    return [row for row in found if row[0] in kata.functions]


def written_functions(pieces: Iterable[Piece], kata: Kata) -> set[str]:
    return {name for name, _, blank in definitions(pieces, kata) if not blank}


def hidden_by_stub(pieces: Iterable[Piece], kata: Kata) -> list[str]:
    """Remarks on work that an empty definition further down replaces."""
    rows = definitions(pieces, kata)
    last = {name: (label, blank) for name, label, blank in rows}
    return [
        f"{name} is written in {label}, but {last[name][0]} defines it again, empty. "
        "The last definition counts: delete the empty one."
        for name, label, blank in rows
        if not blank and last[name][1]
    ]


def has_own_work(program: Program, kata: Kata) -> bool:
    """Whether it has a function with a body that is neither a test nor given by the stub."""
    given = words(kata.stub)
    nodes = (node for piece in program.pieces for node in ast.walk(parse(piece.text)))
    functions = (node for node in nodes if isinstance(node, ast.FunctionDef))
    return any(
        not is_blank(node)
        and not node.name.startswith("test")
        and (node.name in kata.functions or node.name not in given)
        for node in functions
    )


def essence(program: Program) -> list[str]:
    """The code without its comments and layout: equal for two copies of one answer."""
    nodes = (node for piece in program.pieces for node in parse(piece.text).body)
    return [ast.dump(node) for node in nodes if not is_docstring(node)]


def words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text))


@cache
def vocabulary(kata: Kata) -> frozenset[str]:
    """The names in a kata's stub: its functions, their parameters, its classes and constants."""
    names = set()
    for top in ast.parse(kata.stub).body:
        if isinstance(top, ast.FunctionDef):
            names |= {top.name, *(argument.arg for argument in top.args.args)}
        elif isinstance(top, ast.ClassDef):
            targets = (n for line in top.body if isinstance(line, ast.Assign) for n in line.targets)
            names |= {top.name, *map(ast.unparse, targets)}
    return frozenset(names)


def signatures(text: str) -> set[tuple[str, int]]:
    """Each function's name, and how many arguments it needs."""
    try:
        functions = [node for node in parse(text).body if isinstance(node, ast.FunctionDef)]
    except PARSE_ERRORS:
        return set()
    return {(f.name, len(f.args.args) - len(f.args.defaults)) for f in functions}


def fits_only(text: str, kata: Kata, other: Kata) -> bool:
    """Whether its functions take this kata's arguments, and none takes the other's."""
    found = signatures(text)
    return bool(found & signatures(kata.stub)) and not found & signatures(other.stub)


def other_kata(text: str, path: Iterable[str], kata: Kata, katas: list[Kata]) -> Kata | None:
    """The kata that this source answers instead, if it plainly does. Two katas may both have a
    function of one name, so that name alone does not tell."""
    found = words(text) | {part.partition(".")[0].lower() for part in path}
    for other in katas:
        ours = len((vocabulary(kata) - vocabulary(other)) & found) + 2 * (kata.name in found)
        theirs = len((vocabulary(other) - vocabulary(kata)) & found) + 2 * (other.name in found)
        if theirs >= 2 and theirs > 2 * ours and not fits_only(text, kata, other):
            return other
    return None
