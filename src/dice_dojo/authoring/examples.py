"""Try a kata's public examples, and those worked in its prose, on the reference."""

import ast
import builtins
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace

from dice_dojo.authoring.checks import Advice, Trial, at, in_manifest
from dice_dojo.core.definitions import names_bound
from dice_dojo.core.loaded import LoadedProgram
from dice_dojo.core.submission import Submission, run_test
from dice_dojo.export.common import public_stage
from dice_dojo.feedback.blocks import as_text
from dice_dojo.feedback.wording import describe
from dice_dojo.kit.examples import Claim, Example, NotAnExampleError, claims, parse_example
from dice_dojo.kit.kata import Kata, read
from dice_dojo.kit.manifest import Stage
from dice_dojo.selfcheck.stages import example_cases


def examples_hold(trial: Trial) -> Iterator[str | Advice]:
    """They are tried as in a student's self-check."""
    kata = trial.kata
    if trial.on_reference.skipped:
        yield f"{kata.reference_path} does not load, so no example was tried."
        return
    with closing(LoadedProgram(kata, kata.reference_program, trial.marker.runner)) as reference:
        findings = [*public_examples(kata, reference), *worked_examples(kata, reference)]
    yield from findings


def public_examples(kata: Kata, reference: LoadedProgram) -> Iterator[str]:
    for stage in kata.stages:
        for example in stage.public_examples:
            if fault := fault_in(example, reference, kata, stage):
                yield f"{in_manifest(kata, stage, example.text.splitlines()[0])}: {fault}"


def worked_examples(kata: Kata, reference: LoadedProgram) -> Iterator[str | Advice]:
    pages = {path: read(path) for path in kata.files() if path.suffix == ".md"}
    pages[kata.manifest_path] = read(kata.manifest_path).replace('\\"', '"')
    for path, prose in pages.items():
        for claim in claims(prose):
            if fault := fault_in_claim(claim, kata, reference):
                text = f"{at(path, claim.line)}: {fault}"
                yield text if claim.is_check else Advice(text)


def fault_in_claim(claim: Claim, kata: Kata, reference: LoadedProgram) -> str:
    try:
        example = parse_example(claim.text)
    except NotAnExampleError:
        return f"`{claim.text}` is not one comparison. Correct it." if claim.is_check else ""
    if claim.is_check or can_be_tried(example, kata):
        return fault_in(example, reference, kata, max(kata.stages, key=lambda s: s.example_seconds))
    return ""


def fault_in(example: Example, reference: LoadedProgram, kata: Kata, stage: Stage) -> str:
    public = replace(public_stage(stage), functions=[])
    cases = example_cases((example.call, example.relation, example.expected), public)
    cases = replace(cases, files=kata.public_data)
    finding = run_test(lambda submission: submission.check(cases), Submission(reference))
    return as_text(describe("The reference, or this example,", finding.failure)) if finding else ""


def can_be_tried(example: Example, kata: Kata) -> bool:
    """Whether it calls on the kata, and has no name that the reader is meant to supply."""
    nodes = [*ast.walk(ast.parse(example.call)), *ast.walk(ast.parse(example.expected))]
    used = {node.id for node in nodes if isinstance(node, ast.Name)}
    known = set(dir(builtins)).union(*map(names_bound, ast.parse(kata.reference).body))
    return not used.isdisjoint(kata.functions) and used <= known
