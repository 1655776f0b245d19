"""A copy differs from its original only in its name and title, so verifying it proves both."""

import pytest

from dice_dojo.authoring.generated import is_current
from dice_dojo.authoring.scaffold import new_kata
from dice_dojo.authoring.verify import verify
from dice_dojo.kit.kit import Kit

# Each new name is also that of a function, a module of the suites or another kata.
COPIES = {"yacht": "score", "farkle": "rules", "poker_dice": "rank", "farkle_strategy": "yacht"}


@pytest.mark.parametrize("name", Kit().names())
def test_a_copy_is_sound_under_its_new_name_and_title(tmp_path, name):
    copy = new_kata(Kit(tmp_path), COPIES[name], name)
    title = COPIES[name].capitalize()
    assert copy.manifest.title == title
    assert copy.rules.startswith(f"# {title}\n")
    assert copy.stub.startswith(f'"""{title}: ')
    assert copy.stages == Kit().kata(name).stages
    reports = verify(copy, quick=True)
    assert [report for report in reports if report.problems or report.advice] == []


@pytest.mark.parametrize("kata", Kit().katas(), ids=lambda kata: kata.name)
def test_generated_files_are_current(kata):
    assert is_current(kata), f"Run: dojo verify {kata.name} --refresh"
