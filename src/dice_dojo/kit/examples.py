"""A kata's examples, such as `double(2) == 4` or `double(None) raises TypeError`.

Public examples are listed in kata.toml. Worked examples are in the kata's prose, as code or in a
`check` comment that students never see. A check that ends in `==` takes its value from the number
after the comment, so that the number is written only once:

    <!-- check: double(2) == 4 -->Two gives four.
    Two gives <!-- check: double(2) == -->4.
"""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from dice_dojo.core.transcripts import run_arguments as read_run
from dice_dojo.core.transcripts import session_lines

RELATIONS: dict[type[ast.cmpop], str] = {
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.Is: "is",
    ast.IsNot: "is not",
    ast.In: "in",
    ast.NotIn: "not in",
}
TRANSCRIPTS = ("session", "run", "prints")
CHECK = re.compile(r"<!--\s*check:(.*?)-->", re.DOTALL)
NUMBER = re.compile(r"-?\d+(?:,\d{3}(?!\d))*(?:\.\d+)?")
# Code between backticks, or a line of its own such as one in a fenced block.
CODE = re.compile(r"`([^`\n]+)`|^ *(\w+\(.+)$", re.MULTILINE)


class NotAnExampleError(Exception):
    """The text is neither one comparison nor a call that raises."""


@dataclass(frozen=True)
class Example:
    """`call` and `expected` are Python source, to be evaluated in the student's module.

    For one of TRANSCRIPTS, `expected` is the text that must appear.
    """

    text: str  # As the author wrote it.
    call: str
    relation: str  # One of RELATIONS or of TRANSCRIPTS, or "raises".
    expected: str  # After "raises", the exception's name.

    @property
    def is_comparison(self) -> bool:
        return self.relation in RELATIONS.values()

    @property
    def raises(self) -> bool:
        return self.relation == "raises"


def parse_example(text: str) -> Example:
    """It tries the text as Python first, so "raises" in a string or a comment means nothing."""
    first, _, rest = text.partition("\n")
    if text.startswith(">>> "):
        return Example(text, "\n".join(session_lines(text)), "session", text)
    if text.startswith("run:"):
        run_arguments(first)
        return Example(text, first, "run", rest)
    if first.endswith(" prints:") and expression(call_text := first.removesuffix(" prints:")):
        return Example(text, call_text, "prints", rest)
    whole = expression(text)
    if isinstance(whole, ast.Compare) and len(whole.ops) == 1:
        relation = RELATIONS[type(whole.ops[0])]
        return Example(text, ast.unparse(whole.left), relation, ast.unparse(whole.comparators[0]))
    raising = re.fullmatch(r"(.+)\sraises\s+(\w+)", text, re.DOTALL)
    if whole is None and raising and (call := expression(raising[1])):
        return Example(text, ast.unparse(call), "raises", raising[2])
    raise NotAnExampleError(text)


def run_arguments(line: str) -> tuple[Any, ...]:
    try:
        return read_run(line)
    except (SyntaxError, ValueError, TypeError):
        raise NotAnExampleError(
            "a run takes a list of texts as `typed` and as `files`, and a whole number as `seed`. "
            'Write, for example: run: typed=["2", "yes"], files=["marks.csv"], seed=1'
        ) from None


def expression(source: str) -> ast.expr | None:
    try:
        return ast.parse(source, mode="eval").body
    except (SyntaxError, ValueError):
        return None


@dataclass(frozen=True)
class Claim:
    """Text in a kata's prose that may be a worked example."""

    line: int
    text: str
    is_check: bool  # Other code in prose may be no example at all, or a wrong one on purpose.


def without_checks(prose: str) -> str:
    return CHECK.sub("", prose)


def claims(prose: str) -> Iterator[Claim]:
    for check in CHECK.finditer(prose):
        text = check[1].strip()
        if text.endswith("==") and (number := NUMBER.match(prose, check.end())):
            text += " " + number[0].replace(",", "")
        yield Claim(line_at(prose, check.start()), text, is_check=True)
    for code in CODE.finditer(prose):
        yield Claim(line_at(prose, code.start()), code[1] or code[2], is_check=False)


def line_at(text: str, position: int) -> int:
    return text.count("\n", 0, position) + 1
