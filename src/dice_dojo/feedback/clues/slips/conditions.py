"""Slips in comparisons and operators."""

import ast
from collections.abc import Iterator

from dice_dojo.feedback.clues.slips.slip import Proof, Slip, fix
from dice_dojo.feedback.clues.source import (
    Placed,
    Source,
    called_name,
    start,
    variables_of,
)
from dice_dojo.text import shorten

TESTS = (ast.If, ast.While, ast.IfExp)
LITERALS: dict[type, str] = {
    ast.List: "list",
    ast.ListComp: "list",
    ast.Tuple: "tuple",
    ast.Set: "set",
}
MAKERS = {"sorted": "list", "list": "list", "tuple": "tuple", "set": "set", "range": "range"}


def bare_alternative(source: Source, node: Placed) -> Iterator[Slip]:
    """`x == 1 or 5`, and `2 and 3 in counts`."""
    if not isinstance(node, ast.BoolOp):
        return
    comparisons = [each for each in node.values if isinstance(each, ast.Compare)]
    bare = [
        each for each in node.values if isinstance(each, ast.Constant | ast.Name | ast.Attribute)
    ]
    if not comparisons or not bare or len(comparisons[0].ops) > 1:
        return
    compared, word = comparisons[0], " or " if isinstance(node.op, ast.Or) else " and "
    read, meant = [], []
    for each in node.values:
        text = source.quote(each)
        read.append(f"({text})" if isinstance(each, ast.Compare | ast.BoolOp) else text)
        if each in bare and start(each) > start(compared):
            text = ast.unparse(ast.Compare(compared.left, compared.ops, [each]))
        elif each in bare:
            text = ast.unparse(ast.Compare(each, compared.ops, compared.comparators))
        meant.append(text)
    lone = source.quote(bare[0])
    text = f"Python reads this as `{shorten(word.join(read), 70)}`, and "
    if isinstance(bare[0], ast.Constant):
        text += f"{lone} always counts as {str(bool(bare[0].value)).lower()}."
    else:
        text += f"`{lone}` is not compared with anything."
    is_constant = isinstance(bare[0], ast.Constant) or lone.rpartition(".")[2].isupper()
    is_sure = is_constant and is_a_test(source, node)
    proof = Proof.CHANGES_THE_ANSWER if is_sure else Proof.CORRECTS_A_SAMPLE
    gist = "writes a test such as `x == 1 or 5`"
    yield Slip(node.lineno, text, gist, fix(source, node, word.join(meant)), proof)


def bracketed_alternative(source: Source, node: Placed) -> Iterator[Slip]:
    """`x == (1 or 5)`, and `(2 and 3) in counts`."""
    if not isinstance(node, ast.Compare) or len(node.ops) > 1:
        return
    left, right = node.left, node.comparators[0]
    for side in (left, right):
        if isinstance(side, ast.BoolOp):
            pairs = [(each, right) if side is left else (left, each) for each in side.values]
            tests: list[ast.expr] = [ast.Compare(one, node.ops, [other]) for one, other in pairs]
            meant = f"({ast.unparse(ast.BoolOp(side.op, tests))})"
            text = f"Python first works out `{source.quote(side)}`, which gives only one of them."
            gist = "writes a test such as `x == (1 or 5)`"
            yield Slip(node.lineno, text, gist, fix(source, node, meant), Proof.CORRECTS_THE_CALL)


def is_a_test(source: Source, node: ast.AST) -> bool:
    parent = source.parents[node]
    if isinstance(parent, ast.BoolOp | ast.UnaryOp):
        return is_a_test(source, parent)
    return isinstance(parent, TESTS) and node is parent.test


def is_for_equals(source: Source, node: Placed) -> Iterator[Slip]:
    if isinstance(node, ast.Compare) and isinstance(node.ops[0], ast.Is | ast.IsNot):
        old, new = ("is", "==") if isinstance(node.ops[0], ast.Is) else ("is not", "!=")
        text = "`is` asks whether two things are one and the same, not whether they are equal."
        meant = tuple(source.between(node.left, node.comparators[0], old, new, "a slip"))
        yield Slip(node.lineno, text, "writes `is` for `==`", meant, Proof.CORRECTS_THE_CALL)


def bit_operator(source: Source, node: Placed) -> Iterator[Slip]:
    if not isinstance(node, ast.BinOp):
        return
    if isinstance(node.op, ast.BitXor):
        old, new, text = "^", "**", "In Python, `^` is not a power: it works on a number's bits."
    elif isinstance(node.op, ast.BitAnd | ast.BitOr) and isinstance(
        source.parents[node], ast.Compare
    ):
        old, new = ("&", "and") if isinstance(node.op, ast.BitAnd) else ("|", "or")
        text = f"`{old}` is not `{new}`: Python first works out `{source.quote(node)}`, on bits."
    else:
        return
    meant = tuple(source.between(node.left, node.right, old, new, "a slip"))
    yield Slip(node.lineno, text, f"writes `{old}` for `{new}`", meant, Proof.CORRECTS_A_SAMPLE)


def function_not_called(source: Source, node: Placed) -> Iterator[Slip]:
    """A function is always true, and never equal to a number."""
    if isinstance(node, ast.Compare):
        parts = [node.left, *node.comparators]
    elif isinstance(node, ast.Name) and is_a_test(source, node):
        parts = [node]
    else:
        return
    defined = {each.name for each in source.tree.body if isinstance(each, ast.FunctionDef)}
    if function := source.function_around(node):
        defined -= set(variables_of(function))
    bare = [each.id for each in parts if isinstance(each, ast.Name) and each.id in defined]
    constants = [each for each in parts if isinstance(each, ast.Constant)]
    if bare and len(bare) + len(constants) == len(parts):
        text = f"`{bare[0]}` is a function. Without `(...)` after its name it is never called."
        opposite = fix(source, node, f"(not {source.quote(node)})")
        yield Slip(
            node.lineno, text, "names a function without calling it", opposite, is_tidy=False
        )


def unlike_containers(source: Source, node: Placed) -> Iterator[Slip]:
    if not isinstance(node, ast.Compare) or not isinstance(node.ops[0], ast.Eq | ast.NotEq):
        return
    left, right = container_of(node.left), container_of(node.comparators[0])
    if left and right and left != right:
        text = f"A {left} is never equal to a {right}, even with the same items."
        meant = fix(source, node.comparators[0], f"{left}({source.quote(node.comparators[0])})")
        gist = "compares two kinds of collection"
        yield Slip(node.lineno, text, gist, meant, Proof.CORRECTS_THE_CALL)


def container_of(node: ast.expr) -> str:
    return LITERALS.get(type(node)) or MAKERS.get(called_name(node), "")
