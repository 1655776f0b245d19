"""What grading asks of a learning platform. `dice_dojo.platforms` has a subclass for each."""

import zipfile
from typing import Protocol

from dice_dojo.grading.gradebook import Gradebook
from dice_dojo.grading.marks import CourseShare, Mark
from dice_dojo.grading.policy import Task
from dice_dojo.grading.sheet import Sheet
from dice_dojo.grading.uploads import Items, Upload
from dice_dojo.kit.kata import Kata


class Platform:
    """A platform overrides `uploads`, and whatever else it has."""

    name = ""  # As in upload-to-canvas.csv.
    marks_go = ""  # Where the instructor uploads the filled gradebook.
    feedback_goes = ""  # And the zip of feedback. Without this, no zip is made.
    why_no_feedback = ""  # If no zip can be made without the platform's gradebook, the reason.
    late_warning = ""  # What to know before taking a late penalty.

    def named_it(self, name: str) -> bool:
        """Whether a file's or folder's name has the form that this platform gives."""
        return False

    def uploads(self, items: Items, kata: Kata, book: Gradebook | None) -> list[Upload]:
        """The items of a download that came from this platform, and who sent each."""
        raise NotImplementedError

    def gradebook(self, sheet: Sheet, kata: Kata, column: str | None) -> Gradebook | None:
        """The sheet as a gradebook, if this platform exported it."""
        return None

    def feedback_file(
        self, mark: Mark, uploads: list[Upload], task: Task
    ) -> tuple[str, str | bytes] | None:
        """A student's file in the zip of feedback, or None if the platform can take none."""
        return None


class Course(Protocol):
    """A gradebook that is written in place, and in which people also mark by hand."""

    @property
    def points(self) -> dict[str, float]:
        """What each stage is worth there."""

    @property
    def parts(self) -> dict[str, float]:
        """The notebook's other questions, which people mark, with their points."""

    @property
    def other_points(self) -> float:
        """What the assignment's other notebooks are worth together."""

    def enter(self, marks: list[Mark]) -> dict[str, CourseShare]:
        """Enter the judge's verdicts, and tell what the course adds for each student entered."""

    def enter_final(self, marks: list[Mark]) -> None:
        """Make the course's own totals equal to these marks."""


def add_to_zip(archive: zipfile.ZipFile, name: str, content: str | bytes) -> None:
    """Without the time of day, so that the same feedback makes the same zip."""
    info = zipfile.ZipInfo(name)
    info.external_attr = 0o644 << 16
    archive.writestr(info, content, zipfile.ZIP_DEFLATED)
