"""Who handed in which files, and which of a student's attempts is marked."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256
from pathlib import PurePosixPath

from dice_dojo.errors import UnreadableError
from dice_dojo.grading.mending import mended_copy, texts_of
from dice_dojo.intake import sizes
from dice_dojo.intake.answer import Answer, Weight, find_answer
from dice_dojo.intake.files import Allowance, TooMuchError, students_own, unpacked
from dice_dojo.intake.tree import Entry, is_litter
from dice_dojo.kit.kata import Kata
from dice_dojo.text import decode, printable

# Each name at the top of a download, with its entries: one file, or a folder and all in it.
Items = dict[str, list[Entry]]
NO_WORK = sha256().hexdigest()[:16]  # The `work_digest` of no files.


@dataclass(frozen=True)
class Submitter:
    """Who handed something in. `platform` is empty when the id is just a folder or file name."""

    id: str
    name: str = ""
    platform: str = ""
    late: bool | None = None
    submitted: str = ""  # As YYYY-MM-DD HH:MM:SS, so that later sorts last.
    zone: str = ""  # That of `submitted`, where the download gives one.
    logins: tuple[str, ...] = ()  # What another platform's gradebook may know them by.
    group: str = ""
    doubt: str = ""  # Why it is not sure whose work this is.
    timed: bool = False  # Whether the platform gives a time, even if it could not be read.
    due: str | None = None  # The student's own deadline there. Empty if it could not be read.
    extended: bool = False  # Whether the platform has granted an extension.
    draft: bool = False  # Whether the student has yet to confirm the submission there.

    @property
    def label(self) -> str:
        return printable(f"{self.name} ({self.id})" if self.name else self.id)


@dataclass(frozen=True)
class Upload:
    """An item of a download. `files` has the names that the student gave them."""

    item: str
    submitter: Submitter
    files: list[Entry]


def items_of(entries: list[Entry]) -> Items:
    items: Items = {}
    for entry in entries:
        items.setdefault(entry.parts[0], []).append(entry)
    return items


def renamed(entries: list[Entry], name: str) -> list[Entry]:
    """An item's entries, under the student's own name for it."""
    if is_litter(name):
        return []
    if not name:
        return inside(entries)
    return [entry.at(name, *entry.parts[1:]) for entry in entries]


def inside(entries: list[Entry]) -> list[Entry]:
    """What a folder holds, without the folder's name."""
    return [entry.at(*entry.parts[1:]) for entry in entries if len(entry.parts) > 1]


def is_file(entries: list[Entry]) -> bool:
    return all(len(entry.parts) == 1 and not entry.is_folder for entry in entries)


