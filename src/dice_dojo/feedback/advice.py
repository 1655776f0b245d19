"""A word on the slips that do not depend on the kata."""

import ast
import re
from difflib import get_close_matches
from enum import Enum
from typing import Any

from dice_dojo.judge.expected import Raises, show
from dice_dojo.judge.failure import Finding
from dice_dojo.sandbox.program import Program, parse
from dice_dojo.sandbox.values import Opaque, Raised

BY_KIND = {
    "RecursionError": "The calls went too deep. Either no case stops them, or this needs a loop.",
    "MemoryError": "It used more memory than allowed. Look for a list that grows for ever.",
    "EOFError": "The function calls input(). It should use its arguments: nobody is there to type.",
    "SystemExit": "The function ends the whole program. Use return to leave a function.",
}
# Python's words, and ours.
BY_MESSAGE = {
    r"'(filter|map|zip|generator)' (object is not subscriptable|has no len)": (
        "That gives its items one at a time, and is not a list. Put list(...) around it."
    ),
    r"'NoneType' (object is|has no)": (
        "A value here is None. Look for a placeholder, a function without a return, or the "
        "result of .sort() or .append(), which change a list and return None."
    ),
    r"'return' outside function": "Indent it by four spaces, so that it is inside the function.",
    r"expected an indented block": "Indent it by four spaces more than the line with the colon.",
    r"unindent does not|unexpected indent|use of tabs": (
        "Line it up with the lines around it, with four spaces for each level."
    ),
    r"Maybe you meant '=='": "To compare two values, write == in place of =.",
    r"expected ':'": "End that line with a colon.",
    r"invalid (non-printable )?character": "Type that line again: it has a pasted character.",
}


def on_finding(finding: Finding, program: Program) -> str:
    failure, cases, answers = finding.failure, finding.cases, finding.answers
    if failure.kind == "unwritten" or cases is None or answers is None or finding.index is None:
        return ""
    if not failure.steady:
        return (
            "The same call gave something else when it was made again. Look for a variable "
            "that lives on between calls, or for random numbers."
        )
    if failure.kind == "changed":
        return "Work on a copy."
    answer = answers.values[finding.index]
    if isinstance(answer, Raised):
        return on_error(answer, failure.detail, program)
    always_none = len(cases) > 1 and answers.values.count(None) == len(cases)
    return on_answer(answer, cases.expected[finding.index], failure.printed, always_none)


def on_message(message: str) -> str:
    return next((words for pattern, words in BY_MESSAGE.items() if re.search(pattern, message)), "")


def on_error(error: Raised, message: str, program: Program) -> str:
    if advice := BY_KIND.get(error.kinds[0]) or on_message(message):
        return advice
    if error.kinds[0] in ("NameError", "AttributeError") and message:
        name = [message, *re.findall(r"'(\w+)'", message)][-1]
        members = members_in(program)
        if close := get_close_matches(name.upper(), members, n=1, cutoff=0.8):
            return f"Did you mean {members[close[0]]}? Capital letters matter."
    return ""


def members_in(program: Program) -> dict[str, str]:
    """Each constant in a class of the program, and how to write it in full."""
    tops = (node for piece in program.pieces for node in parse(piece.text).body)
    return {
        name: f"{top.name}.{name}"
        for top in tops
        if isinstance(top, ast.ClassDef)
        for line in top.body
        if isinstance(line, ast.Assign) and (name := ast.unparse(line.targets[0])).isupper()
    }


def on_answer(answer: Any, expected: Any, printed: str, always_none: bool) -> str:
    if isinstance(expected, Raises):
        return ""
    if answer is None:
        last = printed.strip().rpartition("\n")[2]
        if last and (always_none or re.search(rf"(?<!\w){re.escape(show(expected))}$", last)):
            return "Your function prints its answer instead of returning it. Use return, not print."
        return "A function returns None when it ends without reaching a return with a value."
    if isinstance(answer, str) and not isinstance(expected, str):
        is_number = answer.removeprefix("-").isdigit()
        if is_number or answer == str(expected) or isinstance(expected, Enum):
            return "That is text. Return the value itself, without quotation marks or str()."
    if isinstance(answer, Opaque):
        return "Return a plain value, such as a number or a list."
    return ""
