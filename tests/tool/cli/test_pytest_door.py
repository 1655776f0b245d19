"""Plain pytest gives the marks that `dojo check` gives, whatever a suite asks of pytest."""

import subprocess
import sys

import pytest

from samples import edit

pytestmark = pytest.mark.slow

SKIP = "import pytest\n@pytest.mark.{}\ndef test_every_number("
WHOLE_FILE = "import pytest\n{}\ndef test_every_number("
FIXTURE = "import pytest\n@pytest.fixture(autouse=True)\ndef {}\ndef test_every_number("


def check_and_pytest(dojo, kata, *options):
    wrong = kata.root / "wrong.py"
    wrong.write_text(kata.reference + "\ndigit_sum = lambda n: n\n", encoding="utf-8")
    checked = dojo("--kit", kata.root, "check", kata.name, wrong, "--through", "1")
    command = [sys.executable, "-X", "utf8", "-m", "pytest", "--disable-plugin-autoload"]
    command += [kata.suite(kata.stages[0]), f"--submission={wrong}", *options]
    return checked, subprocess.run(command, cwd=kata.root, capture_output=True, encoding="utf-8")


@pytest.mark.parametrize(
    "start",
    [
        SKIP.format("skip"),
        SKIP.format("xfail(strict=True)"),
        WHOLE_FILE.format("pytestmark = pytest.mark.skipif(True, reason='later')"),
        FIXTURE.format("prepared(submission, tmp_path): submission.say('Prepared.')"),
    ],
)
def test_a_marked_test_counts_in_both(dojo, sums, start):
    edit(sums.suite(sums.stages[0]), "def test_every_number(", start)
    for done in check_and_pytest(dojo, sums):
        assert done.returncode == 1
        assert "0 of 1" in done.stdout
        assert "Digit sum is wrong on" in done.stdout


@pytest.mark.parametrize(
    "start",
    [
        WHOLE_FILE.format("pytest.skip('later', allow_module_level=True)"),
        FIXTURE.format("prepared(): pytest.xfail('later')"),
    ],
)
def test_a_suite_that_gives_up_gives_no_mark_in_either(dojo, sums, start):
    edit(sums.suite(sums.stages[0]), "def test_every_number(", start)
    for done in check_and_pytest(dojo, sums):
        assert done.returncode > 1
        assert " of 1" not in done.stdout


def test_choosing_the_tests_that_pass_does_not_pass_the_stage(dojo, sums):
    lenient = "def test_lenient(submission): pass\ndef test_every_number("
    edit(sums.suite(sums.stages[0]), "def test_every_number(", lenient)
    _, tested = check_and_pytest(dojo, sums, "-k", "lenient")
    assert tested.returncode == 1
    assert "0 of 1" in tested.stdout
