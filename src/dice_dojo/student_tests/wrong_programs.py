"""The programs that a student's tests should reject: known mistakes, or else mutants."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import islice, zip_longest
from typing import TYPE_CHECKING

from dice_dojo.core.definitions import names_bound
from dice_dojo.core.loaded import LoadedProgram
from dice_dojo.core.program import PARSE_ERRORS, Piece, Program, lines_of, parse
from dice_dojo.core.runner import Runner
from dice_dojo.core.submission import Submission, run_test
from dice_dojo.errors import KitError, UnreadableError
from dice_dojo.feedback.clues.edits import one_line_edits
from dice_dojo.feedback.clues.source import Edit, names_in
from dice_dojo.judge.judge import stage_tests
from dice_dojo.kit.kata import Kata, Mistake
from dice_dojo.kit.manifest import Stage

if TYPE_CHECKING:  # pytest is slow to load.
    from dice_dojo.judge.suites import Suites

MOST_MUTANTS, MOST_TRIED = 12, 100  # For each stage.
# It runs after a mistake's own code. A mistake may lack a parameter or a check of its arguments
# that a later stage adds. Any test of those would catch it, without showing the mistake.
OTHER_CALLS_GO_TO_THE_REFERENCE = """
def _with_fallback(wrong, right, is_checked_later):
    import copy, inspect

    if wrong is right or not inspect.isfunction(wrong):
        return wrong
    signature = inspect.signature(wrong)

    def call(*arguments, **keywords):
        try:
            signature.bind(*arguments, **keywords)
        except TypeError:
            return right(*arguments, **keywords)
        if is_checked_later:
            right(*copy.deepcopy(arguments), **copy.deepcopy(keywords))
        return wrong(*arguments, **keywords)

    return call


for _name, _right in vars(__import__("reference")).items():
    if callable(_right) and _name in globals():
        globals()[_name] = _with_fallback(globals()[_name], _right, _name in {checked_later})
"""


@dataclass(frozen=True)
class WrongProgram:
    """`stage` is the id of the stage where it first shows. A mutant has no `summary`, since any
    account of its edit would tell how the reference is written."""

    stage: str
    program: Program
    summary: str = ""


def known_mistakes(kata: Kata, stages: tuple[Stage, ...]) -> list[WrongProgram]:
    """Those that first show in these stages, in the stages' order."""
    return [
        WrongProgram(stage.id, program_of(kata, mistake), mistake.summary)
        for stage in stages
        for mistake in kata.mistakes.values()
        if mistake.stages[0] == stage.id
    ]


def program_of(kata: Kata, mistake: Mistake) -> Program:
    program = kata.mistake_program(mistake)
    later = functions_that_raise(kata.stages) - functions_that_raise(kata.core)
    is_core = not kata.stage(mistake.stages[0]).extension
    fallback = OTHER_CALLS_GO_TO_THE_REFERENCE.format(
        checked_later=sorted(later if is_core else ())
    )
    return replace(program, pieces=(*program.pieces, Piece("fallback", fallback)))


def functions_that_raise(stages: tuple[Stage, ...]) -> set[str]:
    """Those of the stages that have an exception among their public examples."""
    raising = (stage for stage in stages if any(each.raises for each in stage.public_examples))
    return {name for stage in raising for name in stage.functions}


def wrong_programs(kata: Kata, stages: tuple[Stage, ...], runner: Runner) -> list[WrongProgram]:
    """The stages' known mistakes or, without any, mutants that the stages catch."""
    if mistakes := known_mistakes(kata, stages):
        return mistakes
    from dice_dojo.judge.suites import collect

    found: list[WrongProgram] = []
    with collect(kata, stages, runner) as suites:
        for stage in stages:
            taken = [each.program for each in found]
            untaken = (each for each in mutants(kata, stage) if each not in taken)
            tried = islice(untaken, MOST_TRIED)
            caught = (each for each in tried if is_caught(each, stage, suites, runner))
            found += [WrongProgram(stage.id, each) for each in islice(caught, MOST_MUTANTS)]
    return found


def mutants(kata: Kata, stage: Stage) -> Iterator[Program]:
    """The reference with one of the stage's lines edited. The order is always the same."""
    lines = lines_used_by(stage.functions, kata.reference)
    for edit in interleaved(one_line_edits(kata.reference, lines)):
        try:
            yield kata.reference_program.with_text(kata.filename, edit.applied_to(kata.reference))
        except PARSE_ERRORS:
            continue


def lines_used_by(functions: tuple[str, ...], source: str) -> set[int]:
    """Those of the functions, and of each top-level definition that they use in turn."""
    statements: list[ast.stmt] = []
    names = set(functions)
    while new := [s for s in parse(source).body if names_bound(s) & names and s not in statements]:
        statements += new
        names.update(name for statement in new for name in names_in(statement))
    return {line for statement in statements for line in lines_of(statement)}


def interleaved(edits: list[Edit]) -> list[Edit]:
    """Each line's first edit, then each line's second, so that a short run reaches every line."""
    by_line = defaultdict(list)
    for edit in edits:
        by_line[edit.line].append(edit)
    return [edit for turn in zip_longest(*by_line.values()) for edit in turn if edit]


def is_caught(program: Program, stage: Stage, suites: "Suites", runner: Runner) -> bool:
    """By a wrong answer or an exception. Whether it breaks a limit depends on the machine."""
    with closing(LoadedProgram(suites.kata, program, runner)) as loaded:
        try:
            loaded.worker()
            if loaded.skipped:
                return False  # It cannot even be imported.
            for test in stage_tests(suites, stage).values():
                if finding := run_test(test, Submission(loaded)):
                    return finding.failure.kind in ("wrong", "raised", "changed", "asserted")
        except (UnreadableError, KitError):
            return False
    return False
