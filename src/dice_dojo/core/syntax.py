"""A syntax error in words, with how to mend it."""

import ast
import re
import sys
from unicodedata import east_asian_width

from ..text import printable, shorten
from .program import PARSE_ERRORS, parse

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
# What a line looks like that only a newer Python can read, and that Python's minor version.
NEWER_SYNTAX = {
    r"^\s*type +\w+(\[.*\])? *=": 12,
    r"^\s*(def +\w+\[.+\]\(|class +\w+\[.+\][(:])": 12,
    # An f-string with its own quotes, or a backslash, between the braces.
    r"""\b[fF](["'])((?!\1).)*\{((?!\1)[^{}])*(\1((?!\1).)*\1|\\)[^{}]*\}.*\1""": 12,
    r"""(?<![\w"'])t(["']).*\{.*\}.*\1""": 14,
    r"^\s*except +[\w.]+(, *[\w.]+)+ *:": 14,
}
LONGEST_LINE = 200  # A longer one could make those patterns slow.
WIDEST_QUOTE = 72
CONFLICT_MARKER = re.compile(r"(?m)^(<{7}|>{7})( |$)")
MERGE_CONFLICT = (
    "has a merge conflict from git: two versions of some lines, between `<<<<<<<` and `>>>>>>>`. "
    "Keep one version, and delete the other and the three marker lines."
)


def on_message(message: str) -> str:
    return next((words for pattern, words in BY_MESSAGE.items() if re.search(pattern, message)), "")


def syntax_problem(label: str, error: Exception, source: str = "") -> str:
    if not isinstance(error, SyntaxError) or not error.lineno:
        return f"{label}: Python cannot read it as code. Save it as plain text."
    if left := lines_left_outside(error, source):
        function, first, last = left
        lines = f"lines {first} to {last}" if last > first else "it"
        return (
            f"{label}, line {first}: this line is not indented, so the function `{function}` ends "
            f"above it, and the `return` on line {error.lineno} is outside the function. "
            f"Indent {lines} by four more spaces."
        )
    if CONFLICT_MARKER.match(error.text or ""):
        return f"{label}, line {error.lineno} {MERGE_CONFLICT}"
    problem, _, pythons_advice = error.msg.partition(". ")
    source_lines = source.split("\n")
    line = source_lines[error.lineno - 1] if error.lineno <= len(source_lines) else ""
    fix = on_newer_syntax(line) or on_message(error.msg) or pythons_advice or "Correct that line."
    return f"{label}, line {error.lineno}: {problem}. {fix}{marked_line(error, line)}"


def without_marked_line(problem: str) -> str:
    """For a list, or the middle of a paragraph."""
    return problem.partition("\n\n    ")[0]


def marked_line(error: SyntaxError, line: str) -> str:
    """An indented paragraph: the line, with a mark under the place. A long line is cut."""
    before = line[: max(0, (error.offset or 1) - 1)].lstrip()
    shown = line.strip()
    if len(before) > WIDEST_QUOTE - 10:
        cut = len(before) - WIDEST_QUOTE // 2
        before, shown = f"...{before[cut:]}", f"...{shown[cut:]}"
    before, shown = (printable(text.replace("\t", " ")) for text in (before, shown))
    shown = shorten(shown, WIDEST_QUOTE)
    length = (
        (error.end_offset or 0) - (error.offset or 1) if error.end_lineno == error.lineno else 1
    )
    mark = "^" * max(1, columns(shown[len(before) :][: max(0, length)]))
    return f"\n\n    {shown}\n    {' ' * columns(before)}{mark}" if shown else ""


def columns(text: str) -> int:
    return sum(2 if east_asian_width(letter) in ("W", "F") else 1 for letter in text)


def on_newer_syntax(line: str) -> str:
    for pattern, minor in NEWER_SYNTAX.items():
        if minor > sys.version_info.minor and re.search(pattern, line[:LONGEST_LINE]):
            return (
                f"That line needs Python 3.{minor} or newer, and this is Python "
                f"3.{sys.version_info.minor}. Write it in another way, or use a newer Python."
            )
    return ""


def lines_left_outside(error: SyntaxError, source: str) -> tuple[str, int, int] | None:
    """For a `return` outside a function: the function above it, and the first and last line that
    belong in that function. Code that is pasted into a function often loses its indentation."""
    if "'return' outside function" not in error.msg:
        return None
    try:
        body = parse(source).body
    except PARSE_ERRORS:
        return None
    function, first, last = "", 0, 0
    for node in body:
        if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
            if last:
                break
            function, first = "" if isinstance(node, ast.ClassDef) else node.name, 0
        else:
            first = first or node.lineno
            if any(isinstance(part, ast.Return) for part in ast.walk(node)):
                last = node.end_lineno or node.lineno
    is_the_error = first <= (error.lineno or 0) <= last
    return (function, first, last) if function and is_the_error else None
