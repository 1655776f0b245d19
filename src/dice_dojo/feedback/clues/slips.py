"""Beginners' slips that can be seen in the code, each with the edit that would undo it."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from enum import Enum, auto
from functools import lru_cache

from pyflakes import checker, messages

from dice_dojo.feedback.clues.block_edits import above_the_loop, below_the_loop
from dice_dojo.feedback.clues.none_values import IN_PLACE, on_in_place
from dice_dojo.feedback.clues.source import (
    Edit,
    Node,
    Source,
    block_of,
    called_name,
    end,
    start,
    variables_of,
)
from dice_dojo.text import shorten


class Proof(Enum):
    """What the fix must do before a slip is shown. Code that is never meant needs the least."""

    CHANGES_AN_ANSWER = auto()
    CORRECTS_THE_CALL = auto()
    CORRECTS_A_SAMPLE = auto()


@dataclass(frozen=True)
class Slip:
    line: int
    text: str
    gist: str
    fix: tuple[Edit, ...]
    proof: Proof = Proof.CHANGES_AN_ANSWER
    is_natural: bool = True  # The fix is what a person would write, so it may become a repair.


COMMON = "a common Python mistake"


def fix(source: Source, node: Node, text: str) -> tuple[Edit, ...]:
    return tuple(source.replacing(node, text, COMMON))


TESTS = (ast.If, ast.While, ast.IfExp)
LITERALS: dict[type, str] = {
    ast.List: "list",
    ast.ListComp: "list",
    ast.Tuple: "tuple",
    ast.Set: "set",
}
MAKERS = {"sorted": "list", "list": "list", "tuple": "tuple", "set": "set", "range": "range"}


def bare_alternative(source: Source, node: Node) -> Iterator[Slip]:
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
    proof = Proof.CHANGES_AN_ANSWER if is_sure else Proof.CORRECTS_A_SAMPLE
    gist = "writes a test such as `x == 1 or 5`"
    yield Slip(node.lineno, text, gist, fix(source, node, word.join(meant)), proof)


def bracketed_alternative(source: Source, node: Node) -> Iterator[Slip]:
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


def comma_in_a_number(source: Source, node: Node) -> Iterator[Slip]:
    """`1,500`, as the rules of a game write it."""
    if not isinstance(node, ast.Constant) or type(node.value) is not int:
        return
    line, (_, column) = source.lines[node.lineno - 1].encode(), start(node)
    if found := re.match(rb"[1-9]\d{0,2},\d{3}\b", line[column:]):
        written = found[0].decode()
        number = written.replace(",", "")
        text = f"Python reads `{written}` as two numbers. Write {number}, without the comma."
        new = source.with_text(start(node), (node.lineno, column + len(written)), number)
        meant = (Edit(node.lineno, new, COMMON),)
        yield Slip(node.lineno, text, "writes a comma in a number", meant, Proof.CORRECTS_THE_CALL)


def is_a_test(source: Source, node: ast.AST) -> bool:
    parent = source.parents[node]
    if isinstance(parent, ast.BoolOp | ast.UnaryOp):
        return is_a_test(source, parent)
    return isinstance(parent, TESTS) and node is parent.test


def is_for_equals(source: Source, node: Node) -> Iterator[Slip]:
    if isinstance(node, ast.Compare) and isinstance(node.ops[0], ast.Is | ast.IsNot):
        old, new = ("is", "==") if isinstance(node.ops[0], ast.Is) else ("is not", "!=")
        text = "`is` asks whether two things are one and the same, not whether they are equal."
        meant = tuple(source.between(node.left, node.comparators[0], old, new, COMMON))
        yield Slip(node.lineno, text, "writes `is` for `==`", meant, Proof.CORRECTS_THE_CALL)


def bit_operator(source: Source, node: Node) -> Iterator[Slip]:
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
    meant = tuple(source.between(node.left, node.right, old, new, COMMON))
    yield Slip(node.lineno, text, f"writes `{old}` for `{new}`", meant, Proof.CORRECTS_A_SAMPLE)


def function_not_called(source: Source, node: Node) -> Iterator[Slip]:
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
            node.lineno, text, "names a function without calling it", opposite, is_natural=False
        )


def unlike_containers(source: Source, node: Node) -> Iterator[Slip]:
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


def code_never_reached(source: Source, node: Node) -> Iterator[Slip]:
    if isinstance(node, ast.Raise | ast.Return) and node is not block_of(source, node)[-1]:
        word = "raise" if isinstance(node, ast.Raise) else "return"
        text = f"This `{word}` ends the call, so your code below it never runs."
        proof = Proof.CHANGES_AN_ANSWER if word == "raise" else Proof.CORRECTS_A_SAMPLE
        gist = f"has code below a `{word}`"
        yield Slip(node.lineno, text, gist, fix(source, node, "pass"), proof)


def loop_of_one_round(source: Source, node: Node) -> Iterator[Slip]:
    loop = next((each for each in source.around(node) if isinstance(each, ast.For)), None)
    if not isinstance(node, ast.Return) or loop is None or not always_returns(loop.body):
        return
    if any(isinstance(each, ast.Continue) for each in ast.walk(loop)):
        return
    text = "This loop always returns on its first item, so it never sees the others."
    if node is loop.body[-1] and len(loop.body) > 1:
        meant = tuple(source.moving(node, loop))
    else:
        meant = tuple(below_the_loop(source, node, loop))
    yield Slip(node.lineno, text, "returns on a loop's first item", meant, Proof.CORRECTS_THE_CALL)


def always_returns(block: list[ast.stmt]) -> bool:
    return any(
        isinstance(node, ast.Return)
        or (isinstance(node, ast.If) and always_returns(node.body) and always_returns(node.orelse))
        for node in block
    )


def changed_while_looped_over(source: Source, node: Node) -> Iterator[Slip]:
    if not isinstance(node, ast.Call) or called_name(node) not in (".remove", ".pop"):
        return
    name = source.quote(node.func).rpartition(".")[0]
    for loop in source.around(node):
        if isinstance(loop, ast.For) and source.quote(loop.iter) == name:
            text = f"This loop's body takes items out of `{name}`, so the loop skips others."
            meant = fix(source, loop.iter, f"list({name})")
            gist = "shortens a list while looping over it"
            yield Slip(loop.lineno, text, gist, meant, Proof.CORRECTS_THE_CALL)


def started_again_each_round(source: Source, node: Node) -> Iterator[Slip]:
    """`total = 0` inside the loop that adds to it."""
    loop = source.parents[node]
    if not isinstance(node, ast.Assign) or not isinstance(loop, ast.For | ast.While):
        return
    if source.quote(node.value) not in ("0", "[]", "()", "{}", "set()", '""', "''"):
        return
    text = f"This is inside the loop, so `{source.quote(node.targets[0])}` starts again each round."
    meant = tuple(above_the_loop(source, node, loop))
    yield Slip(node.lineno, text, "resets a variable inside a loop", meant, Proof.CORRECTS_A_SAMPLE)


def loop_variable_afterwards(source: Source, node: Node) -> Iterator[Slip]:
    """A loop picks out an item, but the code below it uses the loop's own variable."""
    if not isinstance(node, ast.For) or not isinstance(node.target, ast.Name):
        return
    inside, name = list(ast.walk(node)), node.target.id
    picked = [
        each.targets[0]
        for each in inside
        if isinstance(each, ast.Assign) and isinstance(source.parents[each], ast.If)
    ]
    if not picked or any(isinstance(each, ast.Break) for each in inside):
        return
    block = block_of(source, node)
    for statement in block[block.index(node) + 1 :]:
        if name in variables_of(statement):
            return  # It gets a new value.
        for use in ast.walk(statement):
            if isinstance(use, ast.Name) and use.id == name:
                text = f"The loop on line {node.lineno} is over, so `{name}` is its last item."
                meant = fix(source, use, source.quote(picked[0]))
                yield Slip(use.lineno, text, "uses a loop's variable after the loop", meant)
                return


