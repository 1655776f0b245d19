"""Moodle: `<name>_<number>_assignsubmission_file/`, and its offline grading worksheet.

The number is a participant's or, in a group assignment, a group's. Only the worksheet tells.
"""

import re
import unicodedata
from collections import Counter

from dice_dojo.errors import DojoError
from dice_dojo.grading.gradebook import Gradebook, Line, logins_of, points_from, uses_decimal_comma
from dice_dojo.grading.marks import Mark
from dice_dojo.grading.pages import feedback_page
from dice_dojo.grading.platform import Platform
from dice_dojo.grading.policy import Task
from dice_dojo.grading.sheet import Row, Sheet, normalized
from dice_dojo.grading.times import platform_time
from dice_dojo.grading.uploads import Items, Submitter, Upload, renamed
from dice_dojo.kit.kata import Kata
from dice_dojo.platforms.pasted import as_plain_text
from dice_dojo.text import some

# Those who are in no group hand in together, as "Default group", with no number.
NAME = re.compile(
    r"(?P<name>.*?)(?:_(?P<id>\d+))?_assignsubmission_(?P<kind>file|onlinetext)_?(?P<file>.*)"
)
# "Grade can be changed" is answered in the teacher's language.
NO = {
    *("no", "non", "nein", "nee", "não", "nie", "ne", "nej", "nei", "ei", "nem", "nu", "ez"),
    *("hayır", "нет", "ні", "όχι", "לא", "لا", "いいえ", "否", "아니오"),  # noqa: RUF001
}
TIME = re.compile(r"20\d\d.*\d:\d\d")
NOT_IN_WORKSHEET = (
    "The worksheet has no group and no participant with this name and number. Export it again, "
    "or write this id under `group` in the row of each student whose work it is."
)


class Moodle(Platform):
    name = "moodle"
    marks_go = (
        "Moodle first: the assignment's submissions, Upload grading worksheet. Moodle skips each "
        "row that has changed there since the export, so export it again after any upload."
    )
    feedback_goes = (
        "Moodle after the worksheet: the assignment's submissions, Upload multiple feedback files "
        "in a zip."
    )
    why_no_feedback = (
        "Moodle's times, and the zip of feedback, need its grading worksheet: only that tells a "
        "group's folder from a student's. Turn on Offline grading worksheet in the assignment's "
        "settings, download it, and give it with --gradebook."
    )

    def named_it(self, name: str) -> bool:
        return bool(NAME.fullmatch(name))

    def uploads(self, items: Items, kata: Kata, book: Gradebook | None) -> list[Upload]:
        found = {item: match for item in items if (match := NAME.fullmatch(item))}
        folders = {(match["name"], match["id"] or "") for match in found.values()}
        submitters = whose(folders, book.lines if book and book.platform == self.name else [])
        uploads = []
        for item, match in found.items():
            files = renamed(items[item], match["file"])
            if match["kind"] == "onlinetext":
                files = [as_plain_text(e) if e.suffix == ".html" else e for e in files]
            uploads += [
                Upload(item, s, files) for s in submitters[match["name"], match["id"] or ""]
            ]
        return uploads

    def gradebook(self, sheet: Sheet, kata: Kata, column: str | None) -> Gradebook | None:
        table = sheet.table("identifier") or (column and sheet.table(normalized(column)))
        return read_worksheet(sheet, *table, column or "Grade") if table else None

    def feedback_file(self, mark: Mark, uploads: list[Upload], task: Task) -> tuple[str, str]:
        """Moodle reads the participant's number from after the first underscore."""
        name = (
            re.sub(r'[_/\\:*?"<>|\x00-\x1f]', " ", mark.submitter.name).strip(". ") or "Participant"
        )
        folder = f"{name}_{mark.submitter.id}_assignsubmission_file"
        return f"{folder}/feedback.html", feedback_page(mark, task)


def whose(
    folders: set[tuple[str, str]], lines: list[Line]
) -> dict[tuple[str, str], list[Submitter]]:
    """Who is behind each name and number of the download."""
    by_number = {line.id: line for line in lines}
    names = [letters_and_digits(name) for name, _ in folders]
    at = group_column(lines, set(names))
    by_group: dict[str, list[Line]] = {}
    for member in lines:
        by_group.setdefault(letters_and_digits(member.groups[at]), []).append(member)
    submitters = {}
    for name, number in folders:
        members, line = by_group.get(letters_and_digits(name), []), by_number.get(number)
        if members and letters_and_digits(name) and names.count(letters_and_digits(name)) == 1:
            found = [submitter_of(member, name, group=member.groups[at]) for member in members]
        elif line and not members and is_called(line, name):
            found = [submitter_of(line, name)]
        elif number and not lines:
            found = [Submitter(number, name.strip(), Moodle.name)]
        else:
            found = [
                Submitter(f"{name}_{number}".strip("_"), "", Moodle.name, doubt=NOT_IN_WORKSHEET)
            ]
        submitters[name, number] = found
    return submitters


