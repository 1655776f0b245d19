"""Yacht submissions, and ways to pack them, for the tool's tests."""

import csv
import io
import json
import zipfile

from dice_dojo.kit.kit import Kit

YACHT = Kit().kata("yacht")
NAMES = """\
ONES, TWOS, THREES, FOURS, FIVES, SIXES = 1, 2, 3, 4, 5, 6
FULL_HOUSE, FOUR_OF_A_KIND, YACHT, CHOICE = "house", "four", "yacht", "choice"
LITTLE_STRAIGHT, BIG_STRAIGHT = "12345", "23456"
"""
HELPER = """\
def alike(dice):
    return [dice.count(die) for die in dice]
"""
HEAD = "def score(dice, category):\n"
BODY = """\
    if category == CHOICE:
        return sum(dice)
    if category == YACHT:
        return 50 * (alike(dice)[0] == 5)
    if category == FULL_HOUSE:
        return sum(dice) * (set(alike(dice)) == {2, 3})
    if category == FOUR_OF_A_KIND:
        return 4 * sorted(dice)[1] * (max(alike(dice)) > 3)
    if category in (LITTLE_STRAIGHT, BIG_STRAIGHT):
        return 30 * (sorted(dice) == [int(digit) for digit in category])
    return dice.count(category) * category
"""
RIGHT = NAMES + HELPER + HEAD + BODY
ANY_TRIPLE = RIGHT.replace("set(alike(dice)) == {2, 3}", "3 in alike(dice)")


def starting_with(*lines):
    """The right answer, with these lines at the top of score()."""
    return RIGHT.replace(HEAD, HEAD + "".join(f"    {line}\n" for line in lines))


def in_choice(*lines):
    """The right answer, with these lines run for one category. They start at line 8."""
    return starting_with("if category == CHOICE:", *(f"    {line}" for line in lines))


def notebook(*cells):
    """Each cell is its source, or a pair of its type and its source."""
    pairs = [("code", cell) if isinstance(cell, str) else cell for cell in cells]
    listed = [{"cell_type": kind, "metadata": {}, "source": text} for kind, text in pairs]
    return json.dumps({"cells": listed, "metadata": {}, "nbformat": 4, "nbformat_minor": 4})


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def write(folder, files):
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


def grades(out):
    with (out / "grades.csv").open(encoding="utf-8", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


def prose(text):
    """A screen's words, whatever its line breaks."""
    return " ".join(text.split())
