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
