"""Sort the files of a download by student."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from dice_dojo.errors import DojoError
from dice_dojo.grading.download.attempts import Reader
from dice_dojo.grading.download.source import download
from dice_dojo.grading.download.uploads import Items, Sender, Upload, inside, is_file, items_of
from dice_dojo.grading.gradebook import Gradebook
from dice_dojo.grading.platform import Platform
from dice_dojo.intake.tree import Entry

# Loose files of these kinds are the instructor's, unless they hold an answer.
NOT_A_STUDENT = re.compile(
    r"(readme|licen[cs]e|requirements|notes|conftest|__init__)(\.\w+)?|test_.*\.py"
    r"|.*\.(csv|tsv|xlsx?|md|html?|toml|ini|json|ya?ml|log|db)",
    re.IGNORECASE,
)
INNER_SUFFIX = re.compile(r"(?<=.)\.(py|pyw|ipynb|tar)$", re.IGNORECASE)  # As in s01.py.txt.
BESIDE_SUBMITTED = {"nbgrader_config.py", "source", "gradebook.db"}
FEW_FILES = 5  # So many files in a lone folder may be one answer and its helpers.


@dataclass(frozen=True)
class Roster:
    """Each student's uploads, by id. `ignored` names what was taken for the instructor's."""

    uploads: dict[str, list[Upload]]
    ignored: list[str]

    @property
    def senders(self) -> list[Sender]:
        return [uploads[0].sender for uploads in self.uploads.values()]


@contextmanager
def open_roster(
    source: Path,
    out: Path,
    reader: Reader,
    platforms: Sequence[Platform],
    book: Gradebook | None = None,
) -> Iterator[Roster]:
    """The files can be read for as long as the roster is open."""
    sorter = Sorter(reader, platforms)
    with download(source, out, sorter.is_platforms) as entries:
        roster = sorter.sort(sorter.unwrapped(items_of(entries)), book)
        if not roster.uploads:
            raise DojoError(
                f"{source} holds no submissions. "
                "Give a folder or zip with a file or folder a student."
            )
        yield roster


class Sorter:
    def __init__(self, reader: Reader, platforms: Sequence[Platform]) -> None:
        self.reader, self.platforms = reader, platforms

    def is_platforms(self, name: str) -> bool:
        return any(platform.made(name) for platform in self.platforms)

    def unwrapped(self, items: Items) -> Items:
        """Step into the folders that only wrap the class."""
        if "submitted" in items and items.keys() & BESIDE_SUBMITTED:
            return items_of(inside(items["submitted"]))
        names = students_among(items)
        if len(names) != 1 or self.is_platforms(names[0]):
            return items
        within = self.unwrapped(items_of(inside(items[names[0]])))
        if names[0] != "submitted" and not self._is_a_class(within):
            return items
        beside = {name: entries for name, entries in items.items() if name.endswith(".csv")}
        return beside | within  # A roster may lie beside the folder.

    def _is_a_class(self, items: Items) -> bool:
        names = students_among(items)
        if any(map(self.is_platforms, names)):
            return True
        if any(name.partition(".")[0] in (self.reader.kata.name, "katas") for name in names):
            return False
        if 1 < len(names) <= FEW_FILES and all(is_file(items[name]) for name in names):
            return not self.reader.is_one_program([items[name][0] for name in names])
        return len(names) > 1

    def sort(self, items: Items, book: Gradebook | None) -> Roster:
        uploads: list[Upload] = []
        for platform in self.platforms:
            uploads += platform.uploads(items, self.reader.kata, book)
            taken = {upload.item for upload in uploads}
            items = {name: entries for name, entries in items.items() if name not in taken}
        ignored = []
        for name, entries in items.items():
            if (
                is_file(entries)
                and NOT_A_STUDENT.fullmatch(name)
                and not self.reader.works(entries)
            ):
                ignored.append(name)
            else:
                uploads.append(plain_upload(name, entries))
        by_student: dict[str, list[Upload]] = {}
        for upload in sorted(uploads, key=lambda upload: natural(upload.sender.id)):
            by_student.setdefault(upload.sender.id, []).append(upload)
        return Roster(by_student, ignored)


def students_among(items: Items) -> list[str]:
    return [name for name in items if not NOT_A_STUDENT.fullmatch(name)]


def plain_upload(name: str, entries: list[Entry]) -> Upload:
    """A file or folder that is named for its student."""
    if not is_file(entries):
        return Upload(name, Sender(name, logins=(name,)), inside(entries))
    student = INNER_SUFFIX.sub("", entries[0].stem)
    return Upload(name, Sender(student, logins=(student,)), entries)


def natural(text: str) -> list[str | int]:
    """A key that sorts s2 before s10."""
    return [int(part) if n % 2 else part for n, part in enumerate(re.split("([0-9]{1,18})", text))]
