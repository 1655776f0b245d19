"""Write files so that an interruption or a second run loses nothing."""

import json
import os
import time
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any

from dice_dojo.errors import DojoError

# Windows refuses to replace a file that another program has open. A virus scanner or a sync client
# opens a file for a moment after each change. These are the seconds between tries.
PAUSES = (0.01, 0.03, 0.1, 0.3, 1)


def as_bytes(content: str | bytes) -> bytes:
    return content.encode("utf-8", "replace") if isinstance(content, str) else content


def write(path: Path, content: str | bytes) -> None:
    """Replace the file in one step: a reader sees the old content or the new."""
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        temporary.write_bytes(as_bytes(content))
        move(temporary, path)
    finally:
        temporary.unlink(missing_ok=True)


def move(temporary: Path, path: Path) -> None:
    for pause in PAUSES:
        try:
            temporary.replace(path)
            return
        except PermissionError:
            time.sleep(pause)
    temporary.replace(path)


def back_up(path: Path, folder: Path | None = None) -> Path:
    """Copy the file to a new name, in the given folder or else in its own."""
    stem = f"{path.name}.{datetime.now():%Y%m%d-%H%M%S}"
    folder = folder or path.parent
    copy, number = folder / f"{stem}.bak", 1
    while copy.exists():
        number += 1
        copy = folder / f"{stem}-{number}.bak"
    write(copy, path.read_bytes())
    return copy


def write_with_backup(path: Path, content: str | bytes, folder: Path | None = None) -> Path | None:
    """Write the file. If that changes it, first make a backup, and return the backup's path."""
    if path.exists() and path.read_bytes() == as_bytes(content):
        return None
    backup = back_up(path, folder) if path.exists() else None
    write(path, content)
    return backup


def write_state(path: Path, state: dict[str, Any]) -> None:
    write(path, json.dumps({"format": 1, **state}, indent=1) + "\n")


def read_state(path: Path, **kinds: type) -> dict[str, Any]:
    """Read what `write_state` wrote, checking the type of each key named. No file gives {}."""
    if not path.exists():
        return {}
    damaged = DojoError(f"{path} is damaged. It holds none of your code: delete it and try again.")
    try:
        state: dict[str, Any] = json.loads(path.read_bytes())
        version = state.pop("format")
    except (ValueError, KeyError, TypeError, AttributeError):
        raise damaged from None
    if version != 1:
        raise DojoError(f"{path} has format {version}, from a newer Dice Dojo. Upgrade to open it.")
    if not all(isinstance(state.get(key), kind) for key, kind in kinds.items()):
        raise damaged
    return state


@dataclass
class Written:
    """The user's files that `write_bundle` left as they were, and the backups that it made."""

    kept: list[str] = field(default_factory=list)
    backups: list[Path] = field(default_factory=list)


def write_bundle(
    folder: Path, contents: Mapping[str, str | bytes], theirs: Collection[str] = ()
) -> Written:
    """Write a set of files into a folder that may already hold someone's work.

    The files named in `theirs` are never replaced. Any other file that differs is backed up.
    """
    if folder.exists() and not folder.is_dir():
        raise DojoError(f"{folder} is a file. Name a folder.")
    written = Written()
    for name, content in contents.items():
        path = folder / name
        if name in theirs and path.exists():
            if path.read_bytes() != as_bytes(content):
                written.kept.append(name)
        # Backups stay out of the folders that nbgrader copies to students.
        elif backup := write_with_backup(path, content, folder / ".dojo" / "backups"):
            written.backups.append(backup)
    return written
