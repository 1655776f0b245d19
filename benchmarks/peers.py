"""The same class, set up for plain pytest and for plain nbgrader, with 30 asserts."""

import subprocess
import sys
from pathlib import Path
from random import Random

import nbformat
from floor import CATEGORIES
from submissions import sources


def asserts() -> list[str]:
    names: dict = {}
    exec(sources(1)[0], names)
    random, lines = Random(30), []
    for category in (CATEGORIES.split() * 3)[:30]:
        dice = random.choices(range(1, 7), k=5)
        lines.append(f"assert score({dice}, {category}) == {names['score'](dice, names[category])}")
    return lines


def pytest_folders(root: Path, texts: list[str]) -> list[Path]:
    tests = "".join(f"\n\ndef test_{n}():\n    {line}\n" for n, line in enumerate(asserts()))
    folders = [root / f"s{number:04}" for number in range(len(texts))]
    for folder, text in zip(folders, texts, strict=True):
        folder.mkdir(parents=True)
        (folder / "yacht.py").write_text(text, encoding="utf-8")
        (folder / "test_yacht.py").write_text("from yacht import *\n" + tests, encoding="utf-8")
    return folders


def cell(source: str, name: str, graded: bool) -> object:
    marks = {"schema_version": 3, "grade_id": name, "grade": graded, "locked": graded}
    marks |= {"solution": not graded} | ({"points": 6} if graded else {})
    return nbformat.v4.new_code_cell(source, metadata={"nbgrader": marks})


def write_notebook(folder: Path, answer: str, tests: str) -> None:
    cells = [cell(answer, "answer", False), cell(tests, "tests", True)]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    folder.mkdir(parents=True)
    notebook = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})
    nbformat.write(notebook, folder / "yacht.ipynb")


def nbgrader_course(root: Path, texts: list[str]) -> Path:
    tests = "\n".join(asserts())
    write_notebook(root / "source" / "yacht", "pass", tests)
    for number, text in enumerate(texts):
        write_notebook(root / "submitted" / f"s{number:04}" / "yacht", text, tests)
    command = [sys.executable, "-m", "nbgrader", "generate_assignment", "yacht"]
    subprocess.run(command, cwd=root, check=True, capture_output=True)
    return root
