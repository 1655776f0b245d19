"""An nbgrader course. Only its settings and source notebooks are ever written."""

import re
from pathlib import Path

from dice_dojo.bundle import Written, template, write_bundle
from dice_dojo.export.lesson import lesson
from dice_dojo.kit.kata import Kata
from dice_dojo.kit.kit import Kit

CONFIG = "nbgrader_config.py"


def export_course(katas: list[Kata], folder: Path, extensions: bool) -> Written:
    course = re.sub(r"[^A-Za-z0-9_-]+", "_", folder.resolve().name).strip("_") or "dojo"
    contents = {CONFIG: template("nbgrader_config.py.txt", course=course)}
    for kata in katas:
        kit = None if Kit(kata.root).built_in else kata.root
        contents[f"source/{kata.name}/{kata.name}.ipynb"] = lesson(kata, extensions, kit)
    written = write_bundle(folder, contents, theirs=[CONFIG])
    if not (exchange := folder / "exchange").exists():
        exchange.mkdir()
        exchange.chmod(0o777)  # nbgrader insists on this mode, and warns when it must set it.
    return written
