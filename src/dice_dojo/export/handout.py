"""The hand-out: rules, stubs, hints and public examples, which need only pytest."""

from pathlib import Path

from dice_dojo.bundle import Written, write_bundle
from dice_dojo.export import examples
from dice_dojo.export.templating import render
from dice_dojo.kit import pages
from dice_dojo.kit.kata import Kata
from dice_dojo.kit.manifest import Stage


def handout_files(katas: list[Kata]) -> dict[str, str]:
    listed = "\n".join(f"- `{kata.name}`: {kata.manifest.summary}" for kata in katas)
    contents = {"README.md": render("handout.md", katas=listed, first=katas[0].name)}
    contents["conftest.py"] = render("handout_top_conftest.py", first=katas[0].name)
    checker = Path(examples.__file__).read_text(encoding="utf-8")
    for kata in katas:
        how = f"Edit `{kata.filename}`, and run `pytest` in this folder after each change."
        if kata.core != kata.stages:
            how += " Once the core stages pass, `pytest --extensions` goes on to the rest."
        rows = "".join(stage_row(kata, stage) for stage in kata.stages)
        contents |= {
            f"{kata.name}/README.md": pages.readme(kata, how),
            f"{kata.name}/HINTS.md": pages.hints_page(kata),
            f"{kata.name}/{kata.filename}": kata.stub,
            f"{kata.name}/pytest.ini": render("handout_pytest.ini"),
            f"{kata.name}/conftest.py": render("handout_conftest.py"),
            f"{kata.name}/example_checker.py": checker,
            f"{kata.name}/test_examples.py": render("handout_test.py", kata=kata.name) + rows,
        }
    return contents


def stage_row(kata: Kata, stage: Stage) -> str:
    marks = f"@pytest.mark.timeout({stage.example_seconds:g})\n"
    marks += "@pytest.mark.extension\n" * stage.extension
    listed = "".join(f"        {example!r},\n" for example in stage.examples)
    return (
        f"\n\n{marks}def test_{kata.numbered(stage)}():\n    check(\n"
        f"        {pages.heading(kata, stage)!r},\n        {stage.task!r},\n{listed}    )\n"
    )


def export_handout(katas: list[Kata], folder: Path) -> Written:
    stubs = [f"{kata.name}/{kata.filename}" for kata in katas]
    return write_bundle(folder, handout_files(katas), theirs=stubs)
