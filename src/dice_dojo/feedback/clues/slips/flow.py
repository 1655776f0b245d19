"""Slips in loops, and in which lines run."""

import ast
from collections.abc import Iterator

from dice_dojo.feedback.clues.slips.slip import Proof, Slip, fix
from dice_dojo.feedback.clues.source import (
    Edit,
    Placed,
    Source,
    block_of,
    called_name,
    end,
)


def code_never_reached(source: Source, node: Placed) -> Iterator[Slip]:
    if isinstance(node, ast.Raise | ast.Return) and node is not block_of(source, node)[-1]:
        word = "raise" if isinstance(node, ast.Raise) else "return"
        text = f"This `{word}` ends the call, so your code below it never runs."
        proof = Proof.CHANGES_THE_ANSWER if word == "raise" else Proof.CORRECTS_A_SAMPLE
        gist = f"has code below a `{word}`"
        yield Slip(node.lineno, text, gist, fix(source, node, "pass"), proof)


def loop_of_one_round(source: Source, node: Placed) -> Iterator[Slip]:
    loop = next((each for each in source.around(node) if isinstance(each, ast.For)), None)
    if not isinstance(node, ast.Return) or loop is None or not always_returns(loop.body):
        return
    if any(isinstance(each, ast.Continue) for each in ast.walk(loop)):
        return
    text = "Every way through the loop here ends in a `return`, so it never has a second round."
    gist, last_line = "returns in a loop's first round", end(loop)[0]
    goes_on = fix(source, node, "continue")
    if goes_on:
        above = goes_on[0].text if node.lineno == last_line else source.lines[last_line - 1]
        after = Edit(last_line, f"{above}\n{source.indent_of(loop)}{source.quote(node)}", "a slip")
        yield Slip(
            node.lineno, text, gist, (*goes_on, after), Proof.CORRECTS_THE_CALL, is_tidy=False
        )


def always_returns(block: list[ast.stmt]) -> bool:
    return any(
        isinstance(node, ast.Return)
        or (isinstance(node, ast.If) and always_returns(node.body) and always_returns(node.orelse))
        for node in block
    )


def changed_while_looped_over(source: Source, node: Placed) -> Iterator[Slip]:
    if not isinstance(node, ast.Call) or called_name(node) not in (".remove", ".pop"):
        return
    name = source.quote(node.func).rpartition(".")[0]
    for loop in source.around(node):
        if isinstance(loop, ast.For) and source.quote(loop.iter) == name:
            text = f"This loop's body takes items out of `{name}`, so the loop skips others."
            meant = fix(source, loop.iter, f"list({name})")
            gist = "shortens a list while looping over it"
            yield Slip(loop.lineno, text, gist, meant, Proof.CORRECTS_THE_CALL)


def started_again_each_round(source: Source, node: Placed) -> Iterator[Slip]:
    """`total = 0` inside the loop that adds to it."""
    loop = source.parents[node]
    if not isinstance(node, ast.Assign) or not isinstance(loop, ast.For | ast.While):
        return
    if source.quote(node.value) not in ("0", "[]", "()", "{}", "set()", '""', "''"):
        return
    text = f"This is inside the loop, so `{source.quote(node.targets[0])}` starts again each round."
    header = source.lines[loop.lineno - 1]
    before = Edit(loop.lineno, f"{source.indent_of(loop)}{source.quote(node)}\n{header}", "a slip")
    meant, gist = (before, *fix(source, node, "pass")), "starts a variable again in each round"
    yield Slip(node.lineno, text, gist, meant, Proof.CORRECTS_A_SAMPLE, is_tidy=False)
