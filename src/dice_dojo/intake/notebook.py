"""Read a notebook as a program: its code cells, in order, as "Run All" would run them."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from textwrap import dedent

from dice_dojo.errors import UnreadableError
from dice_dojo.intake import sizes
from dice_dojo.intake.cells import cell_magic, cells_of, python_in, students_part
from dice_dojo.intake.content import borrowed_functions, defines, hidden_by_stub, written_functions
from dice_dojo.intake.script import syntax_problem, without_shell_lines
from dice_dojo.kit.given import OUR_CELL
from dice_dojo.kit.kata import Kata
from dice_dojo.sandbox.compiling import PARSE_ERRORS
from dice_dojo.sandbox.inside.jupyter import WRITES_A_FILE, file_named
from dice_dojo.sandbox.program import Piece, Program

SETS_A_NAME = re.compile(r"(?m)^\s*(def|class|import|from) |^\w+\s*=")


def read_notebook(name: str, text: str, kata: Kata) -> Program:
    """Raises UnreadableError if it is damaged or too long, or its only answer is not Python."""
    cells = cells_of(name, text)
    counted = [
        c for c in cells if c.get("cell_type") == "code" or defines(c["source"], kata.functions)
    ]
    size = sum(len(cell["source"]) for cell in counted)
    if size > sizes.CODE:
        raise UnreadableError(sizes.too_large(f"The code in {name}", size, sizes.CODE))
    notebook = Notebook(kata)
    for number, cell in enumerate(cells, 1):
        if cell.get("cell_type") == "code":
            notebook.add_code(f"cell {number}", cell["source"], cell.get("execution_count"))
        elif defines(cell["source"], kata.functions):
            notebook.add_prose(f"cell {number}", cell["source"])
    program = notebook.program()
    if notebook.broken_answers and not written_functions(program.pieces, kata):
        raise UnreadableError(f"{name}, {notebook.broken_answers[0]}")
    return program


class Notebook:
    """What is known of a notebook so far, as its cells are added in order."""

    def __init__(self, kata: Kata) -> None:
        self.kata = kata
        self.cells: list[Piece] = []
        self.counts: dict[str, int] = {}
        self.prose: list[Piece] = []
        self.written: dict[str, str] = {}
        self.remarks: list[str] = []
        self.doubts: list[str] = []
        self.broken_answers: list[str] = []

    def add_code(self, label: str, source: str, count: object) -> None:
        """`count` is the number beside the cell, which tells when the student last ran it."""
        try:
            piece, remarks = without_shell_lines(Piece(label, python_in(source), source, True))
            if OUR_CELL.search(source):
                piece = students_part(piece)
        except PARSE_ERRORS as error:
            self._skip(syntax_problem(label, error), source)
            return
        self.remarks += remarks
        if piece.text.strip():
            self.cells.append(piece)
            self.counts[label] = count if isinstance(count, int) else 0
        match cell_magic(piece.text):
            case (magic, line, body) if magic in WRITES_A_FILE:
                filename, appends = file_named(line)
                before = self.written.get(filename, "") if appends else ""
                self.written[filename] = before + body

    def _skip(self, problem: str, source: str) -> None:
        """Jupyter skips such a cell too, but the student's kernel may have run an older version."""
        remark = f"{problem} The cell was skipped."
        self.remarks.append(remark)
        if SETS_A_NAME.search(source):
            self.doubts.append(remark)
        if defines(source, self.kata.functions):
            self.broken_answers.append(problem)

    def add_prose(self, label: str, source: str) -> None:
        unfenced = re.sub(r"(?m)^[ \t]*```.*$", "", source)
        self.prose.append(Piece(label, dedent(unfenced), source, is_cell=True))

    def program(self) -> Program:
        hidden = hidden_by_stub(self.cells, self.kata) or self._run_out_of_order()
        files = [Piece(name, text, is_cell=True) for name, text in self.written.items()]
        spares = self._spares([*reversed(files), *reversed(self.prose)])
        return Program(
            (*self.cells, *spares),
            remarks=(*self.remarks, *hidden),
            doubts=(*self.doubts, *hidden),
            written=self.written,
        )

    def _run_out_of_order(self) -> list[str]:
        """Remarks on each function whose last definition is not the one that the student used."""
        versions = defaultdict(list)
        for cell in self.cells:
            functions = (node for node in cell.tree.body if isinstance(node, ast.FunctionDef))
            for name, node in {node.name: node for node in functions}.items():
                versions[name].append((cell.label, node))
        remarks = []
        for name, found in versions.items():
            last_label, last = found[-1]
            label, used = max(found, key=lambda version: self.counts[version[0]])
            if self.counts[label] > self.counts[last_label] and ast.dump(used) != ast.dump(last):
                remarks.append(
                    f"{name} was last run from {label}, but {last_label} defines it again. "
                    "Cells are marked from top to bottom: keep one definition."
                )
        return remarks

    def _spares(self, pieces: Iterable[Piece]) -> list[Piece]:
        """Those that hold a function of the kata which the code cells do not give."""
        given = written_functions(self.cells, self.kata)
        given |= borrowed_functions(self.cells, self.written.values(), self.kata.functions)
        spares = []
        for piece in pieces:
            with suppress(*PARSE_ERRORS):
                piece.statements()
                if new := written_functions([piece], self.kata) - given:
                    spares.append(replace(piece, supplies=tuple(sorted(new))))
                    given |= new
        return spares
