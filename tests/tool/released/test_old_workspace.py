"""A workspace and a paused session that the released version left."""

import json
import sys

import pytest


@pytest.fixture
def workspace(unpack):
    return unpack("workspace") / "workspace"


def words(done):
    assert done.returncode == 0, done.stdout + done.stderr
    return " ".join(done.stdout.split())


def test_progress_and_hints_go_on_from_where_they_were(dojo, workspace):
    assert "yacht 2 of 6" in words(dojo("list", cwd=workspace))
    assert "Hint 3 of 3" in words(dojo("hint", cwd=workspace / "yacht"))
    state = json.loads((workspace / ".dojo" / "workspace.json").read_bytes())
    progress = {"passed": ["numbers", "choice"], "reached": 2, "hints": {"yacht": 3}}
    assert state["format"] == 1
    assert {key: state["katas"]["yacht"][key] for key in progress} == progress


def test_starting_again_keeps_the_code_and_the_progress(dojo, workspace):
    before = {path: path.read_bytes() for path in workspace.glob("*/*.py*")}
    words(dojo("start", cwd=workspace))
    assert {path: path.read_bytes() for path in before} == before
    assert "yacht 2 of 6" in words(dojo("list", cwd=workspace))


@pytest.mark.skipif(sys.platform == "win32", reason="there, keys come only from a console")
def test_a_paused_session_resumes(dojo, workspace):
    shown = words(dojo("session", "yacht", cwd=workspace, input="q"))
    for phrase in ["Pilot s02", "Co-pilot s03", "PAUSED", "Runs A R", "Stage 3 of 6"]:
        assert phrase in shown
    summary = (workspace / "session-yacht.txt").read_text(encoding="utf-8")
    assert "0:10 of coding in 2 turns" in summary
    assert "2 runs: 0 green, 1 red, 1 amber" in summary
