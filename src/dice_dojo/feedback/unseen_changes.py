"""Commands in a notebook that the judge does not run, and that may change a module it imports."""

import ast
import re
from collections.abc import Iterator
from pathlib import PurePosixPath

from dice_dojo.sandbox.inside.jupyter import WRITES_A_FILE, file_named
from dice_dojo.sandbox.program import Program

# What writes a file from a shell or a script. Showing or running one, as `!cat` does, is harmless.
WRITING = re.compile(r">|\b(copy|cp|curl|del|move|mv|patch|rm|sed|tee|wget|write\w*)\b")


def unseen_changes(program: Program) -> list[str]:
    modules = {PurePosixPath(name).name for name in [*program.files, *program.written]}
    found, written, reloads = [], set(), False
    for label, words in commands(program):
        magic, line = [*words, "", ""][:2]  # A call that was written by hand may lack them.
        if magic in WRITES_A_FILE:
            name, _ = file_named(line)
            if reloads and (name in written or name in program.files):
                found.append(f"{label} writes {name} again, and %autoreload is not run.")
            written.add(name)
            continue
        reloads = reloads or magic == "autoreload"
        command = " ".join(words)
        named = sorted(modules.intersection(re.findall(r"[\w.-]+\.py\b", command)))
        if named and WRITING.search(command):
            found.append(f"{label} has a command that may change {named[0]}. It was not run.")
    return found


def commands(program: Program) -> Iterator[tuple[str, list[str]]]:
    """Each magic and shell line: its cell, and the arguments of the call that it became."""
    for piece in program.pieces:
        if not piece.is_cell or "get_ipython" not in piece.text:
            continue
        for node in ast.walk(piece.tree):
            match node:
                case ast.Call(ast.Attribute(ast.Call(ast.Name("get_ipython"))), given):
                    words = [str(each.value) for each in given if isinstance(each, ast.Constant)]
                    yield piece.label, words
