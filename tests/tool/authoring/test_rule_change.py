"""Yacht, but a little straight scores 15 and a yacht 60."""

import pytest

from dice_dojo.authoring.generated import refresh
from dice_dojo.authoring.scaffold import new_kata
from dice_dojo.authoring.verify import verify
from dice_dojo.core.program import Program
from dice_dojo.kit.kata import Kata
from dice_dojo.kit.kit import Kit
from dice_dojo.marking import open_marker
from samples import YACHT, edit

REFERENCE = {"solutions/regatta/regatta.py": {"4, 5]:\n        return 30": 15, "return 50": 60}}
THE_REST = {
    "solutions/regatta/first-week.py": {
        "4, 5]:  # stage: straights\n        return 30": 15,
        "return 50": 60,
    },
    "tests/hidden/regatta/rules.py": {"BIG_POINTS = 50": 60, "= 60, 30": 15},
    "katas/regatta/README.md": {
        "4 and 5 | 30": 15,
        "LITTLE_STRAIGHT) == -->30": 15,
        "face | 50": 60,
        "-->50": 60,
    },
    "katas/regatta/kata.toml": {
        "LITTLE_STRAIGHT) == -->30": 15,
        "LITTLE_STRAIGHT) == 30": 15,
        "return 30": 15,
        "-->50": 60,
        "YACHT) == 50": 60,
        "return 50": 60,
        "== 134": 144,
    },
}


def changed(root, files):
    """Put each new number in place of the one that ends its text, and verify."""
    for name, numbers in files.items():
        for text, number in numbers.items():
            edit(root / name, text, text.rstrip("0123456789") + str(number))
    kata = Kata(root, "regatta")
    refresh(kata)
    reports = list(verify(kata, quick=True))
    return [p for r in reports for p in r.problems], [a for r in reports for a in r.advice]


def line_of(path, words):
    lines = path.read_text(encoding="utf-8").split("\n")
    return f"{path}, line {next(n for n, line in enumerate(lines, 1) if words in line)}:"


@pytest.mark.slow
def test_two_rules_change_in_five_files(tmp_path):
    kata = new_kata(Kit(tmp_path), "regatta", "yacht")
    rules, manifest = kata.folder / "README.md", kata.manifest_path
    for mistake in kata.mistakes.values():
        if not {"yacht", "straights"} & set(mistake.stages):
            mistake.path.unlink()  # Its stage's rule does not change.

    problems, advice = changed(tmp_path, REFERENCE)
    places = [
        line_of(rules, "| `LITTLE_STRAIGHT`"),
        line_of(rules, "| `YACHT`"),
        line_of(rules, "50 in `YACHT`"),
        line_of(manifest, "Score `YACHT`"),
        line_of(manifest, "LITTLE_STRAIGHT) == 30"),
        line_of(manifest, "== 134"),
        line_of(kata.solutions / "first-week.py", "# stage: yacht"),
        line_of(kata.solutions / "first-week.py", "# stage: straights"),
        line_of(kata.suites / "test_03_yacht.py", "def test_every_roll"),
    ]
    assert [place for place in places if not any(p.startswith(place) for p in problems)] == []
    assert any("the answers of straights changed. Reread" in each for each in advice)
    assert not any("the answers of choice" in each for each in advice)
    assert any(each.startswith(line_of(kata.suites / "rules.py", "= 50")) for each in advice)

    problems, _ = changed(tmp_path, THE_REST)
    assert problems == []  # No mistake is obsolete: each takes its points from the reference.
    assert len(REFERENCE | THE_REST) == 5

    kata = Kata(tmp_path, "regatta")
    with open_marker(kata, kata.core) as marker:
        result = marker.mark_program(Program.of(kata.filename, YACHT.reference))
    assert [stage.id for stage in result.stages if not stage.passed] == ["yacht", "straights"]
