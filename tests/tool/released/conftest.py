"""Files that the released version wrote, and a student's work in them."""

import json
import shutil
from pathlib import Path

import pytest

# It passes numbers, choice and yacht, takes any triple for a full house, and lacks the rest.
HALF_SOLVED = """
def score(dice, category):
    if category <= 6:
        return sum(die for die in dice if die == category)
    if category == Category.YACHT and len(set(dice)) == 1:
        return 50
    if category == Category.FULL_HOUSE and 3 in map(dice.count, dice):
        return sum(dice)
    return sum(dice) if category == Category.CHOICE else 0
"""


@pytest.fixture
def unpack(tmp_path):
    """unpack("kit") unpacks fixtures/kit.zip, and gives the folder that it went into."""

    def unpacked(name):
        shutil.unpack_archive(Path(__file__).parent / "fixtures" / f"{name}.zip", tmp_path)
        return tmp_path

    return unpacked


@pytest.fixture
def half_solve():
    """Write a copy of a Yacht stub or notebook in which the first three stages are solved."""

    def solve(blank, copy):
        text = blank.read_text(encoding="utf-8")
        if blank.suffix == ".ipynb":
            notebook = json.loads(text)
            for cell in notebook["cells"]:
                if cell["metadata"].get("nbgrader", {}).get("grade_id") == "answer-score":
                    cell["source"] = HALF_SOLVED
            text = json.dumps(notebook)
        else:
            text += HALF_SOLVED
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_text(text, encoding="utf-8")
        return copy

    return solve