def group_column(lines: list[Line], folder_names: set[str]) -> int:
    """Of the cells that may hold a row's group, the one that most often names a folder."""
    hits = Counter(
        at
        for line in lines
        for at, cell in enumerate(line.groups)
        if letters_and_digits(cell) in folder_names
    )
    return hits.most_common(1)[0][0] if hits else 0


def submitter_of(line: Line, name: str, group: str = "") -> Submitter:
    return Submitter(
        line.id,
        line.name or name,
        Moodle.name,
        submitted=platform_time(line.submitted),
        group=group,
        timed=True,
        due=line.due,
        extended="extension" in normalized(line.status),
        draft="draft" in normalized(line.status),
    )


def is_called(line: Line, name: str) -> bool:
    """A folder's name may have more in it, such as a group. Under blind marking it has none."""
    ours, theirs = words(line.name), words(name)
    if ours and ours <= theirs:
        return True
    is_blind = not ours or any(theirs | {line.id} == words(cell) for cell in line.row.cells)
    return is_blind and not line.groups[0]


def words(name: str) -> set[str]:
    """Moodle drops punctuation from a name that it gives to a folder."""
    spaced = re.sub(r"(?<=\D)(?=\d)|[-_]", " ", name)
    return set(map(letters_and_digits, spaced.split())) - {""}


def letters_and_digits(name: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name).casefold()))


def read_worksheet(sheet: Sheet, header: Row, rows: list[Row], title: str) -> Gradebook:
    grade = header.column(normalized(title))
    if grade is None:
        raise DojoError(
            f"{sheet.name} has no column '{title}'. Name the grade's column with --column. "
            f"The columns are: {some(header.cells, 20)}."
        )
    at = (
        columns_by_title(header)
        if "identifier" in header.titles
        else columns_by_place(header, grade)
    )
    if "identifier" in header.titles:
        group_columns = [header.column("group")]
    else:  # The group stands just before the grade, or before the marker.
        group_columns = [each for each in (grade - 1, grade - 2) if each > 1] or [None]
    lines = [
        Line(
            row,
            id=participant[0],
            name=row[at["name"]],
            logins=logins_of(header, row, row[at["name"]]),
            points=points_from(sheet, row[at["most"]], f"the maximum grade of {row[at['id']]}"),
            locked=normalized(row[at["changeable"]]) in map(normalized, NO),
            groups=tuple(row[each] for each in group_columns),
            due=own_deadline(header, row, grade),
            submitted=row[at["submitted"]],
            status=row[header.column("status")],
        )
        for row in rows
        if (participant := re.search(r"\d+$", row[at["id"]]))
    ]
    if not lines:
        raise DojoError(f"{sheet.name} lists no participants. Export the grading worksheet again.")
    comma = uses_decimal_comma(sheet, lines[0].row[at["most"]])
    return Gradebook(
        sheet,
        platform=Moodle.name,
        title=header[grade],
        column=grade,
        lines=lines,
        decimal_comma=comma,
        comments=at["comments"],
        takes_bonus=False,
    )


def columns_by_title(header: Row) -> dict[str, int | None]:
    return {
        "id": header.column("identifier"),
        "name": header.column("full name"),
        "most": header.column("maximum grade"),
        "changeable": header.column("grade can be changed"),
        "submitted": header.column("last modified (submission)"),
        "comments": header.column("feedback comments"),
    }


def columns_by_place(header: Row, grade: int) -> dict[str, int | None]:
    """In another language, only the order is known. The two titles with brackets are the times
    of the submission and of the grade."""
    times = [at for at, title in enumerate(header.titles) if at > grade and "(" in title]
    has_comments = bool(times) and bool(header[times[-1] + 1])
    return {
        "id": 0,
        "name": 1 if grade > 2 else None,
        "most": grade + 1,
        "changeable": times[0] - 1 if times else grade + 2,
        "submitted": times[0] if len(times) == 2 else None,
        "comments": times[-1] + 1 if has_comments else None,
    }


def own_deadline(header: Row, row: Row, grade: int) -> str | None:
    """With overrides, each row has an opening, a due and a cut-off date before the grade. In
    another language it is not known which is which."""
    if "identifier" not in header.titles:
        return "" if any(TIME.search(cell) for cell in row.cells[:grade]) else None
    cell = row[header.column("due date")]
    return platform_time(cell) if cell.strip("-") else None
