"""A copy differs from its original only in its name and title, so verifying it proves both.

tests/tool/katas/test_mistakes.py runs every known mistake, so the copy keeps only a few.
"""

import pytest

from dice_dojo.authoring.checks import Trial
from dice_dojo.authoring.consistency import other_solutions_pass
from dice_dojo.authoring.generated import is_current
from dice_dojo.authoring.scaffold import new_kata
from dice_dojo.authoring.verify import verify
from dice_dojo.kit.kata import Kata
from dice_dojo.kit.kit import Kit
from dice_dojo.marking import open_marker

# Each new name is also that of a function, a module of the suites or another kata.
COPIES = {"yacht": "score", "farkle": "rules", "poker_dice": "rank", "farkle_strategy": "yacht"}


def with_few_mistakes(kata):
    """Keep one for the first stage, and one for each extension, which no checkpoint tests."""
    stages = [stage for stage in kata.stages if stage.extension or stage == kata.stages[0]]
    first_by_stage = {mistake.stages[0]: mistake for mistake in reversed(kata.mistakes.values())}
    kept = [first_by_stage.get(stage.id) for stage in stages]
    for mistake in kata.mistakes.values():
        if mistake not in kept:
            mistake.path.unlink()
    return Kata(kata.root, kata.name)


@pytest.mark.slow
@pytest.mark.parametrize("name", Kit().names())
def test_a_copy_is_sound_under_its_new_name_and_title(tmp_path, name):
    copy = new_kata(Kit(tmp_path), COPIES[name], name)
    title = COPIES[name].capitalize()
    assert copy.manifest.title == title
    assert copy.rules.startswith(f"# {title}\n")
    assert copy.stub.startswith(f'"""{title}: ')
    assert copy.stages == Kit().kata(name).stages
    assert copy.mistakes.keys() == Kit().kata(name).mistakes.keys()
    for report in verify(with_few_mistakes(copy)):
        assert (report.problems, report.advice) == ([], []), report.claim
        if "self-check" in report.claim:
            break  # The check after it gives only advice, and takes as long as it is allowed.
    assert "self-check" in report.claim


@pytest.mark.parametrize("kata", Kit().katas(), ids=lambda kata: kata.name)
def test_generated_files_are_current(kata):
    assert is_current(kata), f"Run: dojo verify {kata.name} --refresh"


@pytest.mark.slow
@pytest.mark.parametrize("name", ["yacht", "farkle", "poker_dice"])
def test_the_other_approaches_pass_and_are_shown_whole(name):
    """A copy leaves them out."""
    kata = Kit().kata(name)
    assert kata.approaches.count(f"def {kata.core[-1].functions[0]}(") == len(kata.other_solutions)
    with open_marker(kata, kata.core) as marker:
        assert list(other_solutions_pass(Trial(marker))) == []
