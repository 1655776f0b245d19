"""Canvas: its download and its gradebook.

A file's name is `<name>[_LATE]_<user id>_<file id>_<file>`, or `[LATE_]anon_<id>_...`.
A group's name may end in a number and a file's may start with one, so a name can have several
readings. The other files and the gradebook decide, and otherwise it is left in doubt.
"""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace

from dice_dojo.errors import DojoError
from dice_dojo.grading.gradebook import Gradebook, Line, logins_of, points_from, uses_decimal_comma
from dice_dojo.grading.marks import Mark
from dice_dojo.grading.pages import feedback_text
from dice_dojo.grading.platform import Platform
from dice_dojo.grading.policy import Task
from dice_dojo.grading.sheet import Row, Sheet, normalized, number
from dice_dojo.grading.uploads import Items, Submitter, Upload, renamed, suffix_of
from dice_dojo.intake.tree import Entry
from dice_dojo.kit.kata import Kata
from dice_dojo.kit.kit import Kit
from dice_dojo.platforms.canvas_feedback import with_feedback
from dice_dojo.platforms.pasted import as_plain_text
from dice_dojo.text import some

REST = r"_(?:(?P<file_id>[1-9][0-9]*)_|(?=(?:text|link)\.html$))(?P<file>.+)"
ANONYMOUS = re.compile(rf"(?P<late>LATE_)?anon_(?P<user>[^\W_]+){REST}")
AFTER_THE_NAME = re.compile(rf"(?P<late>_LATE)?_(?P<user>[1-9][0-9]*){REST}")
# What Canvas adds to a name that the student has uploaded before.
REPEAT = re.compile(r"-(\d{1,3}|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})(?=\.\w+$)")
IDENTITY = {
    *("student", "lastname", "firstname", "id", "sis user id", "sis login id"),
    *("integration id", "root account", "section"),
}
ANONYMOUS_GRADING = (
    "Every cell of the assignment is N/A, as Canvas exports it while anonymous grading is on and "
    "its grades are not posted. Turn anonymous grading off or post the grades, then download the "
    "submissions and export the gradebook again."
)
ASSIGNMENT = re.compile(r".*\(\d+\)")


@dataclass(frozen=True)
class Reading:
    name: str
    late: bool
    user: str
    file_id: str  # A text entry has none.
    file: str

    @classmethod
    def of(cls, name: str, rest: re.Match[str]) -> "Reading":
        return cls(name, bool(rest["late"]), rest["user"], rest["file_id"] or "", rest["file"])


class Canvas(Platform):
    name = "canvas"
    marks_go = "Canvas: Grades, Import."
    feedback_goes = "Canvas: the assignment's page, Re-Upload Submissions."
    late_warning = "Canvas may apply its own late penalty too: see Late Policies in its gradebook."

    def named_it(self, name: str) -> bool:
        return bool(readings(name))

    def uploads(self, items: Items, kata: Kata, book: Gradebook | None) -> list[Upload]:
        lines = book.lines if book and book.platform == self.name else []
        return read_download(items, kata, {line.id: line.name for line in lines})

    def gradebook(self, sheet: Sheet, kata: Kata, column: str | None) -> Gradebook | None:
        return read_export(sheet, kata, column)

    def feedback_file(
        self, mark: Mark, uploads: list[Upload], task: Task
    ) -> tuple[str, str | bytes] | None:
        """A copy of the file that was marked, or else of any that can hold feedback."""
        text = feedback_text(mark, task, personal=not mark.submitter.group)  # All members get it.
        for upload in sorted(uploads, key=lambda upload: not holds(upload, mark.file)):
            prefix = prefix_of(upload)
            content = with_feedback(upload, text, mark) if prefix and upload.files else None
            if content:
                return f"{prefix}_feedback{suffix_of(upload.item)}", content
        return None


def readings(item: str) -> list[Reading]:
    if anonymous := ANONYMOUS.fullmatch(item):
        return [Reading.of("", anonymous)]
    found = []
    for underscore in re.finditer("_", item):
        name = item[: underscore.start()]
        if re.search(r"\s|_LATE", name) or ("_" in name and "." not in item):
            break
        if rest := AFTER_THE_NAME.fullmatch(item, underscore.start()):
            found.append(Reading.of(name, rest))
    late = [reading for reading in found if reading.late]  # Names are in lower case.
    return late or found


def read_download(items: Items, kata: Kata, names: dict[str, str]) -> list[Upload]:
    """`names` has the gradebook's name for each user id."""
    possible = {item: found for item in items if (found := readings(item))}
    sure = [found[0] for found in possible.values() if len(found) == 1]
    if not is_canvas(sure or [found[0] for found in possible.values()], len(possible), len(items)):
        return []
    evidence = Evidence(sure, names)
    by_student: dict[str, list[Upload]] = {}
    for item, found in possible.items():
        left = evidence.narrowed(found)
        files = renamed(items[item], left[0].file)
        if not left[0].file_id and left[0].file == "text.html":
            files = [as_plain_text(entry) for entry in files]
        submitter = submitter_of(item, left)
        by_student.setdefault(submitter.id, []).append(Upload(item, submitter, files))
    return [upload for own in by_student.values() for upload in with_first_names(own, kata)]


def is_canvas(found: list[Reading], fitting: int, items: int) -> bool:
    """The form also fits names such as s01_2026_12_yacht.py. Where it fits only a few, or would
    give two people one id, the names are not Canvas's."""
    people = {(reading.user, reading.name) for reading in found}
    return len(people) == len({user for user, _ in people}) and 2 * fitting >= items - 2


