"""The files of a kit that are made from its other files."""

import json
from pathlib import Path

from dice_dojo import files
from dice_dojo.export.notebook import made_by, source_notebook
from dice_dojo.kit.kata import Kata
from dice_dojo.text import decode


def notebook_path(kata: Kata) -> Path:
    return kata.root / "notebooks" / f"{kata.name}.ipynb"


def is_current(kata: Kata) -> bool:
    path = notebook_path(kata)
    return path.is_file() and decode(path.read_bytes()) == source_notebook(kata)


def is_from_older_version(kata: Kata) -> bool:
    """Then the notebook may differ from a new one though the kata has not changed."""
    try:
        metadata = json.loads(notebook_path(kata).read_bytes())["metadata"]
        return bool(metadata.get("dice_dojo") != made_by())
    except (OSError, ValueError, LookupError, TypeError):
        return False


def refresh(kata: Kata) -> None:
    files.write_with_backup(
        notebook_path(kata), source_notebook(kata), kata.root / ".dojo" / "backups"
    )
