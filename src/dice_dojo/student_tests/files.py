"""A student's files, rewritten so that their tests reach the program under test.

Wherever a file defines one of the kata's names, it gets that name from the program under test
instead. The student's helpers stay. So it does not matter what the answer is called, or whether
the tests stand in it.
"""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from dice_dojo.core.definitions import function_defined, names_bound, top_level
from dice_dojo.core.program import DEFINITIONS, Piece, Program, parse, statements_in
from dice_dojo.core.reading import read_program
from dice_dojo.core.syntax import without_marked_line
from dice_dojo.errors import UnreadableError
from dice_dojo.kit.kata import Kata
from dice_dojo.text import decode

UNDER_TEST = "program_under_test"  # The module that `driver.py` makes.
IMPORTS = (ast.Import, ast.ImportFrom)
TEST_NAME = re.compile(r"(?<![a-z])tests?(?![a-z])|^test", re.IGNORECASE)
HAS_TESTS = re.compile(r"^\s*def test|^assert\b", re.MULTILINE)
LIKE_A_TEST = re.compile(r"^\s*(?:assert\b|>>> |self\.assert).*", re.MULTILINE)


@dataclass
class StudentFiles:
    """Each file is named by its path from the student's top folder."""

    contents: dict[str, bytes] = field(default_factory=dict)
    tests: dict[str, str] = field(default_factory=dict)  # Each with the student's name for it.
    unreadable: list[str] = field(default_factory=list)  # Why files of tests cannot be run.
    look_like_tests: list[str] = field(default_factory=list)  # But pytest would find none in them.
    words: set[str] = field(default_factory=set)  # Every name in the code of `tests`.
    asserts: set[str] = field(default_factory=set)  # The places of their top-level statements.

    def add(self, kata: Kata, name: str, pieces: tuple[Piece, ...], is_answer: bool) -> str:
        """Returns the path of the rewritten file."""
        path = name if name.endswith(".py") else f"{name.replace('.', '_')}.py"
        source = rewritten(kata, pieces, is_answer)
        self.contents[path] = source.encode("utf-8", "backslashreplace")
        if has_tests(pieces):
            self.tests[path] = name
            self.words.update(re.findall(r"\w+", source))
            self.asserts.update(place_of(p, node) for p in pieces for node in statements_of(p))
        elif looks_like_tests(kata, name, "\n".join(piece.text for piece in pieces), is_answer):
            self.look_like_tests.append(name)
        return path


def student_files(kata: Kata, answer: Program, answer_name: str) -> StudentFiles:
    given = {str(PurePosixPath(answer.folder, n)): data for n, data in kata.public_data.items()}
    files = StudentFiles(answer.data | given)
    code = {n: decode(data) for n, data in answer.data.items() if n.endswith((".py", ".ipynb"))}
    for name, text in sorted((code | answer.files | answer.written).items()):
        if PurePosixPath(name).name == "conftest.py" and is_from_the_handout(text):
            files.contents.pop(name, None)
            continue
        try:
            pieces = read_program(name, text, kata.functions).pieces
        except UnreadableError as error:
            files.contents[name] = text.encode("utf-8", "replace")
            if HAS_TESTS.search(text) or TEST_NAME.search(PurePosixPath(name).name):
                files.unreadable.append(without_marked_line(str(error)))
        else:
            files.add(kata, name, pieces, is_answer=False)
    path = files.add(kata, answer_name, answer.pieces, is_answer=True)
    # Tests import the kata's name, even where a platform has renamed the answer.
    usual_path = PurePosixPath(answer.folder, kata.filename).as_posix()
    if usual_path not in files.tests:
        files.contents[usual_path] = files.contents[path]
    return files


def is_from_the_handout(conftest: str) -> bool:
    return "You need not edit" in conftest.partition("\n")[0]


def has_tests(pieces: tuple[Piece, ...]) -> bool:
    """A test function, a class with one, or an `assert` outside any function."""
    for node in top_level(pieces):
        if isinstance(node, ast.Assert):
            return True
        for each in node.body if isinstance(node, ast.ClassDef) else [node]:
            if isinstance(each, ast.FunctionDef) and each.name.startswith("test"):
                return True
    return False


