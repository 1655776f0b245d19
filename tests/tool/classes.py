"""Downloads and gradebooks, for the tests of grading."""

import csv
import io
import zipfile

from dice_dojo.core.limits import Limits
from dice_dojo.feedback.results import Result
from dice_dojo.grading.download import open_roster
from dice_dojo.grading.marks import Mark
from dice_dojo.grading.policy import Task
from dice_dojo.grading.run import Request, read_gradebook
from dice_dojo.grading.uploads import AnswerFinder, Submitter
from dice_dojo.intake.answer import Answer
from dice_dojo.platforms.known import PLATFORMS
from samples import YACHT, write

TASK = Task(YACHT, YACHT.core, Limits())
CANVAS = """\
Student,ID,SIS Login ID,Section,Farkle (7),Yacht (8),Current Score
,,,,,Manual Posting,
    Points Possible,,,,5.00,10.00,(read only)
"Sé, 01",11,s01,A,2.50,{},50.00
"S, 02",12,s02,A,,EX,
"S, 03",13,s03,A,,7.00,
"S, 04",14,s04,A,,1.00,
"""
MOODLE = """\
Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed,Last modified (grade)
Participant 11,Sé 01,Submitted,{},10.00,Yes,-
Participant 12,S 02,Submitted,,10.00,No,-
Participant 13,S 03,Submitted,7.00,10.00,Yes,-
Participant 14,S 04,No submission,1.00,10.00,Yes,-
"""


def mark(student, platform, score):
    status = "unreadable" if score is None else "graded"
    submitter = Submitter(student, platform=platform, logins=() if platform else (student,))
    return Mark(submitter, Answer(status), Result("yacht", status, 6), score, 6)


def opened(folder, data, column=None, kata=YACHT):
    """The gradebook with these bytes."""
    path = write(folder, {"book.csv": data}) / "book.csv"
    task = Task(kata, kata.core, Limits())
    return read_gradebook(Request(folder, folder, task, gradebook=path, column=column), PLATFORMS)


def students_in(source, kata=YACHT, book=None):
    reader = AnswerFinder(kata)
    with open_roster(source, source / "out", reader, PLATFORMS, book) as roster:
        return [reader.student(uploads) for uploads in roster.uploads.values()]


def saved(text, encoding="utf-8", separator=",", comma=False, blank="", line_end="\r\n"):
    """A table as a spreadsheet might save it."""
    rows = list(csv.reader(io.StringIO(text.replace("{}", ""))))
    rows = [[cell.replace(".", "," if comma else ".") for cell in row] for row in rows]
    buffer = io.StringIO()
    csv.writer(buffer, delimiter=separator, lineterminator="\n").writerows(rows)
    return buffer.getvalue().replace("\n", line_end + blank).encode(encoding)


def rows_in(path, key):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {row[key]: row for row in csv.DictReader(file)}


def unzipped(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
