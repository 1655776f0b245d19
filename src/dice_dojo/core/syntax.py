"""A syntax error in words, with how to mend it."""

import re

# Python's words, and ours.
BY_MESSAGE = {
    r"'return' outside function": "Indent it by four spaces, so that it is inside the function.",
    r"expected an indented block": "Indent it by four spaces more than the line with the colon.",
    r"unindent does not|unexpected indent|use of tabs": (
        "Line it up with the lines around it, with four spaces for each level."
    ),
    r"Maybe you meant '=='": "To compare two values, write == in place of =.",
    r"expected ':'": "End that line with a colon.",
    r"invalid (non-printable )?character": "Type that line again: it has a pasted character.",
}


def on_message(message: str) -> str:
    return next((words for pattern, words in BY_MESSAGE.items() if re.search(pattern, message)), "")


def syntax_problem(label: str, error: Exception) -> str:
    if not isinstance(error, SyntaxError) or not error.lineno:
        return f"{label}: Python cannot read it as code. Save it as plain text."
    problem, _, pythons_advice = error.msg.partition(". ")
    if quote := (error.text or "").strip()[:80]:
        problem += f", in `{quote}`"
    fix = on_message(error.msg) or pythons_advice or "Correct that line."
    return f"{label}, line {error.lineno}: {problem}. {fix}"
