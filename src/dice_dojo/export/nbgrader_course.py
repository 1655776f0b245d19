"""An nbgrader course. Only its settings and the files in source/ are ever written."""

from pathlib import Path

from dice_dojo.export.notebook import source_notebook
from dice_dojo.files import Written, write_bundle
from dice_dojo.kit.kata import Kata
from dice_dojo.kit.kit import Kit
from dice_dojo.platforms.nbgrader.settings import CONFIG, config_text


def export_course(katas: list[Kata], folder: Path, extensions: bool, level: str) -> Written:
    contents = {CONFIG: config_text(folder)}
    for kata in katas:
        kit = None if Kit(kata.root).built_in else kata.root
        notebook = source_notebook(kata, extensions, kit, level)
        contents[f"source/{kata.name}/{kata.name}.ipynb"] = notebook
    written = write_bundle(folder, contents, theirs=[CONFIG])
    if not (exchange := folder / "exchange").exists():
        exchange.mkdir()
        exchange.chmod(0o777)  # nbgrader insists on this mode, and warns when it must set it.
    return written