def looks_like_tests(kata: Kata, name: str, text: str, is_answer: bool) -> bool:
    """As with doctests, or checks that only print."""
    file = PurePosixPath(name).name
    if TEST_NAME.search(file) and not is_answer:
        return bool(text.strip())
    return any(line.strip() not in kata.stub for line in LIKE_A_TEST.findall(text))


def kata_names(kata: Kata) -> set[str]:
    """What the stub and the reference both define. The reference's helpers are not among them."""

    def defined_in(source: str) -> set[str]:
        own = (node for node in parse(source).body if not isinstance(node, IMPORTS))
        return {name for node in own for name in names_bound(node)}

    return (defined_in(kata.stub) | defined_in(kata.extension_stub)) & defined_in(kata.reference)


def rewritten(kata: Kata, pieces: tuple[Piece, ...], is_answer: bool) -> str:
    """The code, with each top-level `assert` as a test, and without a demonstration at its end.

    In the answer, a statement that fails is passed over, as it is when the stages are marked.
    """
    names = kata_names(kata)
    statements = [(piece, node) for piece in pieces for node in statements_of(piece)]
    needed = [at for at, (_, node) in enumerate(statements) if is_needed(node)]
    is_lenient = is_answer or any(piece.is_cell for piece in pieces)
    constants = members_as_constants(kata, pieces) if is_answer else {}
    futures, body = [], []
    for at, (piece, node) in enumerate(statements):
        text = ast.unparse(node)
        if isinstance(node, ast.ImportFrom) and node.module == "__future__":
            futures.append(text)
        elif replaced := replaced_names(node, names, is_answer):
            body.append(f"from {UNDER_TEST} import {', '.join(sorted(replaced))}")
        elif has_assert(node):
            body.append(inside(f"__dojo_test__({place_of(piece, node)!r})", node))
        elif at <= max(needed, default=-1) or isinstance(node, ast.Assign | ast.AnnAssign):
            body.append(inside("__dojo_ignore_errors__()", node) if is_lenient else text)
        body += [f"{n} = {constants[n]}.{n}" for n in sorted(names_bound(node) & constants.keys())]
    if is_answer:  # It may lack a name, or set one inside an `if` or a `try`.
        everything = f"from {UNDER_TEST} import *"
        body = [everything, *body, everything]
    return "\n".join([*futures, *body, ""])


def members_as_constants(kata: Kata, pieces: tuple[Piece, ...]) -> dict[str, str]:
    """The members of each enum that the answer lacks, each with the enum's name.

    The judge accepts `YACHT = "yacht"` in place of `Category.YACHT`, so tests may use that too.
    """
    own = {name for node in top_level(pieces) for name in names_bound(node)}
    found: dict[str, str] = {}
    for node in parse(kata.stub).body:
        is_enum = isinstance(node, ast.ClassDef) and "Enum" in str([*map(ast.unparse, node.bases)])
        if isinstance(node, ast.ClassDef) and is_enum and node.name not in own:
            found |= {name: node.name for member in node.body for name in names_bound(member)}
    return found


def statements_of(piece: Piece) -> Iterator[ast.stmt]:
    """The top level, with the body of an `if __name__ == "__main__":` that holds an `assert`."""
    for node in piece.tree.body:
        if isinstance(node, ast.If) and "__name__" in ast.unparse(node.test) and has_assert(node):
            yield from node.body
        else:
            yield node


def place_of(piece: Piece, statement: ast.stmt) -> str:
    return f"{piece.label}, line {statement.lineno}"


def has_assert(statement: ast.stmt) -> bool:
    return any(isinstance(node, ast.Assert) for node in statements_in([statement]))


def is_needed(statement: ast.stmt) -> bool:
    """Whether it defines, imports or checks something."""
    kinds = (*DEFINITIONS, *IMPORTS, ast.Assert)
    return any(isinstance(node, kinds) for node in statements_in([statement]))


def replaced_names(statement: ast.stmt, names: set[str], is_answer: bool) -> set[str]:
    """Outside the answer, a variable or a fixture may share its name with a function."""
    if isinstance(statement, DEFINITIONS):
        is_fixture = any("fixture" in ast.unparse(each) for each in statement.decorator_list)
        return set() if is_fixture else {statement.name} & names
    return {function_defined(statement)} & names if is_answer else set()


def inside(context: str, statement: ast.stmt) -> str:
    block = ast.With([ast.withitem(ast.parse(context, mode="eval").body)], [statement])
    return ast.unparse(ast.fix_missing_locations(block))
