"""Find the answer among one student's files."""

import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from hashlib import sha256
from pathlib import Path
from typing import Any

from dice_dojo.errors import UnreadableError
from dice_dojo.feedback.results import Status
from dice_dojo.intake import content, sizes
from dice_dojo.intake.notebook import cells_of
from dice_dojo.intake.source import is_notebook, program_from, read_program, with_helpers
from dice_dojo.intake.tree import Entry, members, open_zip, walk
from dice_dojo.kit.given import is_given_file
from dice_dojo.kit.kata import Kata
from dice_dojo.kit.kit import Kit
from dice_dojo.sandbox.program import Program
from dice_dojo.text import decode, printable, some

CODE = {".py", ".ipynb", ".pyw"}
OTHER_ARCHIVES = {".7z", ".rar", ".tar", ".gz", ".tgz", ".bz2", ".xz"}
NEVER_CODE = {".csv", ".docx", ".gif", ".jpeg", ".jpg", ".mov", ".mp4", ".pdf", ".png", ".xlsx"}
PROSE = {".md", ".toml", ".html", ".htm", ".rst", ".log"}
# In a clone of a whole kit, these folders beside katas/ are ours and not the student's.
KIT_FOLDERS = ["solutions", "tests", "notebooks", "examples", "benchmarks", "docs", "src/dice_dojo"]
SUPPORT = {"conftest", "example_checker", "setup", "play"}


@dataclass(frozen=True)
class Answer:
    """A program to judge, or the reason why there is none. `weight` is its file's."""

    status: Status
    file: str = ""
    program: Program | None = None
    reason: str = ""
    weight: int = 0
    cells: Sequence[dict[str, Any]] = ()

    @property
    def digest(self) -> str:
        """The same for two answers exactly when all that can affect the result is the same."""
        return sha256(ascii(replace(self, cells=())).encode()).hexdigest()

    def light(self) -> "Answer":
        """Without what only the judge needs, for a caller that keeps a whole class."""
        if self.program is None:
            return self
        return replace(self, program=replace(self.program, data={}))


@dataclass(frozen=True)
class Candidate:
    """A file that may be the answer. `weight` says how surely."""

    entry: Entry
    weight: int
    program: Program | None = None
    problem: str = ""


# It writes a function of the kata; it cannot be read but may; it writes other functions; it is
# the stub; it has no function at all.
ATTEMPT, DAMAGED, OTHER_WORK, STUB, NO_FUNCTION = 5, 4, 3, 2, 1


class Weight(IntEnum):
    NOTHING = 0
    STUB = 2
    OTHER_WORK = 3
    DAMAGED = 4
    ATTEMPT = 5


UNSURE = {
    OTHER_WORK: "has none of the kata's functions",
    STUB: "is only the stub",
    NO_FUNCTION: "defines no function",
}


def answer_in_file(path: Path, kata: Kata) -> Answer:
    """The answer in a file that the user named."""
    try:
        return Answer("graded", path.name, read_program(path, kata))
    except UnreadableError as error:
        return Answer("unreadable", path.name, reason=str(error))


def answer_in_folder(folder: Path, kata: Kata) -> Answer:
    """The answer among one student's files."""
    return Search(kata, Kit(kata.root).katas(), keep_cells=False).answer(list(walk(folder)))


def find_answer(
    entries: list[Entry], kata: Kata, *, chosen: str = "", keep_cells: bool = False
) -> Answer:
    """The answer among one student's files. `chosen` names it, if the instructor has decided."""
    if chosen:
        entries = [entry for entry in entries if entry.name == chosen]
    return Search(kata, Kit(kata.root).katas(), keep_cells).answer(entries)


