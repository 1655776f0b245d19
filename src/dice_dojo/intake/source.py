"""Turn one file, with the helper modules beside it, into a program."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from dice_dojo.errors import DojoError, UnreadableError
from dice_dojo.intake import sizes
from dice_dojo.intake.content import defines, hidden_by_stub, syntax_problem, written_functions
from dice_dojo.intake.notebook import read_notebook
from dice_dojo.intake.tree import Entry, file_entry, walk
from dice_dojo.kit.kata import Kata
from dice_dojo.sandbox.program import PARSE_ERRORS, Program, parse
from dice_dojo.text import decode

IMPORT = re.compile(
    r"(?m)^[ \t]*(?:from[ \t]+\.?(\w[\w.]*)[ \t]+import\b"
    r"|(?:from[ \t]+\.[ \t]+)?import[ \t]+([\w., \t]+))"
)


def is_notebook(name: str, text: str) -> bool:
    starts_as_json = bool(re.match(r'\s*\{\s*"(cells|metadata|nbformat\w*|worksheets)"', text))
    looks_like_python = bool(re.search(r"(?m)^(def|class|import|from) ", text[: sizes.CODE]))
    return starts_as_json or (name.lower().endswith(".ipynb") and not looks_like_python)


def program_from(name: str, text: str, kata: Kata) -> Program:
    """Read a notebook or a Python file, whichever the content is."""
    if is_notebook(name, text):
        program, broken = read_notebook(name, text, kata)
        if broken and not written_functions(program.pieces, kata):
            raise UnreadableError(broken[0])
    else:
        if len(text) > sizes.CODE:
            raise UnreadableError(sizes.too_large(name, len(text), sizes.CODE))
        try:
            parse(text)
        except PARSE_ERRORS as error:
            raise UnreadableError(syntax_problem(name, error)) from None
        program = Program.of(name, text)
    hidden = tuple(hidden_by_stub(program.pieces, kata))
    return replace(program, remarks=program.remarks + hidden, doubts=program.doubts + hidden)


def imported(text: str) -> Iterator[str]:
    for match in IMPORT.finditer(text):
        for name in (match[1] or match[2]).split(","):
            yield "".join(name.split()[:1]).partition(".")[0]


def with_helpers(program: Program, beside: list[Entry], kata: Kata) -> Program:
    """Add the modules and packages that the program imports. `beside` is named from its folder."""
    own = [piece.text for piece in program.pieces]
    files, texts = dict(program.files), list(own)
    while texts:
        text = texts.pop()
        # To a helper, the kata's module is the program itself.
        wanted = set(imported(text)) - (set() if text in own else {kata.name})
        for entry in beside:
            module = entry.stem if len(entry.parts) == 1 else entry.parts[0]
            safe = all(part.removesuffix(".py").isidentifier() for part in entry.parts)
            if safe and entry.suffix == ".py" and module in wanted and entry.name not in files:
                files[entry.name] = decode(entry.read(sizes.CODE))
                texts.append(files[entry.name])
                if (size := sum(map(len, files.values()))) > sizes.CODE:
                    raise UnreadableError(sizes.too_large("The helper code", size, sizes.CODE))
    shared = [n for n in files.keys() - program.files.keys() if defines(files[n], kata.functions)]
    doubts = tuple(f"Part of the answer may be in {name}." for name in sorted(shared))
    return replace(program, files=files, doubts=program.doubts + doubts)


def read_program(path: Path, kata: Kata) -> Program:
    """The program in a file that the user named."""
    if not path.is_file():
        cause = "is a folder" if path.is_dir() else "does not exist"
        raise DojoError(f"{path} {cause}. Give the .py file or notebook that holds the answer.")
    program = program_from(path.name, decode(file_entry(path).read()), kata)
    return with_helpers(program, neighbours(path, program), kata)


def neighbours(path: Path, program: Program) -> list[Entry]:
    """The Python files beside this one, and those in the folders that it imports."""
    found = [file_entry(p) for p in path.parent.glob("*.py") if p.is_file() and p != path]
    for name in {name for piece in program.pieces for name in imported(piece.text)}:
        if name and (path.parent / name).is_dir():
            found += [entry.at(name, *entry.parts) for entry in walk(path.parent / name)]
    return found
