"""The hand-out: rules, stubs, hints and a self-check, which need only pytest."""

from pathlib import Path

from dice_dojo.core.given import CHECKER_ARCHIVE, CHECKER_FILE, TEST_FILE
from dice_dojo.export.common import (
    CHECKER_PACKAGE,
    checker_archive,
    public_stage,
    render,
    table_name,
)
from dice_dojo.export.notebook import student_notebook
from dice_dojo.files import Written, write_bundle
from dice_dojo.kit import pages
from dice_dojo.kit.kata import Kata


def handout_files(
    katas: list[Kata], level: str = "full", notebooks: bool = False
) -> dict[str, str]:
    """Its text files."""
    contents = {
        "README.md": render("handout.md", katas=katas, level=level, notebooks=notebooks),
        "conftest.py": render("handout_top_conftest.py", first=katas[0].name),
    }
    for kata in katas:
        for name, text in kata_files(kata, level).items():
            contents[f"{kata.name}/{name}"] = text
    return contents


def kata_files(kata: Kata, level: str) -> dict[str, str]:
    how = f"Edit `{kata.filename}`, and run `pytest` in this folder after each change."
    if kata.core != kata.stages:
        how += " Once the core stages pass, `pytest --extensions` goes on to the rest."
    stages = [(stage, public_stage(stage), pages.heading(kata, stage)) for stage in kata.stages]
    table = None if level == "examples" else table_name(kata)
    checker = {"package": CHECKER_PACKAGE, "archive": CHECKER_ARCHIVE, "table": table}
    return {
        "README.md": pages.readme(kata, how),
        "HINTS.md": pages.hints_page(kata),
        kata.filename: kata.stub,
        "pytest.ini": render("handout_pytest.ini"),
        "conftest.py": render("handout_conftest.py"),
        CHECKER_FILE: render("handout_checker.py", kata=kata, **checker),
        TEST_FILE: render("handout_test.py", kata=kata, stages=stages),
    }


def export_handout(
    katas: list[Kata], folder: Path, level: str = "full", notebooks: bool = False
) -> Written:
    contents: dict[str, str | bytes] = dict(handout_files(katas, level, notebooks))
    theirs = []
    for kata in katas:
        given: dict[str, str | bytes] = {CHECKER_ARCHIVE: checker_archive(), **kata.public_data}
        if notebooks:
            given[f"{kata.name}.ipynb"] = student_notebook(kata, level)
        contents |= {f"{kata.name}/{name}": content for name, content in given.items()}
        theirs += [f"{kata.name}/{kata.filename}", f"{kata.name}/{kata.name}.ipynb"]
    return write_bundle(folder, contents, theirs)
