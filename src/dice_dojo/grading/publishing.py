"""Write a run's marks into every output, and note what the instructor must be told."""

import io
import json
import textwrap
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from dice_dojo.grading.download import Roster
from dice_dojo.grading.gradebook import Gradebook, Line
from dice_dojo.grading.gradebook_filling import FillReport, GradebookFiller
from dice_dojo.grading.look_alikes.search import LookAlike, Work, look_alikes
from dice_dojo.grading.marks import Mark, Scheme
from dice_dojo.grading.output_folder import OutputFolder
from dice_dojo.grading.pages import class_page, feedback_page, look_alikes_page, page_names
from dice_dojo.grading.platform import Platform, add_to_zip
from dice_dojo.grading.policy import Task
from dice_dojo.grading.sheet import to_csv
from dice_dojo.text import figure

YES_NO = {True: "yes", False: "no", None: ""}


@dataclass
class RunReport:
    """What a run did."""

    scheme: Scheme
    ignored: list[str]  # Files of the download that were taken for the instructor's.
    notices: list[str]
    vanished: list[str] = field(default_factory=list)  # From the adjustments, since the last run.
    marks: list[Mark] = field(default_factory=list)
    reused: int = 0
    look_alikes: int = 0
    moved: list[tuple[str, str, str]] = field(default_factory=list)
    platforms: list[Platform] = field(default_factory=list)  # That the work or gradebook is from.
    entered: set[str] | None = None  # In the course, if there is one.
    filling: FillReport | None = None
    not_returned: list[str] = field(default_factory=list)
    to_upload: list[tuple[Path, str]] = field(default_factory=list)  # A file, and where it goes.
    backups: list[Path] = field(default_factory=list)


class Publisher:
    def __init__(
        self, output: OutputFolder, outcome: RunReport, platforms: Sequence[Platform]
    ) -> None:
        self.output, self.outcome = output, outcome
        self.marks, self.task = outcome.marks, outcome.scheme.task
        self.platforms = {platform.name: platform for platform in platforms}
        outcome.backups = output.backups

    def write_pages(self) -> None:
        output, marks = self.output, self.marks
        self.outcome.moved = output.moved(marks)
        pages = page_names([mark.submitter.id for mark in marks])
        for mark in marks:
            output.write(f"feedback/{pages[mark.submitter.id]}", feedback_page(mark, self.task))
        found = look_alikes(works_of(marks), self.task.kata)
        self.outcome.look_alikes = len(found)
        output.write("similar.csv", similar_csv(found))
        output.write("similar.html", look_alikes_page(found, self.task.kata))
        output.write("report.html", class_page(marks, self.outcome.scheme, pages, found))
        output.write("grades.csv", grades_csv(marks, self.outcome.scheme))
        output.write("results.json", results_json(marks))

    def fill(self, book: Gradebook, lines: dict[str, Line], overwrite: bool) -> None:
        if book.problem:
            self.outcome.notices.append(f"No marks were filled into the gradebook. {book.problem}")
            return
        written = self.output.recall("filled", "cells")
        self.outcome.filling = GradebookFiller(book, self.task, written, overwrite).fill(
            self.marks, lines
        )
        self.output.remember("filled", "cells", written)  # Before the file can be uploaded.
        platform = self.platforms[book.platform]
        name = f"upload-to-{platform.name}.csv"
        self._for_upload(platform, name, book.to_upload(), platform.marks_go)

    def return_feedback(self, roster: Roster, book: Gradebook | None) -> None:
        for name in sorted({submitter.platform for submitter in roster.submitters} - {""}):
            platform = self.platforms[name]
            if platform.why_no_feedback and not (book and book.platform == name):
                self.outcome.notices.append(platform.why_no_feedback)
            elif platform.feedback_goes:
                content, left_out = feedback_zip(platform, self.marks, roster, self.task)
                self.outcome.not_returned += left_out
                self._for_upload(platform, f"return-to-{name}.zip", content, platform.feedback_goes)

    def _for_upload(self, platform: Platform, name: str, content: bytes, where: str) -> None:
        self.output.write(name, content)
        self.outcome.to_upload.append((self.output.folder / name, where))
        if platform not in self.outcome.platforms:
            self.outcome.platforms.append(platform)


def works_of(marks: list[Mark]) -> list[Work]:
    """The programs to compare. That which a group shares is there once."""
    works: dict[object, Work] = {}
    for mark in marks:
        submitter, program = mark.submitter, mark.answer.program
        if program is not None and mark.result.status == "graded":
            key = (submitter.group, program.pieces) if submitter.group else submitter.id
            works.setdefault(
                key, Work(submitter.id, submitter.name, program, mark.result, submitter.group)
            )
    return list(works.values())


def grades_csv(marks: list[Mark], scheme: Scheme) -> str:
    rows = [grades_row(mark, scheme) for mark in marks]
    return to_csv([rows[0].keys(), *(row.values() for row in rows)])


def grades_row(mark: Mark, scheme: Scheme) -> dict[str, str]:
    """Scripts rely on the order of the columns: a new one goes at the end."""
    task = scheme.task
    return {
        "student": mark.submitter.id,
        "kata": task.kata.name,
        "status": mark.result.status,
        "score": figure(mark.score),
        "max_score": figure(mark.max_score),
        "name": mark.submitter.name,
        "late": YES_NO[mark.submitter.late],
        "submitted": mark.submitter.submitted,
        "review": " ".join(mark.review),
        **{f"stage_{stage.id}": figure(mark.stage_scores.get(stage.id)) for stage in task.stages},
        "judged": figure(mark.result.score),
        "file": mark.file,
        "days_late": str(mark.days_late or ""),
        "excused": "yes" if mark.excused else "",
        "group": mark.submitter.group,
        "comment": mark.comment,
        **{f"part_{part}": figure(mark.stage_scores.get(part)) for part in scheme.parts},
    }


def results_json(marks: list[Mark]) -> str:
    """A record at a time, as indenting a large class at once takes much memory."""
    records = (textwrap.indent(json.dumps(mark.record(), indent=1), " ") for mark in marks)
    return "[\n" + ",\n".join(records) + "\n]\n"


def similar_csv(found: list[LookAlike]) -> str:
    rows = [(each.student, each.other, each.reason) for each in found]
    return to_csv([("student", "other", "reason"), *rows])


def feedback_zip(
    platform: Platform, marks: list[Mark], roster: Roster, task: Task
) -> tuple[bytes, list[str]]:
    """The zip, and those who handed in but whose feedback cannot go in it."""
    buffer, left_out = io.BytesIO(), []
    with zipfile.ZipFile(buffer, "w") as archive:
        for mark in (mark for mark in marks if not mark.is_pending):
            file, uploads = None, roster.uploads.get(mark.submitter.id, [])
            if mark.submitter.platform == platform.name and not mark.submitter.doubt:
                own = [upload for upload in uploads if upload.submitter.platform == platform.name]
                file = platform.feedback_file(mark, own, task)
            if file:
                add_to_zip(archive, *file)
            elif uploads:
                left_out.append(mark.submitter.label)
    return buffer.getvalue(), left_out
