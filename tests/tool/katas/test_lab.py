"""The Farkle lab, run from top to bottom in a real kernel."""

import re

import nbformat
import pytest
from nbclient import NotebookClient

from dice_dojo.kit.kit import Kit

LAB = Kit().root / "notebooks" / "farkle_lab.ipynb"
SMALL = "SEED, TURNS, POPULATION, GENERATIONS = 1, 2000, 12, 20"


def run(folder, through="closing"):
    """Each code cell's outputs, by the cell's id."""
    notebook = nbformat.read(LAB, as_version=4)
    ids = [cell.id for cell in notebook.cells]
    del notebook.cells[ids.index(through) + 1 :]
    notebook.cells.insert(ids.index("settings") + 1, nbformat.v4.new_code_cell(SMALL))
    NotebookClient(notebook, resources={"metadata": {"path": str(folder)}}).execute()
    return {cell.id: cell.outputs for cell in notebook.cells if cell.cell_type == "code"}


def printed(outputs, stream="stdout"):
    return "".join(output.text for output in outputs if output.get("name") == stream)


@pytest.fixture(scope="module")
def outputs():
    return run(LAB.parent)


def test_the_lab_is_stored_without_outputs():
    notebook = nbformat.read(LAB, as_version=4)
    nbformat.validate(notebook)
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in notebook.cells)


@pytest.mark.parametrize("cell", ["bust-plot", "bank-plot", "simulate-plot", "evolve-plot"])
@pytest.mark.slow
def test_each_question_gets_a_plot_and_no_warning(outputs, cell):
    assert sum("image/png" in output.get("data", {}) for output in outputs[cell]) == 1
    assert printed(outputs[cell], "stderr") == ""


@pytest.mark.slow
def test_the_exact_values_are_shown(outputs):
    assert "329.37" in printed(outputs["bank-plot"])
    assert "551.55" in printed(outputs["bank-plot"])
    assert "482.43" in printed(outputs["simulate-plot"])


@pytest.mark.slow
def test_the_population_improves(outputs):
    first, last = map(float, re.findall(r"\d+\.\d+", printed(outputs["evolve-plot"])))
    assert first < last < 551.55


@pytest.mark.slow
def test_a_copy_elsewhere_finds_the_references_and_not_a_learners_file(tmp_path):
    (tmp_path / "farkle.py").write_text("raise NotImplementedError", encoding="utf-8")
    [plot] = run(tmp_path, through="bust-plot")["bust-plot"]
    assert "image/png" in plot.data
