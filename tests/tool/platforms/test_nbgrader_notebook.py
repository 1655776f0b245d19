"""Where a student may type a reflection."""

import pytest

v4 = pytest.importorskip("nbformat.v4", reason="needs the notebooks extra")
mending = pytest.importorskip("dice_dojo.platforms.nbgrader_notebook")


def reflection(*own_cells, answer="YOUR ANSWER HERE"):
    marks = {"grade_id": "reflection", "grade": True, "solution": True, "points": 1}
    cell = v4.new_markdown_cell("YOUR ANSWER HERE", metadata={"nbgrader": marks})
    cell.metadata.nbgrader.checksum = mending.compute_checksum(cell)
    cell.source = answer
    before = [v4.new_markdown_cell("My notes."), v4.new_markdown_cell("## Reflection\n\nWhy?")]
    mending.gather_reflection([*before, *own_cells[:1], cell, *own_cells[1:]])
    return cell.source.split("\n\n")


@pytest.mark.parametrize("words", ["It's a loop.", "# A loop.", '"""A loop."""', "loops"])
def test_words_in_a_code_cell_are_moved_in(words):
    assert reflection(v4.new_code_cell(words))[1:] == [words]


def test_cells_above_and_below_the_answer_are_both_read():
    assert reflection(v4.new_markdown_cell("One."), v4.new_markdown_cell("Two."))[1:] == [
        "One.",
        "Two.",
    ]


def test_code_and_empty_cells_are_no_reflection():
    cells = map(v4.new_code_cell, ["", "x = 1", "def score(", "score([1], 1)"])
    assert reflection(*cells) == ["YOUR ANSWER HERE"]


def test_an_answer_in_its_place_is_left_alone():
    assert reflection(v4.new_markdown_cell("More."), answer="Mine.") == ["Mine."]
