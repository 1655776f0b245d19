"""Why an instructor should look at a mark before trusting it.

An ordinary bug is no reason. A reason is that the code may do better on the student's own machine.
"""

import ast
import builtins

from dice_dojo.feedback import missing, wording
from dice_dojo.feedback.dependence import Dependence
from dice_dojo.feedback.folder_doubts import foreign_paths, is_inert, unseen_changes
from dice_dojo.feedback.remarks import on_missing_module, on_skip
from dice_dojo.feedback.timed_code import timed_changes
from dice_dojo.judge.failure import Finding
from dice_dojo.judge.verdict import StageVerdict, Verdict
from dice_dojo.kit.kata import Kata
from dice_dojo.sandbox.names import names_set

# A call that raises one of these here may work elsewhere.
SURROUNDINGS = {"ImportError", "MemoryError", "NotRunError", "OSError", "UnicodeError"}
MOST_LINES = 2


def doubts(kata: Kata, verdict: Verdict) -> list[str]:
    failed = [each for each in verdict.stages if not each.passed]
    guesses = [*lines_run_past_an_error(kata, verdict), *unseen_changes(kata, verdict.program)]
    guesses += timed_changes(kata, verdict.program)
    if not failed:
        return guesses[:MOST_LINES]
    found = [on_small_share(each) for each in verdict.stages]
    found += [
        doubt(kata, verdict, each.stage.title, finding)
        for each in failed
        for finding in each.findings.values()
    ]
    found += verdict.program.doubts
    found += [
        f"The code has both {family} and a constant for each member, with other values. "
        "It may have been given the wrong ones."
        for family in verdict.twins
    ]
    functions = {name for each in failed for name in each.stage.functions}
    lines = [*lines_not_run(verdict, functions), *guesses]
    lines = lines or foreign_paths(verdict.program, functions)
    found += lines[:MOST_LINES]
    return [each for each in found if each]


def on_small_share(tried: StageVerdict) -> str:
    """A slip of the stage's own can hide among the excused inputs, the more easily the more."""
    share = tried.share
    if not tried.passed or share is None or 2 * share.judged >= share.total:
        return ""
    return (
        f"{tried.stage.title} passed on only {share.judged:,} of its {share.total:,} inputs. "
        "An earlier failure excused the rest."
    )


def doubt(kata: Kata, verdict: Verdict, title: str, finding: Finding) -> str:
    failure = finding.failure
    if failure.kind == "missing" and missing.cause(kata, verdict, finding):
        return f"{failure.detail} is missing or misnamed."
    if failure.kind == "stopped":
        return f"{title} {wording.broken_limit(failure)}"
    if SURROUNDINGS.intersection(failure.error_kinds):
        sentence = f"{title} raised {wording.exception(failure)}".rstrip(".") + "."
        return sentence + on_missing_module(failure.actual)
    return ""


def lines_not_run(verdict: Verdict, functions: set[str]) -> list[str]:
    """The top-level lines that these functions depend on, and that did not run here."""
    program = verdict.program
    lines = [
        (statement.node, on_skip(program, statement, skip))
        for statement, skip in verdict.skipped
        if skip.why not in ("annotation", "replaced")
    ]
    for each in program.statements():
        if is_main_block(each.node) and not program.is_notebook:
            place = f"{each.label}, line {each.line}"
            lines.append(
                (each.node, f"{place}: the answer uses this main block, which is not run.")
            )
    if not lines:
        return []
    dependence = Dependence(program, functions)
    return [sentence for node, sentence in lines if dependence.matters(node)]


def lines_run_past_an_error(kata: Kata, verdict: Verdict) -> list[str]:
    """The lines that changed the answer of earlier cells after their own cell had failed.

    The error may be ours alone. If it was not, Jupyter never ran them.
    """
    program = verdict.program
    if not program.is_notebook or not verdict.skipped:
        return []
    skips = {(each.label, each.line): skip for each, skip in verdict.skipped}
    dependence = Dependence(program, kata.functions)
    found, earlier = [], set(vars(builtins))
    for piece in program.pieces:
        has_failed = False
        for node in piece.tree.body:
            skip = skips.get((piece.label, node.lineno))
            if skip and skip.why != "annotation":
                has_failed = True
            elif has_failed and not is_inert(node) and dependence.changed_by(node) & earlier:
                place = f"{piece.label}, line {node.lineno}"
                found.append(f"{place} changes the answer, and was run after an error in its cell.")
        earlier.update(*map(names_set, piece.tree.body))
    return found


def is_main_block(node: ast.stmt) -> bool:
    return isinstance(node, ast.If) and "__main__" in ast.unparse(node.test)
