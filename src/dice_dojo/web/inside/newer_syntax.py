"""Find a line that the page's Python can read, and the oldest Python that we support cannot."""

import ast
import io
import sys
import tokenize
import warnings

OLDEST = 11  # The minor version.


def notes_on_newer_syntax(filename: str, source: str) -> list[str]:
    """At most one, about the line that needs the newest Python."""
    try:
        needs = [*newer_statements(source), *newer_f_strings(source)]
    except (SyntaxError, ValueError, RecursionError, MemoryError, tokenize.TokenError):
        return []  # This Python cannot read it either, and the check says so.
    if not needs:
        return []
    minor, line = max(needs, key=lambda need: need[0])
    return [
        f"{filename}, line {line} needs Python 3.{minor} or newer. It works here, but Python "
        f"3.{OLDEST} cannot read the file at all. Write that line in another way before you hand "
        "it in."
    ]


def newer_statements(source: str) -> list[tuple[int, int]]:
    """For each older Python that rejects a line: the next minor version, and that line."""
    needs = []
    with warnings.catch_warnings(action="ignore"):
        ast.parse(source)
        for minor in range(OLDEST, sys.version_info.minor):
            try:
                ast.parse(source, feature_version=(3, minor))
            except SyntaxError as error:
                needs.append((minor + 1, error.lineno or 1))
    return needs


def newer_f_strings(source: str) -> list[tuple[int, int]]:
    """Before 3.12, the braces of an f-string could not hold its own quotes, a backslash, a
    comment or an extra line. `feature_version` does not check for those."""
    quotes: list[str] = []  # Of the f-strings that are open.
    for token in tokenize.generate_tokens(io.StringIO(source).readline):
        kind = tokenize.tok_name[token.type]
        is_own_text = kind in ("FSTRING_MIDDLE", "FSTRING_END")
        for quote in quotes[:-1] if is_own_text else quotes:
            is_line_break = kind == "NL" and len(quote) == 1
            if quote in token.string or "\\" in token.string or kind == "COMMENT" or is_line_break:
                return [(12, token.start[0])]
        if kind == "FSTRING_START":
            quotes.append(token.string.lstrip("fFrR"))
        elif kind == "FSTRING_END":
            quotes.pop()
    return []
