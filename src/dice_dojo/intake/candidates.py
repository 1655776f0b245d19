"""Rank one student's files by how surely each is the answer."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum, auto

from dice_dojo.core.definitions import defines
from dice_dojo.core.notebook import is_notebook
from dice_dojo.core.program import Program
from dice_dojo.core.reading import read_program
from dice_dojo.errors import UnreadableError
from dice_dojo.intake import content, sizes
from dice_dojo.intake.files import DATA, DOCUMENTS, Allowance
from dice_dojo.intake.neighbours import imported_modules
from dice_dojo.intake.tree import Entry
from dice_dojo.kit.kata import Kata
from dice_dojo.text import decode

# An editor or a browser may have added a suffix of its own.
PROGRAM = re.compile(r".*\.(py|pyw|ipynb)(\.txt|\.json)?", re.IGNORECASE)
ARCHIVES = {".7z", ".bz2", ".gz", ".rar", ".tar", ".tgz", ".xz", ".zip"}
MARKUP = {".htm", ".html", ".log", ".md", ".rst", ".toml"}
SUPPORT = {"__init__", "conftest", "dice_table", "extensions", "play", "setup"}


class Rank(IntEnum):
    """The first is the surest. A named file has the kata's name."""

    NAMED = auto()  # It writes a function of the kata.
    NAMED_BORROWER = auto()  # It imports one.
    NAMED_OTHER_WORK = auto()  # It has neither, but it is more than the stub.
    PROGRAM = auto()  # It writes a function of the kata.
    DAMAGED = auto()  # It cannot be read, but may hold the answer.
    NAMED_STUB = auto()
    NOTES = auto()  # It is not called a program, but it writes a function of the kata.
    OTHER_WORK = auto()
    NO_WORK = auto()
    PASSED_OVER = auto()  # It holds tests, or answers another kata.


@dataclass(frozen=True)
class Candidate:
    """It has a program, or else a problem. `functions` are those of the kata that it writes.

    `made` are those that it may have by other means, which only running it can tell.
    """

    entry: Entry
    rank: Rank
    functions: frozenset[str] = frozenset()
    program: Program | None = None
    problem: str = ""
    made: frozenset[str] = frozenset()

    @property
    def order(self) -> tuple[Rank, bool, int, bool, int, str]:
        name = self.entry.name
        return self.rank, not self.program, -len(self.functions), not self.made, len(name), name


