"""A learner's commands, none of which needs arguments inside a workspace."""

from dataclasses import replace

import pytest

from dice_dojo.cli import verdict
from dice_dojo.feedback.blocks import code
from dice_dojo.feedback.results import Result, StageResult
from dice_dojo.kit.kit import Kit
from dice_dojo.practice.workspace import Workspace, start
from samples import RIGHT, YACHT, prose, write


@pytest.fixture
def folder(tmp_path):
    start(tmp_path, Kit())
    return tmp_path / "yacht"


def test_start_again_keeps_the_learners_work(command, tmp_path):
    assert "cd my-dojo" in command("start", cwd=tmp_path).stdout
    folder = write(tmp_path / "my-dojo/yacht", {"yacht.py": RIGHT, "test_yacht.py": "# mine"})
    (folder / "README.md").unlink()
    command("start", cwd=folder)
    assert (folder / "yacht.py").read_bytes() == RIGHT.encode()
    assert (folder / "test_yacht.py").read_bytes() == b"# mine"
    assert "Stage 1: Numbers" in (folder / "README.md").read_text(encoding="utf-8")


def test_from_the_top_folder_it_takes_the_edited_kata_and_lists_progress(command, folder):
    write(folder, {"yacht.py": RIGHT})
    assert command("check", cwd=folder.parent).exit_code == 0
    listed = prose(command("list", cwd=folder.parent).stdout)
    assert "yacht 6 of 6" in listed and "farkle 0 of 7" in listed


@pytest.mark.slow
def test_each_hint_command_gives_one_more(command, folder):
    outputs = [command("hint", cwd=folder).stdout for _ in range(4)]
    assert [output.count(" of 3.") for output in outputs] == [1, 2, 3, 3]
    assert "dojo reset yacht --to numbers" in outputs[-1]


def test_a_hint_can_be_had_for_any_stage_even_if_the_file_does_not_run(command, folder):
    write(folder, {"yacht.py": "def score("})
    assert "Full house" in command("hint", "full_house", cwd=folder).stdout
    assert "Hint 2 of 3" in command("hint", "yacht", "5", cwd=folder).stdout


def test_nearly_right_code_gets_its_own_hints_next_and_a_stage_may_have_none(folder):
    workspace, stage = Workspace(folder.parent, Kit()), YACHT.stage("choice")
    where, edit = (code("return max(dice)"),), (code("return sum(dice)"),)
    workspace.next_hints(YACHT, stage)
    given = [workspace.next_hints(YACHT, stage, (where, edit)) for _ in range(2)]
    assert [(len(each.texts), each.own, each.all_given) for each in given] == [
        (1, (where,), False),
        (1, (where, edit), True),
    ]
    another = (code("return min(dice)"),)
    assert workspace.next_hints(YACHT, stage, (another, edit)).own == (another,)
    assert len(workspace.next_hints(YACHT, stage).texts) == 2
    bare = replace(stage, hints=())
    assert "no hints" in verdict.hints(workspace.next_hints(YACHT, bare))[0]
    assert "Hint 1 of 2" in verdict.hints(workspace.next_hints(YACHT, bare, (where, edit)))[0]


def test_solution_asks_first_only_while_the_kata_is_unfinished(command, folder):
    assert "def score" not in command("solution", cwd=folder, input="n\n").stdout
    assert "def score" in command("solution", cwd=folder, input="y\n").stdout
    shown = command("solution", cwd=write(folder, {"yacht.py": RIGHT})).stdout
    assert "anyway?" not in shown
    assert "def score" in shown and "recurs" in shown.lower()


def test_reset_catches_up_or_starts_over_and_always_keeps_a_backup(command, folder):
    write(folder, {"yacht.py": "# my try"})
    command("reset", "--to", "yacht", cwd=folder)
    assert "3 of 6" in command("check", cwd=folder).stdout
    command("reset", cwd=folder)
    assert (folder / "yacht.py").read_text(encoding="utf-8") == YACHT.stub
    backups = {path.read_text(encoding="utf-8") for path in folder.glob("*.bak")}
    assert backups == {"# my try", YACHT.checkpoint(YACHT.stage("yacht"))}


def test_a_slow_stage_that_has_passed_delays_no_later_failure(tmp_path):
    workspace, kata = Workspace(tmp_path, Kit()), Kit().kata("farkle_strategy")
    start(tmp_path, Kit())
    workspace.reset(kata, kata.stage("evolve"))
    assert [s.id for s in workspace.progress(kata).quick_first(kata.stages)[-2:]] == [
        "solve",
        "evolve",
    ]
    workspace.record(kata, Result(kata.name, "graded", 8, [StageResult("solve", "failed", 1)]))
    assert workspace.progress(kata).passed[-1] == "evolve"


def test_a_workspace_of_format_1_opens_whole(command, folder):
    progress = '{"passed": ["numbers"], "reached": 1, "hints": {"numbers": 2}}'
    state = f'{{"format": 1, "kit": "", "katas": {{"yacht": {progress}}}}}'
    write(folder.parent, {".dojo/workspace.json": state})
    assert "yacht 1 of 6" in prose(command("list", cwd=folder).stdout)
    assert "Hint 3 of 3" in command("hint", cwd=folder).stdout