class Search:
    def __init__(self, kata: Kata, katas: list[Kata], keep_cells: bool) -> None:
        self.kata, self.katas, self.keep_cells = kata, katas, keep_cells
        self.bytes_read = self.files_seen = 0
        self.notes: list[str] = []

    def answer(self, entries: list[Entry]) -> Answer:
        try:
            return self._search(entries)
        except OverflowError as error:
            reason = str(error)
        except RecursionError:
            reason = "The code is nested too deeply to be read. Simplify its longest expression."
        return Answer("unreadable", reason=reason, weight=DAMAGED)

    def _search(self, entries: list[Entry]) -> Answer:
        files = students_own(list(self._unpacked(entries, 0)))
        files = [entry for entry in files if not is_given_file(entry.parts[-1])]
        candidates = [c for entry in files if (c := self._candidate(entry, files))]
        if not candidates:
            listed = f"Found only: {some(e.name for e in files)}." if files else "It is empty."
            reason = f"No answer to {self.kata.name} was handed in. {listed}"
            return Answer("missing", reason=printable(" ".join([reason, *self.notes[:3]])))
        return self._choose(candidates)

    def _choose(self, candidates: list[Candidate]) -> Answer:
        weight = max(candidate.weight for candidate in candidates)
        best = [c for c in candidates if c.weight == weight]
        helpers = {parts for candidate in best for parts in self._helpers(candidate)}
        best = [c for c in best if c.entry.parts not in helpers] or best
        best.sort(key=lambda c: (c.entry.stem != self.kata.name, c.entry.suffix not in CODE))
        first = best[0]
        if weight in (ATTEMPT, OTHER_WORK) and any(differs(first, other) for other in best[1:]):
            names = some(candidate.entry.name for candidate in best)
            reason = f"These files hold different answers: {names}. Keep one and grade again."
            return Answer("ambiguous", reason=printable(reason), weight=weight)
        cells = cells_in(first.entry) if self.keep_cells else []
        if first.program is None:
            problem = printable(first.problem)
            return Answer("unreadable", first.entry.name, None, problem, weight, cells)
        unread = tuple(c.problem for c in candidates if c.weight == DAMAGED)
        doubts = first.program.doubts + unread
        if weight in UNSURE:
            doubts += (f"{first.entry.name} {UNSURE[weight]}. The work may be elsewhere.",)
        program = replace(first.program, remarks=first.program.remarks + unread, doubts=doubts)
        return Answer("graded", first.entry.name, program, "", weight, cells)

    def _helpers(self, candidate: Candidate) -> Iterator[tuple[str, ...]]:
        """The files that it imports. The kata's own file is a rival if both write one function."""
        if program := candidate.program:
            written = content.written_functions(program.pieces, self.kata)
            for name, text in program.files.items():
                if name != self.kata.filename or not content.defines(text, tuple(written)):
                    yield *candidate.entry.parts[:-1], *name.split("/")

    def _read(self, entry: Entry, most: int) -> bytes:
        self.bytes_read += entry.size * (entry.size <= most)
        if self.bytes_read > sizes.STUDENT:
            raise OverflowError(sizes.too_large("This submission", self.bytes_read, sizes.STUDENT))
        return entry.read(most)

    def _unpacked(self, entries: list[Entry], depth: int) -> Iterator[Entry]:
        self.files_seen += len(entries)
        if self.files_seen > sizes.STUDENT_FILES:
            raise OverflowError(
                f"This submission has over {sizes.STUDENT_FILES:,} files. Keep only the answer."
            )
        for entry in entries:
            if entry.is_folder:
                continue
            if entry.suffix != ".zip" and not self._is_renamed_zip(entry):
                yield entry
            elif depth == sizes.NESTING:
                yield Entry(entry.parts, problem=f"is a zip inside {depth} others. Unpack it.")
            else:
                try:
                    data = io.BytesIO(self._read(entry, sizes.INNER_ARCHIVE))
                    inner = members(open_zip(entry.name, data, sizes.STUDENT_FILES))
                except UnreadableError as error:
                    yield Entry(entry.parts, problem=str(error).removeprefix(f"{entry.name} "))
                else:
                    yield from self._unpacked(
                        [e.at(*entry.parts, *e.parts) for e in inner], depth + 1
                    )

    def _is_renamed_zip(self, entry: Entry) -> bool:
        if entry.suffix in NEVER_CODE or entry.opener is None:
            return False
        try:
            return replace(entry, size=4).read() == b"PK\x03\x04"
        except UnreadableError:
            return False

    def _candidate(self, entry: Entry, files: list[Entry]) -> Candidate | None:
        kata, is_code = self.kata, entry.suffix in CODE
        if entry.suffix in OTHER_ARCHIVES:
            problem = f"{entry.name} is an archive, but not a zip. Unpack it and grade again."
            return Candidate(entry, DAMAGED, problem=problem)
        if entry.suffix in NEVER_CODE:
            return None
        try:
            text = decode(self._read(entry, sizes.FILE))
        except UnreadableError as error:
            may_hold_code = is_code or entry.suffix in ("", ".zip")
            return Candidate(entry, DAMAGED, problem=str(error)) if may_hold_code else None
        notebook = is_notebook(entry.name, text)
        answers = notebook or content.defines(text, kata.functions)
        if not text.strip() or not (is_code or answers):
            return None
        try:
            program = program_from(entry.name, text, kata)
            program = with_helpers(program, beside(entry, files), kata)
        except UnreadableError as error:
            if entry.suffix in PROSE or (not notebook and self._is_foreign(entry, text)):
                return None
            weight = ATTEMPT if answers and is_code and not notebook else DAMAGED
            return Candidate(entry, weight, problem=str(error))
        code = "\n".join(piece.text for piece in program.pieces)
        if self._is_foreign(entry, code):
            return None
        if content.written_functions(program.pieces, kata):
            return Candidate(entry, ATTEMPT, program)
        helpers = [text for name, text in program.files.items() if name != kata.filename]
        if entry.stem == kata.name and any(content.defines(h, kata.functions) for h in helpers):
            return Candidate(entry, ATTEMPT, program)
        if is_test_file(entry, code) or entry.stem in SUPPORT:
            return None
        if content.has_own_work(program, kata):
            return Candidate(entry, OTHER_WORK, program)
        return Candidate(
            entry, STUB if content.defines(code, kata.functions) else NO_FUNCTION, program
        )

    def _is_foreign(self, entry: Entry, text: str) -> bool:
        other = content.other_kata(text, entry.parts, self.kata, self.katas)
        if other:
            self.notes.append(f"{entry.name} looks like an answer to {other.name}.")
        return other is not None


