"""List the files of a folder or a zip alike. Nothing is unpacked to disk; no link is followed."""

import contextlib
import io
import re
import stat
import unicodedata
import zipfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path, PurePosixPath
from typing import IO

from dice_dojo.core.limits import too_large
from dice_dojo.errors import UnreadableError
from dice_dojo.intake import sizes

LITTER = re.compile(
    r"[.#].*|~\$.*|.*(~|\.bak|\.orig|\.swp|\.tmp|\.pyc|:zone\.identifier)|icon\r"
    r"|__macosx|__pycache__|thumbs\.db|desktop\.ini|venv|node_modules|site-packages",
    re.IGNORECASE | re.DOTALL,
)
UTF8_NAMES = 0x800  # A zip's flag.
JUNCTION = 0xA0000003  # The reparse tag of Windows' link to a folder.
INDEX_BYTES = 300  # The most that a zip's index may spend on a file, on average.
Keep = Callable[[str], bool] | None


@dataclass(frozen=True)
class Entry:
    """A file. One without an opener is an empty folder or, with `problem` set, cannot be read."""

    parts: tuple[str, ...]
    size: int = 0
    opener: Callable[[], IO[bytes]] | None = None
    problem: str = ""

    @property
    def name(self) -> str:
        return "/".join(self.parts)

    @cached_property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()

    @property
    def stem(self) -> str:
        return PurePosixPath(self.name).stem

    @property
    def is_folder(self) -> bool:
        return self.opener is None and not self.problem

    @property
    def folders(self) -> list[tuple[str, ...]]:
        """Each folder that it lies in."""
        return [self.parts[:depth] for depth in range(1, len(self.parts))]

    def is_named(self, name: str) -> bool:
        """Whether it is called so, in any case, or is a copy such as `name (1).py`."""
        pattern = rf"{re.escape(name)}(?:[\W\d]|copy)*(?:\.\w+(?:\.txt|\.json)?)?"
        return bool(re.fullmatch(pattern, self.parts[-1], re.IGNORECASE))

    def at(self, *parts: str) -> "Entry":
        return replace(self, parts=parts)

    def read(self, most: int = sizes.FILE) -> bytes:
        if self.opener is None:
            raise UnreadableError(f"{self.name} {self.problem}")
        if self.size > most:
            raise UnreadableError(too_large(self.name, self.size, most))
        try:
            with self.opener() as file:
                return file.read(self.size)
        except Exception as error:  # Each kind of compression has errors of its own.
            cause = "it needs a password" if "password" in str(error) else str(error)
            raise UnreadableError(f"{self.name} cannot be read: {cause}. Get a new copy.") from None


def is_litter(name: str, keep: Keep = None) -> bool:
    """`keep` picks the names that stand for a student, whatever they look like."""
    if keep and LITTER.fullmatch(name) and not name.startswith("._"):
        return not keep(name)
    return bool(LITTER.fullmatch(name))


def file_entry(path: Path) -> Entry:
    return Entry((path.name,), path.stat().st_size, lambda: path.open("rb"))


def clean(name: str) -> str:
    """One spelling for a name, whichever system wrote it."""
    return unicodedata.normalize("NFC", name.encode("utf-8", "replace").decode())


def walk(
    folder: Path, skip: Iterable[Path] = (), parts: tuple[str, ...] = (), keep: Keep = None
) -> Iterator[Entry]:
    """What is in a folder, named from `parts` on."""
    try:
        children = sorted(folder.iterdir(), key=lambda path: path.name)
    except OSError as error:
        if not parts:
            raise
        yield Entry(parts, problem=f"cannot be opened: {error.strerror}. Check its permissions.")
        return
    if parts:
        yield Entry(parts)
    for path in children:
        yield from walk_one(path, skip, parts, keep)


def walk_one(
    path: Path, skip: Iterable[Path] = (), parts: tuple[str, ...] = (), keep: Keep = None
) -> Iterator[Entry]:
    """A file, or a folder and what is in it. `parts` name the folder that it lies in."""
    here = (*parts, clean(path.name))
    if path in skip or is_litter(path.name, keep):
        return
    details = path.lstat()
    if stat.S_ISLNK(details.st_mode) or getattr(details, "st_reparse_tag", 0) == JUNCTION:
        yield link(here)
    elif stat.S_ISDIR(details.st_mode) and len(here) < sizes.FOLDER_DEPTH:
        yield from walk(path, skip, here, keep)
    elif stat.S_ISREG(details.st_mode):
        yield Entry(here, details.st_size, lambda: path.open("rb"))


def link(parts: tuple[str, ...]) -> Entry:
    return Entry(parts, problem="is a link, and links are not followed. Put the file in its place.")


def index_size(file: IO[bytes]) -> int:
    """From a zip's end record, so it is known before any of the index is read."""
    size = file.seek(0, io.SEEK_END)
    file.seek(max(0, size - 66_000))  # A comment of up to 64 KB may follow the record.
    _, found, record = file.read().rpartition(b"PK\x05\x06")
    return int.from_bytes(record[8:12], "little") if found else 0


def open_zip(name: str, file: IO[bytes], most_files: int) -> zipfile.ZipFile:
    crowded = f"{name} holds more than {most_files:,} files. Pack only the answers."
    if index_size(file) > INDEX_BYTES * most_files:
        raise UnreadableError(crowded)
    try:
        archive = zipfile.ZipFile(file)
    except (zipfile.BadZipFile, ValueError, OSError, NotImplementedError):
        raise UnreadableError(f"{name} is not a whole zip file. Get a new copy.") from None
    if len(archive.filelist) > most_files:
        raise UnreadableError(crowded)
    return archive


def members(archive: zipfile.ZipFile, keep: Keep = None) -> Iterator[Entry]:
    for info in archive.infolist():
        name = info.filename
        if not info.flag_bits & UTF8_NAMES:  # macOS writes UTF-8 names without saying so.
            with contextlib.suppress(UnicodeError):
                name = name.encode("cp437").decode("utf-8")
        parts = tuple(clean(p) for p in re.split(r"[/\\]", name) if p not in ("", ".", ".."))
        if not parts or any(is_litter(part, keep) for part in parts):
            continue
        if name.endswith(("/", "\\")):
            yield Entry(parts)
        elif stat.S_ISLNK(info.external_attr >> 16):
            yield link(parts)
        elif info.compress_type in (zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA):
            # zipfile unpacks these without a bound on the size.
            yield Entry(parts, problem="is packed in an unusual way. Make an ordinary zip.")
        else:
            yield Entry(parts, info.file_size, partial(archive.open, info))
