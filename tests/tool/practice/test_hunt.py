import pytest

from dice_dojo.errors import DojoError
from dice_dojo.kit.kit import Kit
from dice_dojo.practice.checker import hunt_in_folder, stages_to_hunt
from dice_dojo.practice.workspace import Workspace, start
from samples import YACHT, prose, write


@pytest.fixture
def hunt(command, sums, tmp_path):
    start(tmp_path / "work", Kit(sums.root))

    def run(body):
        tests = f"from sums import *\n\ndef test_mine():\n    {body}\n"
        done = command("hunt", cwd=write(tmp_path / "work/sums", {"test_sums.py": tests}))
        return done.exit_code, prose(done.output)

    return run


@pytest.mark.parametrize(
    ("body", "code", "words"),
    [
        ("assert digital_root(99) == 9", 0, "catch 1 of 1 known mistake"),
        ("assert digital_root(12) == 3", 1, "Some people take the digit sum only once"),
        (
            "assert digital_root(12) == 4",
            1,
            "line 4: assert digital_root(12) == 4 is false, because it means: 3 == 4",
        ),
        ("assert (", 1, "SyntaxError"),
    ],
)
def test_the_learners_tests_are_graded(hunt, body, code, words):
    exit_code, output = hunt(body)
    assert (exit_code, words in output) == (code, True), output


def test_a_hunt_needs_a_test(hunt):
    with pytest.raises(DojoError, match="has no tests of yours"):
        hunt("import pytest; pytest.skip()")


def test_it_covers_the_stages_that_the_learner_has_reached(tmp_path, monkeypatch):
    start(tmp_path, Kit())
    monkeypatch.chdir(tmp_path)
    write(tmp_path, {"yacht/yacht.py": YACHT.checkpoint(YACHT.stage("choice"))})
    assert stages_to_hunt(Workspace(tmp_path, Kit()), YACHT) == YACHT.select(through="yacht")


def test_a_unittest_class_is_run(sums, tmp_path):
    tests = (
        "import sums, unittest\nclass Mine(unittest.TestCase):\n"
        "    def test_root(self): self.assertEqual(sums.digital_root(99), 9)\n"
    )
    found = hunt_in_folder(sums, sums.core, write(tmp_path / "work", {"test_sums.py": tests}))
    assert len(found.caught) == 1