def cells_in(entry: Entry) -> list[dict[str, Any]]:
    """The file as notebook cells, without their outputs."""
    try:
        text = decode(entry.read())
        if not is_notebook(entry.name, text):
            return [{"cell_type": "code", "source": text[: sizes.CODE]}]
        return [cell | {"outputs": []} for cell in cells_of(entry.name, text)]
    except UnreadableError:
        return []


def is_test_file(entry: Entry, code: str) -> bool:
    named = entry.stem.startswith("test") or entry.stem.endswith(("_test", "_tests"))
    return entry.stem in ("__init__", "extensions") or (named and "import" in code)


def differs(one: Candidate, other: Candidate) -> bool:
    if one.program is None or other.program is None:
        return one.program is not other.program
    return (content.essence(one.program), one.program.files) != (
        content.essence(other.program),
        other.program.files,
    )


def beside(entry: Entry, files: list[Entry]) -> list[Entry]:
    """The other files of its folder, under each name by which it may import them."""
    folder = entry.parts[:-1]
    inside = (e for e in files if e.parts[: len(folder)] == folder and e is not entry)
    found = [e.at(*e.parts[len(folder) :]) for e in inside]
    # Canvas numbers a file whose name the student has uploaded before.
    plain = [e.at(name) for e in found if (name := re.sub(r"^(\w+)-\d+", r"\1", e.name)) != e.name]
    counts = Counter(e.name for e in plain)
    once = [e for e in plain if counts[e.name] == 1]
    return [*found, *once, *(e.at(*folder[-1:], *e.parts) for e in found)]


def students_own(files: list[Entry]) -> list[Entry]:
    """Without the rest of a kit's clone, and without a virtual environment."""
    roots = {e.parts[:-3] for e in files if e.parts[-3:][::2] == ("katas", "kata.toml")}
    ours = {(*root, *folder.split("/")) for root in roots for folder in KIT_FOLDERS}
    ours |= {entry.parts[:-1] for entry in files if entry.parts[1:][-1:] == ("pyvenv.cfg",)}
    return [e for e in files if not any(e.parts[: len(folder)] == folder for folder in ours)]
