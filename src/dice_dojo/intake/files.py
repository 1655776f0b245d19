"""One student's own files: zips opened, and without what is ours or Python's."""

import io
from collections.abc import Iterable, Iterator
from dataclasses import replace

from dice_dojo.core.given import is_given_file
from dice_dojo.core.limits import too_large
from dice_dojo.errors import DojoError, UnreadableError
from dice_dojo.intake import sizes
from dice_dojo.intake.tree import Entry, members, open_zip

# No program is in these, and none that a kata asks for opens them.
DOCUMENTS = {".docx", ".gif", ".jpeg", ".jpg", ".mov", ".mp4", ".pdf", ".png", ".pptx"}
DATA = {".csv", ".npy", ".npz", ".xlsx"}
# In a clone of a whole kit, these folders beside katas/ are ours and not the student's.
KIT_FOLDERS = ["solutions", "tests", "notebooks", "examples", "benchmarks", "docs", "src/dice_dojo"]
ZIP_START = b"PK\x03\x04"


class TooMuchError(DojoError):
    """A submission as a whole is past a limit."""


class Allowance:
    """What may still be listed and read for one student."""

    def __init__(self) -> None:
        self._files = self._bytes = 0

    def count(self, entries: list[Entry]) -> None:
        self._files += len(entries)
        if self._files > sizes.STUDENT_FILES:
            raise TooMuchError(
                f"This submission has over {sizes.STUDENT_FILES:,} files. Keep only the answer."
            )

    def read(self, entry: Entry, most: int = sizes.FILE) -> bytes:
        if entry.size <= most:
            self._bytes += entry.size
        if self._bytes > sizes.STUDENT:
            raise TooMuchError(too_large("This submission", self._bytes, sizes.STUDENT))
        return entry.read(most)


def unpacked(entries: list[Entry], allowance: Allowance, depth: int = 0) -> Iterator[Entry]:
    """The entries, with each zip as a folder of that name."""
    allowance.count(entries)
    for entry in entries:
        if not is_zip(entry):
            yield entry
        elif depth == sizes.NESTING:
            yield Entry(entry.parts, problem=f"is a zip inside {depth} others. Unpack it.")
        else:
            try:
                data = io.BytesIO(allowance.read(entry, sizes.INNER_ARCHIVE))
                inner = members(open_zip(entry.name, data, sizes.STUDENT_FILES))
            except UnreadableError as error:
                yield Entry(entry.parts, problem=str(error).removeprefix(f"{entry.name} "))
            else:
                inside = [each.at(*entry.parts, *each.parts) for each in inner]
                yield from unpacked(inside, allowance, depth + 1)


def is_zip(entry: Entry) -> bool:
    """By its name, or by its first bytes: students rename a zip to get it past an upload form."""
    if entry.opener is None or entry.suffix in DOCUMENTS | DATA or is_given_file(entry.parts[-1]):
        return False
    try:
        return entry.suffix == ".zip" or replace(entry, size=4).read() == ZIP_START
    except UnreadableError:
        return False


def students_own(entries: Iterable[Entry]) -> list[Entry]:
    """The files, without the rest of a kit, a virtual environment and our self-check."""
    files = [entry for entry in entries if not entry.is_folder]
    left_out: set[tuple[str, ...]] = set()
    for entry in files:
        match entry.parts:
            case (*kit, "katas", _, "kata.toml"):
                left_out.update((*kit, *folder.split("/")) for folder in KIT_FOLDERS)
            case (*environment, "pyvenv.cfg") if environment:
                left_out.add(tuple(environment))
    return [
        entry
        for entry in files
        if left_out.isdisjoint(entry.folders) and not is_given_file(entry.parts[-1])
    ]
