import pytest

from dice_dojo.intake.answer import answer_in_folder
from dice_dojo.marking import open_marker
from samples import YACHT, write

TWO_STAGES = (YACHT.stage("choice"), YACHT.stage("full_house"))


@pytest.fixture(scope="module")
def judge():
    """These tests are about marks, so no time goes on clues."""
    with open_marker(YACHT, YACHT.core) as marker:
        marker.finds_clues = False
        yield marker


@pytest.fixture
def mark(judge, tmp_path):
    """The result for a folder with these files. RIGHT scores 2 in it, and ANY_TRIPLE 1."""

    def result(files, stages=TWO_STAGES):
        return judge.mark(answer_in_folder(write(tmp_path, files), YACHT), stages)

    return result
