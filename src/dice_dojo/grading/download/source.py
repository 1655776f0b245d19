"""Open the folder, zip or single file that the instructor named."""

import contextlib
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path

from dice_dojo.errors import DojoError, UnreadableError
from dice_dojo.intake import sizes
from dice_dojo.intake.tree import Entry, file_entry, members, open_zip, walk


@contextlib.contextmanager
def download(source: Path, out: Path, is_platforms: Callable[[str], bool]) -> Iterator[list[Entry]]:
    """Every entry but the output folder. A name that a platform made is never litter."""
    if source.is_dir():
        entries = list(walk(source.resolve(), [out.resolve()], keep=is_platforms))
        if len(entries) == 1 and holds_a_class(lone := source / entries[0].name, is_platforms):
            raise DojoError(f"{lone} is a whole class's download. Give that file as the source.")
        yield entries
    elif not source.is_file():
        raise DojoError(f"{source} does not exist. Give the folder or zip of submissions.")
    elif source.suffix.lower() == ".zip" or zipfile.is_zipfile(source):
        with source.open("rb") as file:
            archive = open_zip(str(source), file, sizes.DOWNLOAD_FILES)
            yield list(members(archive, keep=is_platforms))
    else:
        yield [file_entry(source)]


def holds_a_class(path: Path, is_platforms: Callable[[str], bool]) -> bool:
    if path.suffix.lower() != ".zip" or is_platforms(path.name) or path.is_symlink():
        return False
    try:
        with path.open("rb") as file:
            items = {e.parts[0] for e in members(open_zip(path.name, file, sizes.DOWNLOAD_FILES))}
    except (UnreadableError, OSError):
        return False
    return sum(map(is_platforms, items)) > 1
