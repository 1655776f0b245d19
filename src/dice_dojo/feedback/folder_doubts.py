"""Why the files that an answer reads may not be, for the judge, what they were for the student."""

import ast
import re
from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath, PureWindowsPath

from dice_dojo.feedback.dependence import Dependence
from dice_dojo.kit.kata import Kata
from dice_dojo.sandbox.inside.jupyter import LEAVE_NO_NAMES, WRITES_A_FILE, file_named
from dice_dojo.sandbox.program import Program
from dice_dojo.text import shorten

SHELLS = ("bash", "cmd", "sh", "system")
OTHER_SCRIPTS = ("perl", "pypy", "python", "python2", "python3", "ruby")
# Any other command may change a file.
HARMLESS = re.compile(
    r"(apt|apt-get|cat|cd|conda|date|dir|echo|false|grep|head|ls|mkdir|pip3?|pwd|py|pytest|"
    r"python[\d.]*|\{sys.executable\}|tail|true|type|wc|where|which)(\s|$)|#|$"
)
REDIRECTS = re.compile(r">(?![=&>]|\s*/dev/null)")
PYTHON_WRITES = re.compile(r"write|dump|file *=|\b(os|shutil|subprocess)\b")


def unseen_changes(kata: Kata, program: Program) -> list[str]:
    """The commands that the judge does not run, and that may change a file before it is read."""
    if not program.is_notebook or not any("get_ipython" in each.text for each in program.pieces):
        return []
    nodes = [(piece.label, node) for piece in program.pieces for node in piece.tree.body]
    dependence = Dependence(program, kata.functions)
    reads = [
        (place, node, name)
        for place, (_, node) in enumerate(nodes)
        if not is_inert(node) and dependence.matters(node)
        for name in sorted(files_named(node, program), key=len)
    ]
    found, there, reloads = [], set(program.files), False
    for place, (label, node) in enumerate(nodes):
        for magic, line, body in commands(node):
            reloads = reloads or magic == "autoreload"
            if magic in WRITES_A_FILE:
                name, _ = file_named(line)
                if reloads and name in there and any(at < place for at, _, _ in reads):
                    found.append(f"{label} writes {name} again, and %autoreload is not run.")
                there.add(name)
            elif may_write(magic, line, body, program):
                for at, reader, name in reads:
                    if at > place or reloads or isinstance(reader, ast.FunctionDef | ast.ClassDef):
                        found.append(
                            f"{label} has a command that may change {name}. It was not run."
                        )
                        break
    return found


def commands(statement: ast.stmt) -> Iterator[tuple[str, str, str]]:
    """Each magic's name, line and body. A shell line counts as the magic `system`."""
    for node in ast.walk(statement):
        match node:
            case ast.Call(ast.Attribute(ast.Call(ast.Name("get_ipython")), method), given):
                words = [str(each.value) for each in given if isinstance(each, ast.Constant)]
                if method in ("system", "getoutput"):
                    words.insert(0, "system")
                magic, line, body = [*words, "", "", ""][:3]
                yield magic, line, body


def is_inert(statement: ast.stmt) -> bool:
    """Whether it is a magic or a shell line that sets no name."""
    magics = [magic for magic, _, _ in commands(statement)]
    inert = LEAVE_NO_NAMES.union(WRITES_A_FILE, ["cd"])
    return isinstance(statement, ast.Expr) and bool(magics) and inert.issuperset(magics)


def may_write(magic: str, line: str, body: str, program: Program) -> bool:
    if magic == "script":  # Its line names the program that is given the cell.
        magic, _, line = line.partition(" ")
        if magic not in SHELLS:
            return magic.startswith("py") or not HARMLESS.match(magic)
    if magic not in SHELLS:
        return magic in OTHER_SCRIPTS
    text = f"{line}\n{body}"
    if REDIRECTS.search(text) or not all(
        HARMLESS.match(x.strip()) for x in re.split(r"&&|[;|\n]", text)
    ):
        return True
    run = re.findall(r"py\S* +(\S+\.py)\b", text)
    sources = {name: data.decode("latin-1") for name, data in program.data.items()}
    sources |= program.files | program.written
    scripts = [source for name, source in sources.items() if base_name(name) in map(base_name, run)]
    return any(map(PYTHON_WRITES.search, [text, *scripts]))


def base_name(path: str) -> str:
    return PureWindowsPath(path).name  # It takes both kinds of slash.


def strings_in(statement: ast.stmt) -> Iterator[str]:
    for node in ast.walk(statement):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield node.value


def files_named(statement: ast.stmt, program: Program) -> list[str]:
    """The student's files that it imports, runs, or names in a string."""
    named = set(map(base_name, strings_in(statement)))
    for node in ast.walk(statement):
        match node:
            case ast.alias(module) | ast.ImportFrom(str(module)):
                named.update(module.split("."))
    found = []
    for name in [*program.files, *program.written, *program.data]:
        path = PurePosixPath(name)
        module = path.parent.name if path.name == "__init__.py" else path.name.removesuffix(".py")
        if path.name in named or module in named:
            found.append(name)
    return found


def foreign_paths(program: Program, functions: Iterable[str]) -> list[str]:
    """The paths to a handed-in file that these functions depend on, and that work only on the
    student's own system. The code may catch the error, and then nothing else tells."""
    if not program.data:
        return []
    names = {base_name(name).lower(): base_name(name) for name in program.data}
    dependence = Dependence(program, functions)
    found = []
    for piece in program.pieces:
        for node in filter(dependence.matters, piece.tree.body):
            for text in strings_in(node):
                name = names.get(base_name(text).lower())
                if name and (name != base_name(text) or re.search(r"\\|:|^/.+/", text)):
                    place, path = f"{piece.label}, line {node.lineno}", shorten(text, 60)
                    found.append(f"{place}: the path `{path}` may not lead to {name} here.")
    return found
