"""Small edits to one line: those that undo a beginner's usual slips, or make one."""

import ast
from collections.abc import Container, Sequence

from dice_dojo.feedback.clues.edits import operators, statements, values
from dice_dojo.feedback.clues.source import Edit, Placed, Source, source_of

KINDS = (
    operators.other_operators,
    values.other_constants,
    values.one_off,
    operators.negations,
    values.other_calls,
    statements.indentations,
    statements.other_statements,
    operators.other_operands,
    values.other_names,
    values.positions_and_items,
    values.variables_for_constants,
    values.conversions,
)


def one_line_edits(
    text: str, lines: Container[int] | None = None, constants: Sequence[str] = ()
) -> list[Edit]:
    """The edits to these lines, or to all in functions, smallest first. A few may not compile.

    `constants` are texts, such as "50" or "Category.YACHT", to try in place of each one.
    """
    source = source_of(text)
    given: list[Edit] = []
    found: list[Edit] = []
    for node in source.nodes:
        if (lines is None or node.lineno in lines) and is_run_by_a_call(source, node):
            given += values.given_values(source, node, constants)
            for kind in KINDS:
                found += kind(source, node)
    distinct: dict[tuple[int, str], Edit] = {}
    for edit in sorted(given + found, key=lambda edit: edit.size):
        if edit.text != source.lines[edit.line - 1]:
            distinct.setdefault((edit.line, edit.text), edit)
    return list(distinct.values())


def is_run_by_a_call(source: Source, node: Placed) -> bool:
    """Whether it is in a function's body. Annotations and the parts of an f-string are left out."""
    inner: ast.AST = node
    for outer in source.around(node):
        if isinstance(outer, ast.JoinedStr):
            return False
        if isinstance(outer, ast.AnnAssign) and inner is outer.annotation:
            return False
        if isinstance(outer, ast.FunctionDef):
            return inner in outer.body
        if isinstance(outer, ast.Lambda):
            return inner is outer.body
        inner = outer
    return False
