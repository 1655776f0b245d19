"""The notebooks as lessons: current, valid, and at home in plain Jupyter."""

import ast
import base64
import io
import json
import re
import sys
import zipfile

import pytest

from dice_dojo.authoring import generated
from dice_dojo.export.common import checker_sources
from dice_dojo.export.notebook import source_notebook, trial
from dice_dojo.kit.examples import parse_example
from dice_dojo.kit.kata import Kata
from dice_dojo.kit.kit import Kit

every_kata = pytest.mark.parametrize("kata", Kit().katas(), ids=lambda kata: kata.name)


def cells(kata, **options):
    notebook = json.loads(source_notebook(kata, **options))
    return {cell["id"]: cell | {"source": "".join(cell["source"])} for cell in notebook["cells"]}


def points(kata, **options):
    marks = (cell["metadata"].get("nbgrader", {}) for cell in cells(kata, **options).values())
    return {mark["grade_id"]: mark["points"] for mark in marks if mark.get("grade")}


@every_kata
def test_the_notebook_in_the_repository_is_current(kata):
    saved = generated.notebook_path(kata).read_text("utf-8")
    archive = re.compile(r'b64decode\(\\"([^\\]+)')  # Its bytes differ with the version of zlib.
    with zipfile.ZipFile(io.BytesIO(base64.b64decode(archive.search(saved)[1]))) as zipped:
        sources = {name: zipped.read(name).decode() for name in zipped.namelist()}
    is_current = archive.sub("", saved) == archive.sub("", source_notebook(kata))
    assert is_current and sources == checker_sources(), "Run: dojo verify --refresh"


def test_the_checker_imports_only_itself_and_the_standard_library():
    others = set()
    for source in checker_sources().values():
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Import):
                others.update(alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                others.add(node.module.partition(".")[0])
    # Only a notebook needs the first two, and only the judge calls what needs the last.
    assert others - sys.stdlib_module_names == {"IPython", "traitlets", "chardet"}


def test_a_change_to_the_kata_makes_its_notebook_stale_and_keeps_the_cell_ids(sums):
    generated.refresh(sums)
    assert generated.is_current(sums)
    before = list(cells(sums))
    (sums.folder / "README.md").write_text("# Other rules\n", encoding="utf-8")
    changed = Kata(sums.root, sums.name)
    assert not generated.is_current(changed)
    assert list(cells(changed)) == before


def test_the_ids_that_gradebooks_store_do_not_change():
    yacht = Kit().kata("yacht")
    stages = "numbers choice yacht four_of_a_kind full_house straights"
    stages += " best_category house_rule game guards"
    assert list(points(yacht)) == [*(f"graded-{stage}" for stage in stages.split()), "reflection"]
    answers = [name for name in cells(yacht) if name.startswith("answer-")]
    assert answers == ["answer-score", "answer-best_category", "answer-play_game"]


@every_kata
def test_it_reads_as_a_lesson(kata):
    found = cells(kata)
    assert len(found) == len(json.loads(source_notebook(kata))["cells"]), "Two cells have one id."
    order = [f"{part}-{s.id}" for s in kata.stages for part in ("task", "try", "hints", "graded")]
    order = ["rules", *order, "reflection", "summary"]
    assert [name for name in found if name in order] == order
    assert any(face in found["rules"]["source"] for face in "⚀⚁⚂⚃⚄⚅")
    for stage in kata.stages:
        assert found[f"hints-{stage.id}"]["source"].count("<details>") == len(stage.hints)


@every_kata
def test_extensions_have_points_only_when_asked(kata):
    for stage in kata.stages:
        assert points(kata)[f"graded-{stage.id}"] == (0 if stage.extension else stage.points)
        assert points(kata, extensions=True)[f"graded-{stage.id}"] == stage.points


@pytest.mark.parametrize(
    ("example", "line"),
    [
        ("f([1]) == 2", "print(f([1]))  # should be 2"),
        ("f(1) > 0", "print(f(1))  # should be > 0"),
        ("f(1) == Rank.PAIR", "print(repr(f(1)))  # should be Rank.PAIR"),
        ("Die(2) > Die(1)", "print(Die(2) > Die(1))  # should be True"),
        ("f('he raises her') == 1", "print(f('he raises her'))  # should be 1"),
        ("f(7) raises ValueError", "print(error_from(lambda: f(7)))  # should be ValueError"),
    ],
)
def test_an_example_becomes_a_line_to_run(example, line):
    assert trial(parse_example(example)) == line
