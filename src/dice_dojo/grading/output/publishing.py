"""Write a run's marks into every output, and note what the instructor must be told."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from dice_dojo.grading.download.roster import Roster
from dice_dojo.grading.gradebook import Gradebook, Line
from dice_dojo.grading.mark import Mark
from dice_dojo.grading.marks.final import Scheme
from dice_dojo.grading.output import report, tables
from dice_dojo.grading.output.filling import Filler, Filling
from dice_dojo.grading.output.folder import Output
from dice_dojo.grading.output.returns import feedback_zip
from dice_dojo.grading.platform import Platform
from dice_dojo.grading.similar.page import look_alikes_page
from dice_dojo.grading.similar.search import Work, look_alikes


@dataclass
class Outcome:
    """What a run did."""

    scheme: Scheme
    ignored: list[str]  # Files of the download that were taken for the instructor's.
    notices: list[str]
    marks: list[Mark] = field(default_factory=list)
    reused: int = 0
    look_alikes: int = 0
    moved: list[tuple[str, str, str]] = field(default_factory=list)
    platforms: list[Platform] = field(default_factory=list)  # That the work or gradebook is from.
    entered: set[str] | None = None  # In the course, if there is one.
    filling: Filling | None = None
    not_returned: list[str] = field(default_factory=list)
    to_upload: list[tuple[Path, str]] = field(default_factory=list)  # A file, and where it goes.
    backups: list[Path] = field(default_factory=list)


class Publisher:
    def __init__(self, output: Output, outcome: Outcome, platforms: Sequence[Platform]) -> None:
        self.output, self.outcome = output, outcome
        self.marks, self.task = outcome.marks, outcome.scheme.task
        self.platforms = {platform.name: platform for platform in platforms}
        outcome.backups = output.backups

    def write_pages(self) -> None:
        output, marks = self.output, self.marks
        self.outcome.moved = output.moved(marks)
        pages = report.page_names([mark.sender.id for mark in marks])
        for mark in marks:
            output.write(f"feedback/{pages[mark.sender.id]}", report.feedback_page(mark, self.task))
        found = look_alikes(works_of(marks), self.task.kata)
        self.outcome.look_alikes = len(found)
        output.write("similar.csv", tables.similar_csv(found))
        output.write("similar.html", look_alikes_page(found, self.task.kata))
        output.write("report.html", report.class_page(marks, self.outcome.scheme, pages, found))
        output.write("grades.csv", tables.grades_csv(marks, self.task))
        output.write("results.json", tables.results_json(marks))

    def fill(self, book: Gradebook, lines: dict[str, Line], overwrite: bool) -> None:
        written = self.output.recall("filled", "cells")
        self.outcome.filling = Filler(book, self.task, written, overwrite).fill(self.marks, lines)
        self.output.remember("filled", "cells", written)  # Before the file can be uploaded.
        platform = self.platforms[book.platform]
        name = f"upload-to-{platform.name}.csv"
        self._for_upload(platform, name, book.sheet.to_bytes(), platform.marks_go)

    def return_feedback(self, roster: Roster) -> None:
        for name in sorted({sender.platform for sender in roster.senders} - {""}):
            platform = self.platforms[name]
            if platform.feedback_goes:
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
        sender, program = mark.sender, mark.answer.program
        if program is not None and mark.result.status == "graded":
            key = (sender.group, program.pieces) if sender.group else sender.id
            works.setdefault(key, Work(sender.id, sender.name, program, mark.result, sender.group))
    return list(works.values())
