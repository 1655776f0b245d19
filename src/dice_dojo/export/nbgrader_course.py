"""An nbgrader course. Only its settings and the files in source/ are ever written."""

import re
from pathlib import Path

from dice_dojo.export.common import render
from dice_dojo.export.notebook import source_notebook
from dice_dojo.files import Written, write_bundle
from dice_dojo.kit.kata import Kata
from dice_dojo.kit.kit import Kit

CONFIG = "nbgrader_config.py"


def export_course(katas: list[Kata], folder: Path, extensions: bool, level: str) -> Written:
    contents: dict[str, str | bytes] = {CONFIG: config_text(folder)}
    for kata in katas:
        kit = None if Kit(kata.root).built_in else kata.root
        notebook = source_notebook(kata, extensions, kit, level)
        contents[f"source/{kata.name}/{kata.name}.ipynb"] = notebook
        contents |= {f"source/{kata.name}/{name}": data for name, data in kata.public_data.items()}
    written = write_bundle(folder, contents, theirs=[CONFIG])
    if not (exchange := folder / "exchange").exists():
        exchange.mkdir()
        exchange.chmod(0o777)  # nbgrader insists on this mode, and warns when it must set it.
    return written


def config_text(course: Path) -> str:
    course_id = re.sub(r"[^A-Za-z0-9_-]+", "_", course.resolve().name).strip("_") or "dojo"
    return render(CONFIG, course=course_id)
