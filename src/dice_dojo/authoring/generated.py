"""The files of a kit that are made from its other files."""

from pathlib import Path

from dice_dojo import files
from dice_dojo.export.notebook import source_notebook
from dice_dojo.kit.kata import Kata
from dice_dojo.text import decode


def notebook_path(kata: Kata) -> Path:
    return kata.root / "notebooks" / f"{kata.name}.ipynb"


def is_current(kata: Kata) -> bool:
    path = notebook_path(kata)
    return path.is_file() and decode(path.read_bytes()) == source_notebook(kata)


def refresh(kata: Kata) -> None:
    files.write_with_backup(
        notebook_path(kata), source_notebook(kata), kata.root / ".dojo" / "backups"
    )
