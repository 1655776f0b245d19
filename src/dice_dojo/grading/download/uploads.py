"""Who handed in which files."""

from dataclasses import dataclass
from pathlib import PurePosixPath

from dice_dojo.errors import UnreadableError
from dice_dojo.intake import sizes
from dice_dojo.intake.tree import Entry, is_litter
from dice_dojo.text import decode, printable

# Each name at the top of a download, with its entries: one file, or a folder and all in it.
Items = dict[str, list[Entry]]


@dataclass(frozen=True)
class Sender:
    """Who handed something in. `platform` is empty when the id is just a folder or file name."""

    id: str
    name: str = ""
    platform: str = ""
    late: bool | None = None
    submitted: str = ""  # As YYYY-MM-DD HH:MM:SS, so that later sorts last.
    zone: str = ""  # That of `submitted`, where the download gives one.
    logins: tuple[str, ...] = ()  # What another platform's gradebook may know them by.
    group: str = ""
    doubt: str = ""  # Why it is not sure whose work this is.
    warning: str = ""  # What the platform says that may bear on the mark.

    @property
    def label(self) -> str:
        return printable(f"{self.name} ({self.id})" if self.name else self.id)


@dataclass(frozen=True)
class Upload:
    """An item of a download. `files` has the names that the student gave them."""

    item: str
    sender: Sender
    files: list[Entry]


def items_of(entries: list[Entry]) -> Items:
    items: Items = {}
    for entry in entries:
        items.setdefault(entry.parts[0], []).append(entry)
    return items


def renamed(entries: list[Entry], name: str) -> list[Entry]:
    """An item's entries, under the student's own name for it."""
    if is_litter(name):
        return []
    if not name:
        return inside(entries)
    return [entry.at(name, *entry.parts[1:]) for entry in entries]


def inside(entries: list[Entry]) -> list[Entry]:
    """What a folder holds, without the folder's name."""
    return [entry.at(*entry.parts[1:]) for entry in entries if len(entry.parts) > 1]


def is_file(entries: list[Entry]) -> bool:
    return all(len(entry.parts) == 1 and not entry.is_folder for entry in entries)


def suffix_of(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


def small_text(entry: Entry) -> str:
    """The text of a small file, or none if it cannot be read."""
    try:
        return decode(entry.read(sizes.CODE))
    except UnreadableError:
        return ""
