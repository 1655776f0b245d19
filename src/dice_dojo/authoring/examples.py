"""Try a kata's public examples, and those worked in its prose, on the reference."""

import ast
import builtins
import symtable
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from dice_dojo.authoring import example_driver
from dice_dojo.authoring.places import Advice, at, in_manifest
from dice_dojo.authoring.trial import Trial
from dice_dojo.feedback.blocks import as_text
from dice_dojo.feedback.wording import describe
from dice_dojo.judge.cases import Driver
from dice_dojo.judge.failure import CheckFailedError
from dice_dojo.judge.submission import Submission
from dice_dojo.kit.examples import Example, NotAnExampleError, parse_example
from dice_dojo.kit.kata import Kata, read
from dice_dojo.kit.worked import claims
from dice_dojo.sandbox.loaded import LoadedProgram
from dice_dojo.sandbox.program import Program
from dice_dojo.text import shorten

INSTEAD = Driver(Path(example_driver.__file__), "instead", [])


def public_examples_hold(trial: Trial) -> Iterator[str]:
    kata = trial.kata
    with closing(loaded_reference(trial)) as reference:
        for stage in kata.stages:
            for example in stage.public_examples:
                if fault := fault_in(example, reference, stage.example_seconds):
                    yield f"{in_manifest(kata, stage, example.text)}: {fault}"


def worked_examples_hold(trial: Trial) -> Iterator[str | Advice]:
    kata = trial.kata
    seconds = max(stage.example_seconds for stage in kata.stages)
    pages = {path: read(path) for path in kata.files() if path.suffix == ".md"}
    pages[kata.manifest_path] = read(kata.manifest_path).replace('\\"', '"')
    with closing(loaded_reference(trial)) as reference:
        for path, prose in pages.items():
            for claim in claims(prose):
                place = at(path, claim.line)
                try:
                    example = parse_example(claim.text)
                except NotAnExampleError:
                    if claim.is_check:
                        yield f"{place}: `{claim.text}` is not one comparison. Correct the check."
                    continue
                if not (claim.is_check or can_be_tried(example, kata)):
                    continue
                if fault := fault_in(example, reference, seconds):
                    yield f"{place}: {fault}" if claim.is_check else Advice(f"{place}: {fault}")


def loaded_reference(trial: Trial) -> LoadedProgram:
    return LoadedProgram(trial.kata, Program.of_reference(trial.kata), trial.marker.runner)


def fault_in(example: Example, reference: LoadedProgram, seconds: float) -> str:
    parts = (example.call, example.relation, example.expected)
    try:
        instead = Submission(reference).call(INSTEAD, *parts, seconds=seconds)
    except CheckFailedError as error:
        return as_text(describe("The example", error.finding.failure))
    return f"the reference {shorten(instead)} in\n    {example.text}" if instead else ""


def can_be_tried(example: Example, kata: Kata) -> bool:
    """Whether it calls on the kata, and has no name that the reader is meant to supply."""
    nodes = [*ast.walk(ast.parse(example.call)), *ast.walk(ast.parse(example.expected))]
    used = {node.id for node in nodes if isinstance(node, ast.Name)}
    defined = symtable.symtable(kata.reference, kata.filename, "exec").get_identifiers()
    return not used.isdisjoint(kata.functions) and used <= {*defined, *dir(builtins)}
