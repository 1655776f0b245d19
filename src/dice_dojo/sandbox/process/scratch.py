"""The folder in which a worker may write."""

import contextlib
import os
import stat
import sys
from pathlib import Path

from dice_dojo.sandbox.limits import MEGABYTE, Limits

BLOCK = 4096  # What even an empty file is charged.


def is_full(folder: Path, limits: Limits) -> bool:
    total = 0
    for parent, folders, names in os.walk(folder):
        for name in [*folders, *names]:
            with contextlib.suppress(OSError):
                total += max(BLOCK, Path(parent, name).lstat().st_size)
    return total > limits.files_mb * MEGABYTE


def empty(folder: Path) -> None:
    """Remove a folder's content, whatever modes a submission left on it."""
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