class Evidence:
    def __init__(self, sure: list[Reading], names: dict[str, str]) -> None:
        self.names = names
        self.owners = {reading.user: reading.name for reading in sure}
        self.file_id_lengths = {len(reading.file_id) for reading in sure}

    def narrowed(self, found: list[Reading]) -> list[Reading]:
        """The readings that fit best, by the strongest evidence first."""
        tests: list[Callable[[Reading], bool]] = [
            lambda reading: self.owners.get(reading.user) == reading.name,
            lambda reading: reading.user not in self.owners,
            lambda reading: as_in_file_name(self.names.get(reading.user, "")) == reading.name,
            lambda reading: len(reading.file_id) in self.file_id_lengths,
            lambda reading: reading.user in self.names,
        ]
        for test in tests:
            found = [reading for reading in found if test(reading)] or found
        return found


def as_in_file_name(name: str) -> str:
    """As Canvas puts a student's name into a file's."""
    return re.sub(r"\W", "", name).lower()


def submitter_of(item: str, left: list[Reading]) -> Submitter:
    first = left[0]
    if len(left) == 1:
        return Submitter(first.user, first.name, "canvas", first.late)
    doubt = (
        f"{item} could be from user {' or '.join(reading.user for reading in left)}. Give "
        "--gradebook, and if that does not settle it, write this id under `group` in their row."
    )
    return Submitter(f"{first.name}_{first.user}", "", "canvas", first.late, doubt=doubt)


def with_first_names(own: list[Upload], kata: Kata) -> list[Upload]:
    """Let the answer find shapes-1.py as shapes.py, unless that could be either of two files."""
    wanted = Counter(REPEAT.sub("", entry.name) for upload in own for entry in upload.files)

    def restored(entry: Entry) -> list[Entry]:
        name = REPEAT.sub("", entry.name)
        is_answer = name == kata.filename or entry.suffix in (".ipynb", ".zip")
        if name == entry.name or wanted[name] > 1 or is_answer or len(entry.parts) > 1:
            return [entry]
        if entry.suffix == ".py":
            return [entry.at(name)]
        return [entry, entry.at(name)]  # A data file may really be called points-1.json.

    return [replace(u, files=[new for e in u.files for new in restored(e)]) for u in own]


def read_export(sheet: Sheet, kata: Kata, wanted: str | None) -> Gradebook | None:
    table = sheet.table("student", "id") or sheet.table("lastname", "id")
    if table is None:
        return None
    header, rows = table
    column, ids = column_for(sheet, header, kata, wanted), header.column("id")
    # The row of points has no id. Its label is translated, so its numbers tell it.
    heads = (row for row in rows if not row[ids])
    possible = next((row for row in heads if any(number(c) is not None for c in row.cells)), None)
    if possible is None:
        raise DojoError(f"{sheet.name} has no 'Points Possible' row. Export it again from Canvas.")
    points = points_from(sheet, possible[column], f"'Points Possible' for '{header[column]}'")
    name_columns = [header.column(title) for title in ("student", "lastname", "firstname")]
    lines = []
    for row in rows:
        if user := re.sub(r"[.,]0+$", "", row[ids]):
            name = ", ".join(row[at] for at in name_columns if row[at])
            locked = normalized(row[column]) in ("ex", "excused", "n/a")
            lines.append(Line(row, user, name, logins_of(header, row, user, name), points, locked))
    comma = uses_decimal_comma(sheet, possible[column])
    is_anonymous = bool(lines) and all(normalized(line.row[column]) == "n/a" for line in lines)
    return Gradebook(
        sheet,
        platform=Canvas.name,
        title=header[column],
        column=column,
        lines=lines,
        decimal_comma=comma,
        excused="EX",
        # Canvas posts every cell that differs from its own, so an old column would undo marks.
        uploaded_columns=[
            at for at, t in enumerate(header.titles) if t in IDENTITY or at == column
        ],
        problem=ANONYMOUS_GRADING if is_anonymous else "",
    )


def column_for(sheet: Sheet, header: Row, kata: Kata, wanted: str | None) -> int:
    titles = header.titles
    assignments = [at for at, title in enumerate(titles) if ASSIGNMENT.fullmatch(title)]
    if wanted:
        exact = [at for at, title in enumerate(titles) if title == normalized(wanted)]
        fits = exact or [at for at in assignments if normalized(wanted) in titles[at]]
    else:
        fits = [at for at in assignments if is_about(titles[at].replace("-", " "), kata)]
    if len(fits) != 1:
        choices = some((f"'{header[at]}'" for at in fits or assignments), 20) or "none"
        raise DojoError(
            f"{sheet.name}: cannot tell which column is for {wanted or kata.name}. "
            f"Name it with --column. The assignments are: {choices}."
        )
    return fits[0]


def is_about(title: str, kata: Kata) -> bool:
    """Farkle Strategy's column is not Farkle's."""
    named = [name for name in map(normalized, Kit(kata.root).names()) if name in title]
    ours = normalized(kata.name)
    return ours in named and not any(ours in other and other != ours for other in named)


def holds(upload: Upload, file: str) -> bool:
    return any(entry.parts[0] == file.partition("/")[0] for entry in upload.files)


def prefix_of(upload: Upload) -> str:
    """Canvas takes the first two numbers between underscores for the ids, so a name has none."""
    reading = next(each for each in readings(upload.item) if each.user == upload.submitter.id)
    if not reading.file_id:
        return ""
    if upload.item.startswith(("anon_", "LATE_anon_")):
        return f"anon_{reading.user}_{reading.file_id}"
    name = reading.name.replace("_", "")
    if not name or name.isdigit():
        name = f"student{name}"
    return f"{name}_{reading.user}_{reading.file_id}"
