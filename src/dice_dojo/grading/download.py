"""Open the folder or zip that the instructor named, and sort its files by student."""

import contextlib
import re
import zipfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from dice_dojo.errors import DojoError, UnreadableError
from dice_dojo.grading.gradebook import Gradebook
from dice_dojo.grading.platform import Platform
from dice_dojo.grading.uploads import (
    AnswerFinder,
    Items,
    Submitter,
    Upload,
    inside,
    is_file,
    items_of,
)
from dice_dojo.intake import sizes
from dice_dojo.intake.tree import Entry, file_entry, members, open_zip, walk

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
    def submitters(self) -> list[Submitter]:
        return [uploads[0].submitter for uploads in self.uploads.values()]


@contextmanager
def open_roster(
    source: Path,
    out: Path,
    reader: AnswerFinder,
    platforms: Sequence[Platform],
    book: Gradebook | None = None,
) -> Iterator[Roster]:
    """The files can be read for as long as the roster is open."""
    sorter = DownloadSorter(reader, platforms)
    with download(source, out, sorter.is_platform_name) as entries:
        roster = sorter.sort(sorter.unwrapped(items_of(entries)), book)
        if not roster.uploads:
            raise DojoError(
                f"{source} holds no submissions. "
                "Give a folder or zip with a file or folder a student."
            )
        yield roster


class DownloadSorter:
    def __init__(self, reader: AnswerFinder, platforms: Sequence[Platform]) -> None:
        self.reader, self.platforms = reader, platforms

    def is_platform_name(self, name: str) -> bool:
        return any(platform.named_it(name) for platform in self.platforms)

    def unwrapped(self, items: Items) -> Items:
        """Step into the folders that only wrap the class."""
        if "submitted" in items and items.keys() & BESIDE_SUBMITTED:
            return items_of(inside(items["submitted"]))
        names = students_among(items)
        if len(names) != 1 or self.is_platform_name(names[0]):
            return items
        within = self.unwrapped(items_of(inside(items[names[0]])))
        if names[0] != "submitted" and not self._is_a_class(within):
            return items
        beside = {name: entries for name, entries in items.items() if name.endswith(".csv")}
        return beside | within  # A roster may lie beside the folder.

    def _is_a_class(self, items: Items) -> bool:
        names = students_among(items)
        if any(map(self.is_platform_name, names)):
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
        for upload in sorted(uploads, key=lambda upload: natural_key(upload.submitter.id)):
            by_student.setdefault(upload.submitter.id, []).append(upload)
        return Roster(by_student, ignored)


def students_among(items: Items) -> list[str]:
    return [name for name in items if not NOT_A_STUDENT.fullmatch(name)]


def plain_upload(name: str, entries: list[Entry]) -> Upload:
    """A file or folder that is named for its student."""
    if not is_file(entries):
        return Upload(name, Submitter(name, logins=(name,)), inside(entries))
    student = INNER_SUFFIX.sub("", entries[0].stem)
    return Upload(name, Submitter(student, logins=(student,)), entries)


def natural_key(text: str) -> list[str | int]:
    """A key that sorts s2 before s10."""
    return [int(part) if n % 2 else part for n, part in enumerate(re.split("([0-9]{1,18})", text))]


@contextlib.contextmanager
def download(
    source: Path, out: Path, is_platform_name: Callable[[str], bool]
) -> Iterator[list[Entry]]:
    """Every entry but the output folder. A name that a platform made is never litter."""
    if source.is_dir():
        entries = list(walk(source.resolve(), [out.resolve()], keep=is_platform_name))
        if len(entries) == 1 and holds_a_class(lone := source / entries[0].name, is_platform_name):
            raise DojoError(f"{lone} is a whole class's download. Give that file as the source.")
        yield entries
    elif not source.is_file():
        raise DojoError(f"{source} does not exist. Give the folder or zip of submissions.")
    elif source.suffix.lower() == ".zip" or zipfile.is_zipfile(source):
        with source.open("rb") as file:
            archive = open_zip(str(source), file, sizes.DOWNLOAD_FILES)
            yield list(members(archive, keep=is_platform_name))
    else:
        yield [file_entry(source)]


def holds_a_class(path: Path, is_platform_name: Callable[[str], bool]) -> bool:
    if path.suffix.lower() != ".zip" or is_platform_name(path.name) or path.is_symlink():
        return False
    try:
        with path.open("rb") as file:
            items = {e.parts[0] for e in members(open_zip(path.name, file, sizes.DOWNLOAD_FILES))}
    except (UnreadableError, OSError):
        return False
    return sum(map(is_platform_name, items)) > 1
