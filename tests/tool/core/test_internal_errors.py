"""An exception in our own code is never a student's failure."""

import pytest

from dice_dojo.core.program import Program
from samples import RIGHT, starting_with


def test_a_slice_is_ordinary_code(judge):
    code = starting_with("dice = dice[:1] + dice[1:][:]")
    assert judge.mark_program(Program.of("yacht.py", code)).score == 6


@pytest.mark.parametrize("ours", ["plain", "write_values", "differs"])
def test_an_exception_in_our_code_gives_no_score(judge, ours):
    breaks_us = f"""
import sys
for module in list(sys.modules.values()):
    if module and module.__name__.startswith("dice_dojo") and hasattr(module, {ours!r}):
        setattr(module, {ours!r}, None)
"""
    code = RIGHT.replace("return sum(dice)\n", "return float(sum(dice))\n") + breaks_us
    result = judge.mark_program(Program.of("yacht.py", code))
    assert (result.status, result.score) == ("unreadable", None)
    assert "Dice Dojo itself failed" in result.review[0]