def suffix_of(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


def small_text(entry: Entry) -> str:
    """The text of a small file, or none if it cannot be read."""
    try:
        return decode(entry.read(sizes.CODE))
    except UnreadableError:
        return ""


@dataclass(frozen=True)
class Student:
    """`submitter` has the time of the attempt that is marked. `doubt` is for the instructor."""

    submitter: Submitter
    answer: Answer
    doubt: str = ""
    has_earlier: bool = False  # Whether an earlier attempt was passed over.
    choices: Sequence[str] = ()  # What `file` could name, where there is a choice.
    unreadable: dict[str, str] = field(default_factory=dict)  # The code, if it does not parse.
    mend: str = ""  # A marker's edit, if the answer is a mended copy.

    def light(self) -> "Student":
        """Without the files that only the judge needs, so that a whole class fits in memory."""
        return replace(self, answer=self.answer.light(), unreadable={})


class AnswerFinder:
    """Finds answers. `keep_cells` keeps a notebook's cells, which only a course needs."""

    def __init__(self, kata: Kata, keep_cells: bool = False) -> None:
        self.kata, self.keep_cells = kata, keep_cells

    def _answer(self, files: list[Entry], chosen: str = "") -> Answer:
        return find_answer(files, self.kata, chosen=chosen, keep_cells=self.keep_cells)

    def works(self, files: list[Entry]) -> bool:
        """Whether the files hold a program that someone has worked on."""
        answer = self._answer(files)
        return answer.weight >= Weight.OTHER_WORK and answer.status == "graded"

    def is_one_program(self, files: list[Entry]) -> bool:
        """Whether the files are one answer and its helpers."""
        program = self._answer(files).program
        return program is not None and all(entry.name in program.texts for entry in files)

    def student(self, uploads: list[Upload], chosen: str = "", mend: str = "") -> Student:
        """The file that the instructor chose, or else the latest attempt that holds an answer."""
        found, attempts = [], latest_first(uploads)
        for attempt in attempts:
            submitter, files = submitter_of(attempt), files_of(attempt)
            answer = self._answer(list(files.values()), name_among(files, chosen))
            student = self._with_details(Student(submitter, answer), list(files.values()), mend)
            if len(attempts) > 1:
                student = replace(student, choices=(*student.choices, *(u.item for u in uploads)))
            if chosen and answer.status != "missing":
                return student
            found.append(student)
            if answer.weight >= Weight.DAMAGED:
                break
        student = max(found, key=lambda student: student.answer.weight)
        if student is found[0]:
            return replace(student, has_earlier=len(attempts) > 1)
        time = student.submitter.submitted
        return replace(
            student, doubt=f"The latest attempt holds no answer, so that of {time} was marked."
        )

    def _with_details(self, student: Student, entries: list[Entry], mend: str) -> Student:
        """Add what a marker needs when the answer is not clear, and make their edit."""
        answer = student.answer
        if answer.status == "graded" and not answer.rivals and not mend:
            return student
        try:
            files = students_own(unpacked(entries, Allowance()))
        except TooMuchError:
            return student
        programs = tuple(entry.name for entry in files if entry.suffix in (".py", ".ipynb"))
        student = replace(student, choices=programs if len(programs) > 1 else ())
        entry = next((entry for entry in files if entry.name == answer.file), None)
        if entry and mend and (copy := mended_copy(entry, mend)):
            files[files.index(entry)] = entry = copy
            student = replace(student, answer=self._answer(files, copy.name), mend=mend)
        if entry and student.answer.status == "unreadable":
            student = replace(student, unreadable=texts_of(entry))
        return student


def latest_first(uploads: list[Upload]) -> list[list[Upload]]:
    """A student's attempts. Unless every upload has a time, they all count as one."""
    times = sorted({upload.submitter.submitted for upload in uploads}, reverse=True)
    if not all(times):
        return [uploads]
    return [[upload for upload in uploads if upload.submitter.submitted == time] for time in times]


def submitter_of(attempt: list[Upload]) -> Submitter:
    """Late if any of its uploads is, and with a time only if they agree on one."""
    submitter = max((upload.submitter for upload in attempt), key=lambda each: bool(each.late))
    if any(upload.submitter.submitted != submitter.submitted for upload in attempt):
        return replace(submitter, submitted="")
    return submitter


def files_of(attempt: list[Upload]) -> dict[str, Entry]:
    """An attempt's files, by their path in the download. Where two uploads hold a file of one
    name, each upload becomes a folder."""
    names = Counter(e.name for upload in attempt for e in upload.files if not e.is_folder)
    clash = len(attempt) > 1 and max(names.values(), default=0) > 1
    return {
        f"{upload.item}/{entry.name}": entry.at(upload.item, *entry.parts) if clash else entry
        for upload in attempt
        for entry in upload.files
    }


def name_among(files: dict[str, Entry], typed: str) -> str:
    """The file that is meant by its own name, or by its name in the download, in any case."""
    typed = typed.replace("\\", "/")
    meant = []
    for path, entry in files.items():
        spellings = (entry.name, entry.parts[-1], path, path.partition("/")[0])
        if typed.casefold() in map(str.casefold, spellings) and not entry.is_folder:
            meant.append(entry.name)
    return meant[0] if len(meant) == 1 else typed


def work_digest(uploads: list[Upload]) -> str:
    """The same for as long as a student's files hold the same, whatever they are called."""
    digests, room = [], sizes.STUDENT
    for entry in (e for upload in uploads for e in upload.files if not e.is_folder):
        try:
            content = entry.read(min(room, sizes.FILE))
        except UnreadableError:
            content = str(entry.size).encode()
        room -= len(content)
        digests.append(sha256(content).digest())
    return sha256(b"".join(sorted(digests))).hexdigest()[:16]
