"""Write a set of files into a folder that may already hold someone's work."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from dice_dojo import files
from dice_dojo.errors import DojoError


@dataclass
class Written:
    kept: list[str] = field(default_factory=list)
    backups: list[Path] = field(default_factory=list)


def write_bundle(
    folder: Path, contents: Mapping[str, str | bytes], theirs: Collection[str] = ()
) -> Written:
    """The files named in `theirs` are written only once. Any other that differs is backed up."""
    if folder.exists() and not folder.is_dir():
        raise DojoError(f"{folder} is a file. Name a folder.")
    written = Written()
    for name, content in contents.items():
        path = folder / name
        if name in theirs and path.exists():
            if path.read_bytes() != files.as_bytes(content):
                written.kept.append(name)
        # Backups stay out of the folders that nbgrader copies to students.
        elif backup := files.write_with_backup(path, content, folder / ".dojo" / "backups"):
            written.backups.append(backup)
    return written
