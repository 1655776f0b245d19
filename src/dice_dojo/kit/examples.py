"""A public example: `double(2) == 4`, or `double(None) raises TypeError`."""

import ast
import re
from dataclasses import dataclass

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


class NotAnExampleError(Exception):
    """The text is neither one comparison nor a call that raises."""


@dataclass(frozen=True)
class Example:
    """`call` and `expected` are Python source, to be evaluated among the student's names."""

    text: str  # As the author wrote it.
    call: str
    relation: str  # One of RELATIONS, or "raises".
    expected: str  # After "raises", the exception's name.

    @property
    def raises(self) -> bool:
        return self.relation == "raises"


def parse_example(text: str) -> Example:
    """Python decides first, so the word "raises" in a string or a comment means nothing."""
    whole = expression(text)
    if isinstance(whole, ast.Compare) and len(whole.ops) == 1:
        relation = RELATIONS[type(whole.ops[0])]
        return Example(text, ast.unparse(whole.left), relation, ast.unparse(whole.comparators[0]))
    raising = re.fullmatch(r"(.+)\sraises\s+(\w+)", text, re.DOTALL)
    if whole is None and raising and (call := expression(raising[1])):
        return Example(text, ast.unparse(call), "raises", raising[2])
    raise NotAnExampleError(text)


def expression(source: str) -> ast.expr | None:
    try:
        return ast.parse(source, mode="eval").body
    except (SyntaxError, ValueError):
        return None