def swap_that_loses_a_value(source: Source, node: Node) -> Iterator[Slip]:
    """`a = b`, and then `b = a`."""
    if not isinstance(node, ast.Assign) or node is block_of(source, node)[-1]:
        return
    block = block_of(source, node)
    following = block[block.index(node) + 1]
    one, other = ast.unparse(node.targets[0]), ast.unparse(node.value)
    if ast.unparse(following) == f"{other} = {one}":
        text = f"The old value of `{one}` is lost here, so the next line cannot swap the two."
        swap = f"{source.indent_of(node)}{one}, {other} = {other}, {one}"
        meant = Edit(node.lineno, swap, COMMON, span=(node.lineno, end(following)[0]))
        yield Slip(node.lineno, text, "loses a value in a swap", (meant,))


MAKE_A_NEW_VALUE = {"sorted", "reversed", "list", "set", "tuple", "int", "str", "abs", "round"}
MAKE_A_NEW_TEXT = {".strip", ".lower", ".upper", ".replace"}


def reversed_plus_equals(source: Source, node: Node) -> Iterator[Slip]:
    if not isinstance(node, ast.Assign):
        return
    target, written = source.quote(node.targets[0]), source.quote(node)
    after = written.removeprefix(target).lstrip()
    for sign, proof in (("+", Proof.CHANGES_AN_ANSWER), ("-", Proof.CORRECTS_A_SAMPLE)):
        if after.startswith(f"={sign}"):
            value = after.removeprefix(f"={sign}").strip()
            text = f"Python reads this as `{target} = {sign}{value}`, so the old value is lost."
            meant = fix(source, node, f"{target} {sign}= {value}")
            yield Slip(node.lineno, text, f"writes `={sign}` for `{sign}=`", meant, proof)


