"""A word on how to mend a syntax error."""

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
