"""The folder in which a worker may write."""

import contextlib
import os
import shutil
import stat
import sys
from pathlib import Path

from ..errors import DojoError
from .limits import MEGABYTE, Limits

BLOCK = 4096  # What even an empty file is charged.


class NoRoomError(DojoError):
    """The grader's temporary folder is at fault, so no student is."""

    def __init__(self, folder: Path | str, cause: str) -> None:
        super().__init__(folder, cause)

    def __str__(self) -> str:
        folder, cause = self.args
        return (
            f"The temporary folder {folder} cannot be used: {cause}. No submission is at fault. "
            "Make room there, or set TMPDIR to another folder, and run the command again."
        )


def check_room(folder: Path) -> None:
    """On a full disk, right code fails as soon as it writes a file."""
    disk = shutil.disk_usage(folder)
    if disk.total and disk.free < MEGABYTE:  # Some network drives give no sizes at all.
        raise NoRoomError(folder, "its disk is full")


def is_full(folder: Path, limits: Limits) -> bool:
    total = 0
    for parent, folders, names in os.walk(folder):
        for name in [*folders, *names]:
            with contextlib.suppress(OSError):
                total += max(BLOCK, Path(parent, name).lstat().st_size)
    return total > limits.files_mb * MEGABYTE


def empty(folder: Path) -> None:
    """Remove a folder's content, whatever modes a submission left on it."""
    if sys.platform == "win32" and len(folder.drive) == len("C:"):
        folder = Path(f"\\\\?\\{folder}")  # Otherwise a name such as aux.py means a device.
    folder.chmod(stat.S_IRWXU)
    for path in list(folder.iterdir()):
        if path.is_symlink():
            path.unlink()
        elif path.is_dir():
            empty(path)
            path.rmdir()
        else:
            if sys.platform == "win32":
                path.chmod(stat.S_IWRITE)
            path.unlink()


def remove(folder: Path) -> None:
    with contextlib.suppress(OSError):
        empty(folder)
        folder.rmdir()
