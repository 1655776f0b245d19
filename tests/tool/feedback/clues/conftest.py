"""A private kata with no known mistake, small enough to be marked hundreds of times."""

import logging

import pytest

from dice_dojo.core.program import Program
from dice_dojo.kit.kit import Kit
from dice_dojo.marking import open_marker
from samples import write

STAGE = """
[[stages]]
id = "{0}"
title = "{0}"
points = 1
functions = ["{0}"]
task = "Write it."
examples = ["{1}"]
"""
SUITE = """\
from itertools import product
from dice_dojo.suite import Cases, Each

ROLLS = [list(roll) for n in range(4) for roll in product(range(1, 7), repeat=n)]
EVERY = Cases({0})

def test_every_input(submission):
    submission.check(EVERY)
"""
REST = """
def ordered(dice):
    return sorted(dice)

def worth(dice, face):
    return face * dice.count(face)
"""
KIT = {
    "katas/few/kata.toml": 'format = 1\ntitle = "Few"\nsummary = "Up to three dice"\n'
    + STAGE.format("singles", "singles([1, 5]) == 6")
    + STAGE.format("ordered", "ordered([2, 1]) == [1, 2]")
    + STAGE.format("worth", "worth([2, 2], 2) == 4"),
    "katas/few/README.md": "# Few\n",
    "katas/few/few.py": "def singles(dice):\n    raise NotImplementedError\n",
    "solutions/few/few.py": "def singles(dice):\n    return sum(d for d in dice if d in (1, 5))\n"
    + REST,
    "tests/hidden/few/test_01_singles.py": SUITE.format(
        '"singles", lambda dice: dice.count(1) + 5 * dice.count(5), Each(ROLLS)'
    ),
    "tests/hidden/few/test_02_ordered.py": SUITE.format(
        '"ordered", sorted, Each(ROLLS), untouched=True'
    ),
    "tests/hidden/few/test_03_worth.py": SUITE.format(
        '"worth", lambda dice, face: face * dice.count(face), Each(ROLLS, range(1, 7))'
    ),
}


@pytest.fixture(scope="module")
def marker(tmp_path_factory):
    kata = Kit(write(tmp_path_factory.mktemp("kit"), KIT)).kata("few")
    with open_marker(kata, kata.core) as opened:
        yield opened


@pytest.fixture
def failed(marker, caplog):
    """Mark a text on the stage that it defines last, and see that no finder broke."""

    def mark(text):
        caplog.set_level(logging.INFO, "dice_dojo")
        stage = max(marker.stages, key=lambda stage: text.rfind(f"def {stage.id}("))
        result = marker.mark_program(Program.of("few.py", text), (stage,))
        assert not caplog.text
        return result.first_unmet

    return mark
