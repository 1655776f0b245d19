"""The files of a kit that are made from its other files."""

from pathlib import Path

from dice_dojo import files
from dice_dojo.core.notebook import cells_of
from dice_dojo.errors import UnreadableError
from dice_dojo.export.notebook import source_notebook
from dice_dojo.kit.kata import Kata
from dice_dojo.text import decode

KATAS_OWN_CELLS = ("rules", "given", "task-", "answer-", "hints-")


def notebook_path(kata: Kata) -> Path:
    return kata.root / "notebooks" / f"{kata.name}.ipynb"


def is_current(kata: Kata) -> bool:
    """Whether the notebook has the kata's rules, tasks, hints and solution as they are now.

    Its other cells change with Dice Dojo's version, and every export makes them anew.
    """
    path = notebook_path(kata)
    try:
        saved = katas_own_text(decode(path.read_bytes()))
    except (OSError, UnreadableError):
        return False
    return saved == katas_own_text(source_notebook(kata))


def katas_own_text(notebook: str) -> list[str]:
    cells = cells_of("the notebook", notebook)
    return [cell["source"] for cell in cells if str(cell.get("id")).startswith(KATAS_OWN_CELLS)]


def refresh(kata: Kata) -> None:
    files.write_with_backup(
        notebook_path(kata), source_notebook(kata), kata.root / ".dojo" / "backups"
    )
