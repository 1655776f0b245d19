"""Private katas from the released `dojo new`: sums from the seed, and greed from Farkle."""

import json
import subprocess
import sys

import pytest

pytestmark = pytest.mark.slow


@pytest.fixture
def kit(unpack):
    return unpack("kit") / "kit"


def stages(done):
    return json.loads(done.stdout)["stages"]


def test_verify_asks_at_most_for_a_refresh(dojo, kit):
    done = dojo("--kit", kit, "verify", "sums")
    faults = [line for line in done.stdout.splitlines() if "✗" in line]
    assert all("generated files" in line for line in faults), done.stdout
    assert done.returncode == (1 if faults else 0), done.stderr
    if faults:
        assert "--refresh" in done.stdout
        refreshed = dojo("--kit", kit, "verify", "sums", "--refresh")
        assert refreshed.returncode == 0, refreshed.stdout


def test_the_reference_passes_every_old_suite(dojo, kit):
    reference = kit / "solutions" / "greed" / "greed.py"
    done = dojo("--kit", kit, "check", "greed", reference, "--extensions", "--json")
    assert [stage["outcome"] for stage in stages(done)] == ["passed"] * 10


def test_an_old_known_mistake_is_named(dojo, kit, tmp_path):
    answer = tmp_path / "sums.py"
    source = "def digit_sum(n):\n    return sum(map(int, str(n)))\n\ndigital_root = digit_sum\n"
    answer.write_text(source, encoding="utf-8")
    done = dojo("--kit", kit, "check", "sums", answer, "--json")
    assert [stage["mistake"] for stage in stages(done)] == [None, "one_step_only"]


def test_a_learner_gets_its_checkpoints_hints_and_game(dojo, kit, tmp_path):
    workspace = tmp_path / "workspace"
    assert dojo("--kit", kit, "start", workspace).returncode == 0
    assert dojo("reset", "greed", "--to", "singles", cwd=workspace).returncode == 0
    hint = dojo("hint", "greed", cwd=workspace).stdout
    assert "Stage 2 of" in hint
    assert "Hint 1 of 3" in hint
    game = dojo("play", "greed", "--names", "", "--computers", 2, "--seed", 1, cwd=workspace)
    assert game.returncode == 0, game.stderr
    assert "Winner: Computer" in game.stdout


@pytest.mark.parametrize(("answer", "code"), [("solutions", 0), ("katas", 1)])
def test_its_pytest_settings_still_load_the_plugin(kit, answer, code):
    arguments = ["tests/hidden/sums", "--extensions", "--submission", f"{answer}/sums/sums.py"]
    done = subprocess.run(
        [sys.executable, "-X", "utf8", "-m", "pytest", *arguments],
        cwd=kit,
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == code, done.stdout + done.stderr
    assert ("2 of 2" if code == 0 else "0 of 2") in done.stdout
