"""Why an instructor should look at a mark before trusting it.

An ordinary bug is no reason. A reason is that the code may do better on the student's own machine.
"""

import ast
import re
from difflib import get_close_matches

from dice_dojo.core.definitions import annotation_names, names_bound
from dice_dojo.core.failures import Failure, Finding
from dice_dojo.core.program import Program, parse
from dice_dojo.feedback import wording
from dice_dojo.feedback.remarks import on_missing_module, on_skip
from dice_dojo.judge.judge import Verdict
from dice_dojo.kit.kata import Kata

# A call that raises one of these here may work elsewhere.
SURROUNDINGS = {"ImportError", "MemoryError", "OSError", "UnicodeError"}
MOST_LINES = 2
READ_THE_KIT = "The code tried to read a solution or a hidden test, and was refused."


def doubts(kata: Kata, verdict: Verdict) -> list[str]:
    found = [READ_THE_KIT] if verdict.read_the_kit else []
    for each in verdict.stages:
        found += [f"{each.stage.title}: {doubt}" for doubt in each.notes.doubts]
    failed = [each for each in verdict.stages if not each.passed]
    if not failed:
        return found
    found += [
        doubt(kata, verdict, each.stage.title, finding)
        for each in failed
        for finding in each.findings.values()
    ]
    found += [*verdict.program.doubts, *on_conflicting_enums(verdict)]
    cells = [piece for piece in verdict.program.pieces if piece.is_cell and piece.tree.body]
    if len(cells) > 1 and any(not each.stage.functions for each in failed):
        found.append(f"All {len(cells)} cells were run as one script, any experiments included.")
    not_run = [skip for skip in verdict.skipped if skip.why != "annotation"]
    found += [on_skip(verdict.program, skip) for skip in not_run[:MOST_LINES]]
    return [each for each in found if each]


def on_conflicting_enums(verdict: Verdict) -> list[str]:
    """The student is told this too."""
    return [
        f"The code has both {family} and a constant for each member, with other values. It is "
        f"given the members of {family}, but would pass more stages with the constants. Keep only "
        "one of the two."
        for family in verdict.conflicting_enums
    ]


def doubt(kata: Kata, verdict: Verdict, title: str, finding: Finding) -> str:
    failure = finding.failure
    if failure.kind == "missing" and why_missing(kata, verdict, finding):
        return f"{failure.detail.partition('.')[0]} is missing or misnamed."
    if failure.breach:
        return f"{title} {wording.broken_limit(failure)}"
    sentence = f"{title} raised {wording.exception(failure)}".rstrip(".") + "."
    if SURROUNDINGS.intersection(failure.error_kinds):
        return sentence + on_missing_module(failure.actual)
    if place := works_elsewhere(verdict.program, failure):
        return f"{sentence} That name is {place}."
    return ""


def works_elsewhere(program: Program, failure: Failure) -> str:
    """Why a name that is not defined here may have been no trouble to the student."""
    quoted = re.search(r"'(\w+)'", failure.detail)
    if failure.actual != "NameError" or not quoted:
        return ""
    for node in (node for piece in program.pieces for node in piece.tree.body):
        is_main_block = isinstance(node, ast.If) and "__main__" in ast.unparse(node.test)
        if is_main_block and not program.is_notebook and quoted[1] in names_bound(node):
            return "set in the main block, which is not run"
        if quoted[1] in annotation_names(node):
            return "used in an annotation, which Python 3.14 does not evaluate"
    return ""


def why_missing(kata: Kata, verdict: Verdict, finding: Finding) -> str:
    """A sentence if the name was lost by accident, and nothing if it is simply not written."""
    name, program = finding.failure.detail, verdict.program
    pieces = {piece.label: piece for piece in program.pieces}
    for skip in verdict.skipped:
        lost = pieces[skip.label].statements_at(skip.line)
        if skip.why == "failed":  # Jupyter does not run the rest of the cell.
            lost += [node for node in pieces[skip.label].tree.body if node.lineno > skip.line]
        if skip.why not in ("annotation", "asked") and any(
            names_bound(node) & {name, "*"} for node in lost
        ):
            return f"Python could not define {name}. {on_skip(program, skip)}"
    if finding.failure.actual:
        return wording.not_defined(finding.failure)
    if "." in name:
        family, _, member = name.partition(".")
        return f"Your code defines neither {name} nor {member}. Keep {family} as the stub has it."
    if other := other_name(kata, program, name, finding.defined):
        return f"Your function is misnamed: it is called {other}, and must be called {name}."
    return ""


def other_name(kata: Kata, program: Program, name: str, defined: tuple[str, ...]) -> str:
    """The program's function that was probably meant to have this name."""
    given = {getattr(node, "name", "") for node in parse(kata.stub).body}
    helpers = called_by_functions(program)
    spellings = {}
    for other in defined:
        is_helper = other in helpers and other.lower() != name
        if other not in given.union(kata.functions) and not is_helper:
            spellings[other.lower()] = other
    close = get_close_matches(name.lower(), spellings, n=1)
    containing = [spelling for spelling in spellings if name in spelling]
    if likely := close or containing:
        return spellings[likely[0]]
    is_only_function = len(spellings) == len(defined) == 1
    return defined[0] if is_only_function else ""


def called_by_functions(program: Program) -> set[str]:
    nodes = (node for piece in program.pieces for node in ast.walk(piece.tree))
    functions = [node for node in nodes if isinstance(node, ast.FunctionDef)]
    calls = (node for each in functions for node in ast.walk(each) if isinstance(node, ast.Call))
    return {call.func.id for call in calls if isinstance(call.func, ast.Name)}
