import contextlib
from pathlib import Path

import pytest

from dice_dojo import files
from dice_dojo.errors import DojoError


def test_a_write_that_fails_leaves_the_old_file_and_no_draft(tmp_path, monkeypatch):
    path = tmp_path / "marks.csv"
    files.write(path, "old")

    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(Path, "replace", interrupt)
    with pytest.raises(KeyboardInterrupt):
        files.write(path, "new")
    assert [p.read_bytes() for p in tmp_path.iterdir()] == [b"old"]


def test_every_overwritten_version_is_kept(tmp_path):
    for version in "1223":
        files.write_with_backup(tmp_path / "yacht.py", version)
    assert sorted(p.read_bytes() for p in tmp_path.iterdir()) == [b"1", b"2", b"3"]


@pytest.mark.parametrize(
    ("text", "words"),
    [('{"format": 2}', "newer Dice Dojo"), ("{", "damaged"), ('{"format": 1}', "damaged")],
)
def test_state_that_cannot_be_read_is_refused(tmp_path, text, words):
    files.write(tmp_path / "state.json", text)
    with pytest.raises(DojoError, match=words):
        files.read_state(tmp_path / "state.json", katas=dict)


@pytest.mark.parametrize(("refusals", "content"), [(3, b"new"), (99, b"old")])
def test_a_file_that_another_program_has_open_is_tried_again(
    tmp_path, monkeypatch, refusals, content
):
    path = tmp_path / "state.json"
    files.write(path, "old")
    replace, pauses = Path.replace, []

    def busy(draft, target):
        if len(pauses) < refusals:
            raise PermissionError
        replace(draft, target)

    monkeypatch.setattr(Path, "replace", busy)
    monkeypatch.setattr(files.time, "sleep", pauses.append)
    with pytest.raises(PermissionError) if content == b"old" else contextlib.nullcontext():
        files.write(path, "new")
    assert [p.read_bytes() for p in tmp_path.iterdir()] == [content]
