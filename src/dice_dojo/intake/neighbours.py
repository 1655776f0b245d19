"""The files that are copied into the sandbox with a program."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path

from dice_dojo.core.limits import LARGEST_FOLDER, MOST_FILES
from dice_dojo.core.program import PARSE_ERRORS, Program, parse
from dice_dojo.errors import UnreadableError
from dice_dojo.intake import sizes
from dice_dojo.intake.files import DOCUMENTS, students_own
from dice_dojo.intake.tree import Entry, walk_one
from dice_dojo.kit.kata import Kata
from dice_dojo.text import decode, some


def with_folder(program: Program, own: Entry, files: Iterable[Entry]) -> Program:
    """The program among its author's other files. `own` is the file that it was read from."""
    others = [e for e in files if e.opener and e.parts != own.parts and e.suffix not in DOCUMENTS]
    program = replace(program, folder="/".join(own.parts[:-1]))
    if not others:
        return program
    modules = imported_modules(program, others)
    data, left_out = {}, []
    room = LARGEST_FOLDER - sum(map(len, modules.values()))
    rest = [entry for entry in others if entry.name not in modules]
    for count, entry in enumerate(sorted(rest, key=lambda entry: entry.size), len(modules)):
        if count >= MOST_FILES or entry.size > room:
            left_out.append(entry.name)
            continue
        with suppress(UnreadableError):
            data[entry.name] = entry.read()
            room -= entry.size
    remarks = program.remarks
    if left_out:
        remarks += (f"There are too many or too large files. Left out: {some(left_out, 3)}.",)
    doubts = (*program.doubts, *other_copies(modules, others))
    return replace(program, files=modules, data=data, remarks=remarks, doubts=doubts)


def other_copies(modules: dict[str, str], files: list[Entry]) -> list[str]:
    """A doubt if an imported module has a differing copy beside it, such as `helper (1).py`."""
    for entry in files:
        stem = re.sub(r"(?i)(?:[\W\d]|copy)+$", "", entry.stem)
        original = "/".join([*entry.parts[:-1], stem + entry.suffix])
        if original in modules and entry.name not in modules:
            with suppress(UnreadableError):
                if decode(entry.read(sizes.CODE)) != modules[original]:
                    return [f"{original} was imported, but {entry.name} may be a newer copy of it."]
    return []


def imported_modules(program: Program, files: list[Entry]) -> dict[str, str]:
    """The Python files that the code names, however indirectly, up to the limit for code.

    Python finds what it imports by itself. These are read as text so that they can be quoted.
    """
    by_module = defaultdict(list)
    for entry in files:
        if entry.suffix == ".py":
            by_module[module_name(entry)].append(entry)
    found: dict[str, str] = {}
    room = sizes.CODE
    waiting = [*program.texts.values(), *program.written.values()]
    while waiting:
        for name in sorted(modules_named(waiting.pop())):
            for entry in by_module.pop(name, []):
                if entry.size <= room and len(found) < MOST_FILES:
                    with suppress(UnreadableError):
                        found[entry.name] = decode(entry.read())
                        waiting.append(found[entry.name])
                        room -= entry.size
    return found


def module_name(entry: Entry) -> str:
    return entry.parts[-2] if entry.stem == "__init__" and entry.folders else entry.stem


def nodes_of(text: str) -> Iterable[ast.AST]:
    try:
        return ast.walk(parse(text))
    except PARSE_ERRORS:
        return []


def modules_named(text: str) -> set[str]:
    """Each part of every name that the code imports, and each file that it runs with `%run`."""
    found: set[str] = set()
    if "import" not in text and "run_line_magic" not in text:
        return found
    for node in nodes_of(text):
        match node:
            case ast.alias(name) | ast.ImportFrom(str(name)):
                found.update(name.split("."))
            case ast.Call(args=[ast.Constant("run"), ast.Constant(str(line))]):
                found.update(re.findall(r"\w+", line))
    return found


def paths_named(text: str) -> set[str]:
    """Each part of every string in the code, taken as a path."""
    constants = (node.value for node in nodes_of(text) if isinstance(node, ast.Constant))
    strings = (value for value in constants if isinstance(value, str))
    return {part for string in strings for part in re.split(r"[/\\]", string)}


def with_neighbours(program: Program, own: Entry, folder: Path, kata: Kata) -> Program:
    """The program with those files and folders beside it that its code names.

    A file that the user gave may lie anywhere: in a home folder, a kit, or among a class's files.
    """
    if is_private_to_a_kit(folder):
        return program
    try:
        unnamed = {path.name: path for path in folder.iterdir() if path.name != own.name}
    except OSError:
        return program
    # With its manifests among the files, a kit is known for one.
    manifests = [
        Entry(p.relative_to(folder).parts, problem="is ours") for p in manifests_in(folder)
    ]
    found: list[Entry] = []
    whole = program
    while named := named_among(whole, unnamed):
        for name in named:
            found += islice(walk_one(unnamed.pop(name)), sizes.STUDENT_FILES - len(found))
        files = students_own([*manifests, *found])
        whole = with_folder(program, own, files)
    return whole if own.is_named(kata.name) else without_other_answers(whole, kata)


def named_among(program: Program, names: Iterable[str]) -> list[str]:
    texts = [*program.texts.values(), *program.written.values()]
    named = {name for text in texts for name in modules_named(text) | paths_named(text)}
    return sorted(name for name in names if name in named or name.removesuffix(".py") in named)


def manifests_in(folder: Path) -> list[Path]:
    return list(folder.glob("katas/*/kata.toml"))


def is_private_to_a_kit(folder: Path) -> bool:
    folder = folder.resolve()
    private = (each for each in (folder, *folder.parents) if each.name in ("solutions", "hidden"))
    return any(manifests_in(each.parent) or manifests_in(each.parent.parent) for each in private)


def without_other_answers(program: Program, kata: Kata) -> Program:
    """Beside a file with a name such as s01.py, another answer may be another student's."""
    definition = re.compile(rf"(def|class)\s+({'|'.join(kata.functions)})\b")
    texts = program.files | {name: data.decode("latin-1") for name, data in program.data.items()}
    answers = [name for name, text in texts.items() if definition.search(text)]
    answers = [name for name in answers if name != kata.filename]
    if not answers:
        return program
    remark = (
        f"{some(answers, 3)} was left out, as it may be someone else's answer. If it is part of "
        f"this one, call this file {kata.filename}."
    )
    return replace(
        program,
        files={name: text for name, text in program.files.items() if name not in answers},
        data={name: data for name, data in program.data.items() if name not in answers},
        remarks=(*program.remarks, remark),
    )
