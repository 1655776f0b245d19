"""A repair is proved, repeatable and bounded, and it changes nothing but words."""

from dataclasses import replace

import pytest

from dice_dojo.core.program import Piece, Program
from dice_dojo.feedback.blocks import as_text
from dice_dojo.feedback.clues import edit_runner, search
from dice_dojo.feedback.html import stage_html
from dice_dojo.feedback.results import Result

SHORT = """\
def singles(dice):
    total = 0
    for i in range(1, len(dice)):
        if dice[i] in (1, 5):
            total += dice[i]
    return total
"""
MENDED = "    for i in range(0, len(dice)):"


def repairs(stage):
    return [(clue.file, clue.line, clue.edit) for clue in stage.clues if clue.kind == "repair"]


def test_the_line_is_shown_and_the_edit_kept_for_the_last_hint(failed):
    stage = failed(SHORT)
    assert stage.record()["clues"] == [
        {
            "kind": "repair",
            "file": "few.py",
            "line": 3,
            "text": "One small change to this line makes the stage pass.",
            "edit": MENDED,
        }
    ]
    assert "range(0" not in stage.message + stage_html(stage) + stage.gist
    where, edit = map(as_text, stage.own_hints)
    assert "line 3, the problem is a number" in where
    assert MENDED in edit and MENDED not in where
    assert failed(SHORT.replace("range(1,", "range(0,")) is None


def test_the_same_slip_in_other_words_has_the_same_gist(failed):
    assert failed(SHORT).gist == failed("\n" + SHORT.replace("total", "n")).gist


def test_an_edit_that_is_right_on_all_inputs_but_one_is_no_repair(failed):
    rare = "    return total + (dice == [6, 2, 4]) * 9\n"
    assert not repairs(failed(SHORT.replace("    return total\n", rare)))


@pytest.mark.parametrize("to_first_failure", [False, True])
def test_an_edit_that_breaks_another_stage_is_no_repair(marker, to_first_failure):
    text = (
        "def backwards():\n    return True\n"
        "def singles(dice):\n    return dice.count(1) + 5 * dice.count(5) + backwards()\n"
        "def ordered(dice):\n    return sorted(dice) if backwards() else []\n"
    )
    result = marker.mark_program(Program.of("few.py", text), to_first_failure=to_first_failure)
    assert [line for _, line, _ in repairs(result.first_unmet)] == [4]


def test_two_lines_that_would_each_do_are_both_named(failed):
    stage = failed(
        "def worth(dice, face):\n    n = dice.count(face) + 1\n    return face * (n + 0)"
    )
    assert [line for _, line, _ in repairs(stage)] == [2]
    assert "The mistake may instead be in line 3." in stage.message


def test_an_edit_that_only_avoids_the_error_is_no_repair(failed):
    lines = ["seen = []", "for die in dice:", "    seen.append(die, 1)", "return sorted(dice)"]
    stage = failed("def ordered(dice):\n    " + "\n    ".join(lines))
    assert {clue.line for clue in stage.clues} == {4}


def test_edits_that_never_end_cost_no_worker_and_change_no_outcome(marker, failed, monkeypatch):
    text = (
        "def singles(dice):\n    total, i = 0, 1\n    while i < len(dice):\n"
        "        if dice[i] in (1, 5):\n            total += dice[i]\n        i += 1\n"
        "    return total\n"
    )
    monkeypatch.setattr(edit_runner, "MOST_LOST_WORKERS", 1)
    first = failed(text)
    assert repairs(first) == [("few.py", 2, "    total, i = 0, 0")]
    assert failed(text) == first


def test_the_search_ends_when_its_tries_are_spent(failed, monkeypatch):
    monkeypatch.setattr(edit_runner, "MOST_TRIES", 2)
    assert not failed(SHORT).clues


@pytest.mark.parametrize(
    ("program", "file"),
    [
        (
            Program((Piece("few.py", "from helper import singles"),), {"helper.py": SHORT}),
            "helper.py",
        ),
        (
            Program((Piece("cell 1", "x = 1", is_cell=True), Piece("cell 2", SHORT, is_cell=True))),
            "cell 2",
        ),
        (
            Program.of("few.py", SHORT + "TABLE = [singles]\nsingles = lambda d: TABLE[0](d)\n"),
            "few.py",
        ),
    ],
    ids=["a helper", "a cell", "a table of functions"],
)
def test_the_function_is_edited_wherever_it_is(marker, program, file):
    stage = marker.mark_program(program, marker.stages[:1]).first_unmet
    assert repairs(stage) == [(file, 3, MENDED)]


def test_the_verdict_comes_first_and_clues_change_only_words(marker, monkeypatch):
    early = []
    monkeypatch.setattr(marker, "on_verdict", early.append)
    result = marker.mark_program(Program.of("few.py", SHORT))
    before, after = early[0].first_unmet, result.first_unmet
    assert not before.clues
    keys = ("blocks", "gist", "in_common", "has_lead", "clues", "trace")
    words = {key: getattr(before, key) for key in keys}
    assert replace(after, **words) == before != after
    assert Result.from_json(result.to_json()) == result


@pytest.mark.parametrize("broken", ["FINDERS", "ClueFinder"])
def test_a_fault_in_finding_clues_loses_no_result(marker, monkeypatch, broken):
    monkeypatch.setattr(search, broken, [lambda context: 1 / 0])
    result = marker.mark_program(Program.of("few.py", SHORT), marker.stages[:1])
    assert result.score == 0
    assert "returned 0, expected 1" in result.first_unmet.message
    assert bool(result.first_unmet.clues) == (broken == "FINDERS")
