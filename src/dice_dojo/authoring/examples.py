"""Try a kata's public examples, and those worked in its prose, on the reference."""

import ast
import builtins
from collections.abc import Iterator

from dice_dojo.authoring.checks import Advice, Trial, at, in_manifest
from dice_dojo.authoring.self_check import loaded
from dice_dojo.export.checker.examples import PublicExample, example_failure
from dice_dojo.export.checker.running import Names
from dice_dojo.kit.examples import Claim, Example, NotAnExampleError, claims, parse_example
from dice_dojo.kit.kata import Kata, read
from dice_dojo.sandbox.program import Program


def examples_hold(trial: Trial) -> Iterator[str | Advice]:
    """They are tried as in a student's self-check."""
    kata = trial.kata
    if trial.on_reference.skipped:
        yield f"{kata.reference_path} does not load, so no example was tried."
        return
    with loaded(Program.of_reference(kata)) as names:
        findings = [*public_examples(kata, names), *worked_examples(kata, names)]
    yield from findings


def public_examples(kata: Kata, names: Names) -> Iterator[str]:
    for stage in kata.stages:
        for example in stage.public_examples:
            if fault := fault_in(example, names, stage.example_seconds):
                yield f"{in_manifest(kata, stage, example.text)}: {fault}"


def worked_examples(kata: Kata, names: Names) -> Iterator[str | Advice]:
    pages = {path: read(path) for path in kata.files() if path.suffix == ".md"}
    pages[kata.manifest_path] = read(kata.manifest_path).replace('\\"', '"')
    for path, prose in pages.items():
        for claim in claims(prose):
            if fault := fault_in_claim(claim, kata, names):
                text = f"{at(path, claim.line)}: {fault}"
                yield text if claim.is_check else Advice(text)


def fault_in_claim(claim: Claim, kata: Kata, names: Names) -> str:
    try:
        example = parse_example(claim.text)
    except NotAnExampleError:
        return f"`{claim.text}` is not one comparison. Correct it." if claim.is_check else ""
    if claim.is_check or can_be_tried(example, kata, names):
        return fault_in(example, names, max(stage.example_seconds for stage in kata.stages))
    return ""


def fault_in(example: Example, names: Names, seconds: float) -> str:
    public = PublicExample(example.call, example.relation, example.expected)
    failure = example_failure(public, "The reference, or this example,", seconds, names)
    return failure.text if failure else ""


def can_be_tried(example: Example, kata: Kata, names: Names) -> bool:
    """Whether it calls on the kata, and has no name that the reader is meant to supply."""
    nodes = [*ast.walk(ast.parse(example.call)), *ast.walk(ast.parse(example.expected))]
    used = {node.id for node in nodes if isinstance(node, ast.Name)}
    return not used.isdisjoint(kata.functions) and used <= {*names, *dir(builtins)}
