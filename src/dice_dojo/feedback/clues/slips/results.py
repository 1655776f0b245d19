"""Slips by which a value is lost."""

import ast
from collections.abc import Iterator

from dice_dojo.feedback.clues.origins import IN_PLACE, on_in_place
from dice_dojo.feedback.clues.slips.slip import Proof, Slip, fix
from dice_dojo.feedback.clues.source import (
    Placed,
    Source,
    block_of,
    called_name,
)

MAKE_A_NEW_VALUE = {"sorted", "reversed", "list", "set", "tuple", "int", "str", "abs", "round"}
MAKE_A_NEW_TEXT = {".strip", ".lower", ".upper", ".replace"}


def reversed_plus_equals(source: Source, node: Placed) -> Iterator[Slip]:
    if not isinstance(node, ast.Assign):
        return
    target, written = source.quote(node.targets[0]), source.quote(node)
    after = written.removeprefix(target).lstrip()
    for sign, proof in (("+", Proof.CHANGES_THE_ANSWER), ("-", Proof.CORRECTS_A_SAMPLE)):
        if after.startswith(f"={sign}"):
            value = after.removeprefix(f"={sign}").strip()
            text = f"Python reads this as `{target} = {sign}{value}`, so the old value is lost."
            meant = fix(source, node, f"{target} {sign}= {value}")
            yield Slip(node.lineno, text, f"writes `={sign}` for `{sign}=`", meant, proof)


def result_thrown_away(source: Source, node: Placed) -> Iterator[Slip]:
    if not isinstance(node, ast.Expr):
        return
    value, written = node.value, source.quote(node)
    text, gist = "This works out a value, but nothing keeps it.", "throws a result away"
    if isinstance(value, ast.Compare) and isinstance(value.ops[0], ast.Eq):
        text, meant = "`==` only compares. It changes nothing.", written.replace("==", "=", 1)
    elif isinstance(value, ast.BinOp):
        meant = f"{source.quote(value.left)} = {written}"
    elif written.startswith("++"):
        text, meant = "Python has no `++`. This changes nothing.", f"{written[2:]} += 1"
    elif isinstance(value, ast.Attribute) and f".{value.attr}" in IN_PLACE:
        text, meant = f"Without round brackets, `{value.attr}` is not called.", f"{written}()"
    elif isinstance(value, ast.Call) and called_name(value) in MAKE_A_NEW_VALUE and value.args:
        meant = f"{source.quote(value.args[0])} = {written}"
        text = f"`{called_name(value)}` makes a new value, and nothing keeps it."
    elif isinstance(value, ast.Call) and called_name(value) in MAKE_A_NEW_TEXT:
        meant = f"{source.quote(value.func).rpartition('.')[0]} = {written}"
    else:
        return
    yield Slip(node.lineno, text, gist, fix(source, node, meant), Proof.CORRECTS_THE_CALL)


def answer_not_returned(source: Source, node: Placed) -> Iterator[Slip]:
    if not isinstance(node, ast.Expr) or called_name(node.value) in IN_PLACE:
        return
    if node is not block_of(source, node)[-1]:
        return  # A `return` here would cut off what follows: it is only a look at a value.
    value = node.value
    text, gist = "This works out the answer, but does not return it.", "throws a result away"
    if isinstance(value, ast.Call) and called_name(value) == "print" and value.args:
        text, gist = "This prints the answer, but does not return it.", "prints its answer"
        value = value.args[-1]
    meant = fix(source, node, f"return {source.quote(value)}")
    yield Slip(node.lineno, text, gist, meant, Proof.CORRECTS_A_SAMPLE)


def none_taken_for_a_list(source: Source, node: Placed) -> Iterator[Slip]:
    """`x = x.sort()`, and its like."""
    if not isinstance(node, ast.Call) or not isinstance(node.func, ast.Attribute):
        return
    method, parent = called_name(node), source.parents[node]
    if method not in IN_PLACE or not isinstance(parent, ast.Assign | ast.Return | ast.Compare):
        return
    owner, written = source.quote(node.func.value), source.quote(node)
    words = on_in_place(method, owner)
    if isinstance(parent, ast.Assign) and source.quote(parent.targets[0]) == owner:
        yield Slip(node.lineno, *words, fix(source, parent, written))
    elif method == ".sort":
        arguments = ", ".join([owner, *map(ast.unparse, node.keywords)])
        yield Slip(node.lineno, *words, fix(source, node, f"sorted({arguments})"))
    else:
        yield Slip(node.lineno, *words, fix(source, node, f"({written} or {owner})"), is_tidy=False)
