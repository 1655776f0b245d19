"""Moodle: `<name>_<number>_assignsubmission_file/`, and its offline grading worksheet.

The number is a participant's or, in a group assignment, a group's. Only the worksheet tells.
"""

import re
import unicodedata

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
NOT_IN_WORKSHEET = (
    "The worksheet has no group and no participant with this name and number. Export it again, "
    "or write this id under `group` in the row of each student whose work it is."
)


class Moodle(Platform):
    name = "moodle"
    marks_go = "Moodle: the assignment's submissions, Upload grading worksheet."
    feedback_goes = "Moodle: the assignment's submissions, Upload multiple feedback files in a zip."
    no_gradebook_warning = (
        "If students handed in as groups, grade again with --gradebook first. "
        "Without it, Moodle gives each group's feedback to a stranger."
    )
    late_warning = (
        "Moodle's times are read from the worksheet given with --gradebook. "
        "Its extensions count only once they are in adjustments.csv."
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
    by_group: dict[str, list[Line]] = {}
    for member in lines:
        by_group.setdefault(letters_and_digits(member.group), []).append(member)
    names = [letters_and_digits(name) for name, _ in folders]
    submitters = {}
    for name, number in folders:
        members, line = by_group.get(letters_and_digits(name), []), by_number.get(number)
        if members and letters_and_digits(name) and names.count(letters_and_digits(name)) == 1:
            found = [submitter_of(member, name, group=member.group) for member in members]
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


def submitter_of(line: Line, name: str, group: str = "") -> Submitter:
    is_unusual = "draft" in normalized(line.status) or "extension" in normalized(line.status)
    return Submitter(
        line.id,
        line.name or name,
        Moodle.name,
        submitted=platform_time(line.submitted),
        group=group,
        warning=f"Moodle says: {line.status}." if is_unusual else "",
    )


def is_called(line: Line, name: str) -> bool:
    """A folder's name may have more in it, such as a group. Under blind marking it has none."""
    ours, theirs = words(line.name), words(name)
    if ours and ours <= theirs:
        return True
    is_blind = not ours or any(theirs | {line.id} == words(cell) for cell in line.row.cells)
    return is_blind and not line.group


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
    lines = [
        Line(
            row,
            id=participant[0],
            name=row[at["name"]],
            logins=logins_of(header, row, row[at["name"]]),
            points=points_from(sheet, row[at["most"]], f"the maximum grade of {row[at['id']]}"),
            locked=normalized(row[at["changeable"]]) in map(normalized, NO),
            group=row[at["group"]],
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
        "group": header.column("group"),
        "most": header.column("maximum grade"),
        "changeable": header.column("grade can be changed"),
        "submitted": header.column("last modified (submission)"),
        "comments": header.column("feedback comments"),
    }


def columns_by_place(header: Row, grade: int) -> dict[str, int | None]:
    """In another language, only the order is known. The two titles with brackets are the times
    of the submission and of the grade. Before the grade stands the group, or else the status."""
    times = [at for at, title in enumerate(header.titles) if at > grade and "(" in title]
    has_comments = bool(times) and bool(header[times[-1] + 1])
    return {
        "id": 0,
        "name": 1 if grade > 2 else None,
        "group": grade - 1 if grade > 2 else None,
        "most": grade + 1,
        "changeable": times[0] - 1 if times else grade + 2,
        "submitted": times[0] if len(times) == 2 else None,
        "comments": times[-1] + 1 if has_comments else None,
    }
