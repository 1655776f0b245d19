import pytest

from dice_dojo.authoring.scaffold import new_kata
from dice_dojo.errors import DojoError
from dice_dojo.kit.kit import Kit


@pytest.mark.slow
def test_a_copy_of_one_of_ours_works_under_its_new_name(dojo, tmp_path):
    assert dojo("--kit", "kit", "new", "greed", "--from", "farkle", cwd=tmp_path).returncode == 0
    dojo("--kit", "kit", "start", "work", cwd=tmp_path)
    folder = tmp_path / "work" / "greed"
    dojo("reset", "--to", "triples", cwd=folder)
    assert "2 of 7" in dojo("check", cwd=folder).stdout
    game = dojo("play", "--names", "", "--computers", "2", "--seed", "1", cwd=folder)
    assert (game.returncode, "Winner: Computer" in game.stdout) == (0, True)


@pytest.mark.parametrize("name", ["sums", "Two words", "../up", "random", "class", "pytest"])
def test_a_taken_or_impossible_name_is_refused_and_changes_nothing(sums, name):
    before = {path: path.stat().st_mtime_ns for path in sums.root.parent.rglob("*")}
    with pytest.raises(DojoError, match=name):
        new_kata(Kit(sums.root), name, None)
    assert before == {path: path.stat().st_mtime_ns for path in sums.root.parent.rglob("*")}
