"""A source file's syntax tree, and changes to one of its lines."""

import ast
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from dice_dojo.core.program import parse

Node = ast.expr | ast.stmt
SMALL, MEDIUM, LARGE = 1, 2, 3  # The sizes of edits.


@dataclass(frozen=True)
class Edit:
    line: int
    text: str  # The whole new line, or several lines.
    about: str  # What it changes, such as "a comparison".
    size: int = 0  # Smaller edits are likelier to be what the student meant.
    span: tuple[int, int] | None = None  # The first and last line replaced, if not just `line`.

    @property
    def replaced(self) -> range:
        first, last = self.span or (self.line, self.line)
        return range(first, last + 1)

    @property
    def added_lines(self) -> int:
        return self.text.count("\n") + 1 - len(self.replaced)

    def applied_to(self, source: str) -> str:
        lines = source.split("\n")
        lines[self.replaced[0] - 1 : self.replaced[-1]] = [self.text]
        return "\n".join(lines)


def with_edits(text: str, edits: Iterable[Edit]) -> str:
    """The lowest is made first, as an edit may add lines."""
    for edit in sorted(edits, key=lambda edit: -edit.line):
        text = edit.applied_to(text)
    return text


class Source:
    def __init__(self, text: str) -> None:
        self.text, self.lines, self.tree = text, text.split("\n"), parse(text)
        self.parents = {
            child: node for node in ast.walk(self.tree) for child in ast.iter_child_nodes(node)
        }
        self.nodes = [node for node in self.parents if isinstance(node, Node)]
        self.nodes.sort(key=start)
        self._statements = [node for node in self.nodes if isinstance(node, ast.stmt)]

    def around(self, node: ast.AST) -> Iterator[ast.AST]:
        """The nodes that hold this one, innermost first."""
        while node in self.parents:
            node = self.parents[node]
            yield node

    def function_around(self, node: ast.AST) -> ast.FunctionDef | None:
        return next((each for each in self.around(node) if isinstance(each, ast.FunctionDef)), None)

    def statement_at(self, line: int) -> ast.stmt | None:
        """The statement that starts on this line, or else the innermost that spans it."""
        found = None
        for node in self._statements:
            if node.lineno <= line <= end(node)[0]:
                found = node
                if node.lineno == line:
                    break
        return found

    def end_of_top_level(self, line: int) -> int:
        """The last line of the function, or other top-level statement, that holds this line."""
        return next((end(top)[0] for top in self.tree.body if line <= end(top)[0]), line)

    def quote(self, node: Node) -> str:
        """The node as the student wrote it, or else as Python would write it on one line."""
        if node.lineno != node.end_lineno:
            return ast.unparse(node)
        return self.lines[node.lineno - 1].encode()[node.col_offset : node.end_col_offset].decode()

    def as_operand(self, node: ast.expr) -> str:
        """The node's text, in brackets if an operator beside it could split it."""
        if isinstance(node, ast.BinOp | ast.BoolOp | ast.IfExp | ast.Compare):
            return f"({self.quote(node)})"
        return self.quote(node)

    def with_text(self, first: tuple[int, int], last: tuple[int, int], text: str) -> str:
        """The line with this text between two places on it. Columns count bytes, as in `ast`."""
        line = self.lines[first[0] - 1].encode()
        return line[: first[1]].decode() + text + line[last[1] :].decode()

    def replacing(self, node: Node, text: str, about: str, size: int = 0) -> Iterator[Edit]:
        """The edit that puts this text in a node's place, unless the node spans several lines."""
        if node.lineno == node.end_lineno:
            yield Edit(node.lineno, self.with_text(start(node), end(node), text), about, size)

    def between(
        self, left: Node, right: Node, old: str, new: str, about: str, size: int = 0
    ) -> Iterator[Edit]:
        """The edit that changes the operator between two nodes. Brackets there stay."""
        if left.end_lineno == right.lineno:
            gap = self.lines[right.lineno - 1].encode()[end(left)[1] : right.col_offset].decode()
            if old in gap:
                if new[0].isalpha() and gap == old:
                    new = f" {new} "
                text = self.with_text(end(left), start(right), gap.replace(old, new, 1))
                yield Edit(right.lineno, text, about, size)

    def indent_of(self, node: Node) -> str:
        line = self.lines[node.lineno - 1]
        return line[: len(line) - len(line.lstrip())]

    def is_elif(self, node: ast.If) -> bool:
        return self.lines[node.lineno - 1].lstrip().startswith("elif")

    def moving(self, node: ast.stmt, beside: ast.stmt, size: int = 0) -> Iterator[Edit]:
        """The edit that indents a statement as far as another one."""
        stands_alone = node.col_offset == len(self.indent_of(node))
        if stands_alone and node.lineno == node.end_lineno:
            text = self.indent_of(beside) + self.lines[node.lineno - 1].lstrip()
            yield Edit(node.lineno, text, "its indentation", size)


@lru_cache(maxsize=32)
def source_of(text: str) -> Source:
    return Source(text)


def start(node: Node) -> tuple[int, int]:
    return node.lineno, node.col_offset


def end(node: Node) -> tuple[int, int]:
    assert node.end_lineno is not None and node.end_col_offset is not None
    return node.end_lineno, node.end_col_offset


def block_of(source: Source, node: ast.stmt) -> list[ast.stmt]:
    """The statement, with those before and after it at its level."""
    fields = ast.iter_fields(source.parents[node])
    return next(value for _, value in fields if isinstance(value, list) and node in value)


def called_name(node: ast.AST) -> str:
    """`f` for `f(x)`, and `.f` for `x.f()`. Anything else gives no text."""
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
        return node.func.id
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
        return f".{node.func.attr}"
    return ""


def names_in(node: ast.AST) -> list[str]:
    """Each name once, in the order in which they are written."""
    found = sorted((each for each in ast.walk(node) if isinstance(each, ast.Name)), key=start)
    return list(dict.fromkeys(each.id for each in found))


@lru_cache(maxsize=32)
def variables_of(function: ast.stmt) -> list[str]:
    """Its parameters, and the names that it assigns."""
    names = [node.arg for node in ast.walk(function) if isinstance(node, ast.arg)]
    for node in ast.walk(function):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.append(node.id)
    return list(dict.fromkeys(names))


@lru_cache(maxsize=32)
def globals_in(function: ast.FunctionDef) -> set[str]:
    """The names that it takes from outside."""
    return set(names_in(function)) - set(variables_of(function))