def result_thrown_away(source: Source, node: Node) -> Iterator[Slip]:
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


def answer_not_returned(source: Source, node: Node) -> Iterator[Slip]:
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


def none_taken_for_a_list(source: Source, node: Node) -> Iterator[Slip]:
    """`x = x.sort()`, and its like."""
    if not isinstance(node, ast.Call) or not isinstance(node.func, ast.Attribute):
        return
    method, parent = called_name(node), source.parents[node]
    is_used = isinstance(parent, ast.Assign | ast.Return | ast.Compare | ast.Call)
    if method not in IN_PLACE or not is_used:
        return
    owner, written = source.quote(node.func.value), source.quote(node)
    words = on_in_place(method, owner)
    if isinstance(parent, ast.Assign) and source.quote(parent.targets[0]) == owner:
        yield Slip(node.lineno, *words, fix(source, parent, written))
    elif method == ".sort":
        arguments = ", ".join([owner, *map(ast.unparse, node.keywords)])
        yield Slip(node.lineno, *words, fix(source, node, f"sorted({arguments})"))
    else:
        yield Slip(
            node.lineno, *words, fix(source, node, f"({written} or {owner})"), is_natural=False
        )


@lru_cache(maxsize=8)
def found_in(source: Source, kind: type[messages.Message]) -> list[messages.Message]:
    tree = ast.parse(source.text)  # pyflakes writes on its tree, and ours is shared.
    return [each for each in checker.Checker(tree).messages if isinstance(each, kind)]


def misspelt_variables(source: Source) -> Iterator[Slip]:
    unused = {(each.lineno, each.col) for each in found_in(source, messages.UnusedVariable)}
    for node in source.nodes:
        if isinstance(node, ast.Name) and (node.lineno, node.col_offset) in unused:
            function = source.function_around(node)
            others = set(variables_of(function) if function else []) - {node.id}
            for name in get_close_matches(node.id, sorted(others), n=1):
                text = f"Nothing ever reads `{node.id}`. Did you mean `{name}`?"
                meant = fix(source, node, name)
                yield Slip(
                    node.lineno, text, "misspells a variable", meant, Proof.CORRECTS_A_SAMPLE
                )


SLIP_FINDERS = (
    bare_alternative,
    bit_operator,
    bracketed_alternative,
    comma_in_a_number,
    function_not_called,
    is_for_equals,
    unlike_containers,
    changed_while_looped_over,
    code_never_reached,
    loop_of_one_round,
    started_again_each_round,
    loop_variable_afterwards,
    swap_that_loses_a_value,
    answer_not_returned,
    none_taken_for_a_list,
    result_thrown_away,
    reversed_plus_equals,
)
