import pytest

from dice_dojo.cli import class_screen
from dice_dojo.core.limits import Limits
from dice_dojo.grading.policy import PolicyFlags, Task
from dice_dojo.grading.run import Request, grade
from dice_dojo.platforms.known import PLATFORMS
from samples import prose, write


class Term:
    """An instructor's folder for the small kata, whose two stages are worth a point each."""

    def __init__(self, folder, kata, capsys):
        self.folder, self.out, self.kata, self.capsys = folder, folder / "out", kata, capsys
        self.right = "def digit_sum(n):\n    return sum(map(int, str(n)))\n"
        self.half = self.right + "def digital_root(n):\n    return digit_sum(n)\n"
        self.right += "def digital_root(n):\n    return n and 1 + (n - 1) % 9\n"

    def hand_in(self, files):
        write(self.folder / "class", files)

    def adjust(self, content):
        write(self.out, {"adjustments.csv": content})

    def grade(self, book=None, course=None, column=None, overwrite=False, **policy):
        """The marks by student. `said` then has what the command would have printed."""
        path = book and write(self.folder, {"book.csv": book}) / "book.csv"
        task = Task(self.kata, self.kata.core, Limits())
        flags = PolicyFlags(**policy)
        request = Request(self.folder / "class", self.out, task, 1, flags, path, column, overwrite)
        outcome = grade(request, PLATFORMS, course)
        class_screen.show(outcome, self.out, None)
        self.said = prose(self.capsys.readouterr().out)
        return {mark.submitter.id: mark for mark in outcome.marks}

    def scores(self, *arguments, **options):
        return {who: mark.score for who, mark in self.grade(*arguments, **options).items()}

    def snapshot(self):
        return {
            path: path.read_bytes()
            for path in self.out.rglob("*")
            if path.is_file() and path.suffix != ".lock"
        }


@pytest.fixture
def term(tmp_path, sums, capsys):
    return Term(tmp_path, sums, capsys)