class Ranking:
    def __init__(self, files: list[Entry], kata: Kata, allowance: Allowance) -> None:
        self.files, self.kata, self.allowance = files, kata, allowance
        self._texts: dict[str, str] = {}

    def candidates(self) -> list[Candidate]:
        """The surest first. The unlikely files, and the notes without the kata's name, count only
        if no program answers."""
        likely, unlikely, notes = [], [], []
        for entry in self.files:
            if not is_program(entry) and entry.suffix not in ARCHIVES:
                notes.append(entry)
            elif self._may_answer(entry):
                likely.append(entry)
            else:
                unlikely.append(entry)
        found = [each for each in map(self._program, likely) if each]
        if not any(each.functions for each in found):
            found += [each for each in map(self._program, unlikely) if each]
        else:
            notes = [each for each in notes if each.is_named(self.kata.name)]
        found += [each for each in map(self._notes, notes) if each]
        return sorted(found, key=lambda candidate: candidate.order)

    def _may_answer(self, entry: Entry) -> bool:
        """Whether a file is worth parsing at once."""
        if entry.suffix != ".py" or has_katas_name(entry, self.kata) or not self.kata.functions:
            return True
        try:
            text = self._texts[entry.name] = decode(self.allowance.read(entry, sizes.CODE))
        except UnreadableError:
            return True
        either = "|".join(self.kata.functions)
        gets_one = rf"(?m)^({either}) *[:=]|^from \S+ import (\*|.*\b({either})\b)"
        if is_notebook(entry.name, text) or re.search(gets_one, text):
            return True
        return defines(text, self.kata.functions)

    def _program(self, entry: Entry) -> Candidate | None:
        if entry.suffix in ARCHIVES and entry.opener:
            problem = f"{entry.name} is an archive, but not a zip. Unpack it and grade again."
            return Candidate(entry, Rank.DAMAGED, problem=problem)
        for other in content.other_katas(self.kata):
            if entry.is_named(other.name):
                return passed_over(entry, f"looks like an answer to {other.name}")
        try:
            text = self._texts.pop(entry.name, "") or decode(self.allowance.read(entry))
        except UnreadableError as error:
            return Candidate(entry, Rank.DAMAGED, problem=str(error))
        if not text.strip():
            return None
        if is_test(entry, text, self.kata):
            return passed_over(entry, "holds tests, which are never the answer")
        return self._ranked(entry, text)

    def _notes(self, entry: Entry) -> Candidate | None:
        if entry.suffix in DOCUMENTS | DATA or entry.size > sizes.CODE:
            return None
        try:
            text = decode(self.allowance.read(entry))
        except UnreadableError as error:
            # Without a suffix, it may be a folder that cannot be opened, or a link to one.
            return None if entry.suffix else Candidate(entry, Rank.DAMAGED, problem=str(error))
        if not is_notebook(entry.name, text) and not defines(text, self.kata.functions):
            return None
        found = self._ranked(entry, text)
        if found is None or not found.functions or (found.problem and entry.suffix in MARKUP):
            return None
        return Candidate(entry, Rank.NOTES, found.functions, found.program, found.problem)

    def _ranked(self, entry: Entry, text: str) -> Candidate | None:
        kata, is_named = self.kata, has_katas_name(entry, self.kata)
        writer = Rank.NAMED if is_named else Rank.PROGRAM
        try:
            program = read_program(entry.name, text, kata.functions)
        except UnreadableError as error:
            seen = frozenset(name for name in kata.functions if defines(text, [name]))
            return Candidate(entry, writer if seen else Rank.DAMAGED, seen, problem=str(error))
        if other := content.answers_another(program.pieces, kata):
            return passed_over(entry, f"looks like an answer to {other.name}")
        made = frozenset(content.made_functions(program, kata))
        if functions := content.answers_written(program.pieces, kata):
            return Candidate(entry, writer, frozenset(functions), program, made=made)
        if entry.stem in SUPPORT and not is_named:
            return None
        rank = self._rank_without_function(entry, program)
        return Candidate(entry, rank, program=program, made=made)

    def _rank_without_function(self, entry: Entry, program: Program) -> Rank:
        has_work = content.has_own_work(program.pieces, self.kata)
        if not has_katas_name(entry, self.kata):
            return Rank.OTHER_WORK if has_work else Rank.NO_WORK
        modules = self._modules_of(entry, program)
        if content.borrowed_functions(program.pieces, modules, self.kata.functions):
            return Rank.NAMED_BORROWER
        return Rank.NAMED_OTHER_WORK if has_work else Rank.NAMED_STUB

    def _modules_of(self, entry: Entry, program: Program) -> Iterator[str]:
        """The texts of the modules that it imports, read only if they are asked for."""
        yield from program.written.values()
        yield from imported_modules(program, [e for e in self.files if e is not entry]).values()


def passed_over(entry: Entry, why: str) -> Candidate:
    return Candidate(entry, Rank.PASSED_OVER, problem=f"{entry.name} {why}.")


def has_katas_name(entry: Entry, kata: Kata) -> bool:
    """To Python, a package's `__init__.py` has the name of its folder."""
    return entry.is_named(kata.name) or entry.parts[-2:] == (kata.name, "__init__.py")


def is_program(entry: Entry) -> bool:
    return bool(PROGRAM.fullmatch(entry.parts[-1]))


def is_test(entry: Entry, text: str, kata: Kata) -> bool:
    """The name alone does not tell: beginners call their first program test.py."""
    place = "/".join(entry.parts[-2:]).lower()
    if entry.is_named(kata.name) or not re.search(r"(?<![a-z])(conf)?test", place):
        return False
    has_tests = re.search(r"\bdef test|^assert\b", text, re.MULTILINE)
    return bool(has_tests or re.search(rf"\b(from|import)\s+{kata.name}\b", text))
