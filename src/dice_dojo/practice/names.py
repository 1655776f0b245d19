"""The names in a piece of Python."""

import ast

from dice_dojo.sandbox.compiling import PARSE_ERRORS, parse


def top_level_names(source: str) -> set[str]:
    """What the source defines, assigns or imports. Nothing, if it does not parse."""
    try:
        body = parse(source).body
    except PARSE_ERRORS:
        return set()
    names = set()
    for node in body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            names.add(node.name)
        elif isinstance(node, ast.Import | ast.ImportFrom):
            names |= {alias.asname or alias.name for alias in node.names if alias.name != "*"}
        elif isinstance(node, ast.Assign):
            names |= names_in(ast.Tuple(node.targets))
        elif isinstance(node, ast.AnnAssign):
            names |= names_in(node.target)
    return names


def names_in(tree: ast.AST) -> set[str]:
    return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
