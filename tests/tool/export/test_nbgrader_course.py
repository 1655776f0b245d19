"""What `dojo export nbgrader` writes, and what it leaves alone."""

import subprocess
import sys
from importlib.util import find_spec

import pytest

needs_extra = pytest.mark.skipif(not find_spec("nbgrader"), reason="needs the notebooks extra")


@needs_extra
def test_it_writes_settings_a_notebook_and_its_self_check_and_says_what_to_type(dojo, tmp_path):
    done = dojo("export", "nbgrader", "course", "--kata", "farkle", cwd=tmp_path)
    written = {p.relative_to(tmp_path).as_posix() for p in tmp_path.rglob("*") if p.is_file()}
    assert written == {
        "course/nbgrader_config.py",
        *(f"course/source/farkle/farkle.{end}" for end in ("ipynb", "selfcheck")),
    }
    assert "nbgrader generate_assignment farkle" in done.stdout


@needs_extra
def test_exporting_again_loses_nothing(dojo, tmp_path):
    dojo("export", "nbgrader", tmp_path, "--kata", "yacht", "--self-check", "examples")
    theirs = ["gradebook.db", "submitted/s01/yacht/yacht.ipynb", "nbgrader_config.py"]
    source = tmp_path / "source/yacht/yacht.ipynb"
    for path in [source, *(tmp_path / name for name in theirs)]:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(b"theirs")
    done = dojo("export", "nbgrader", tmp_path, "--kata", "yacht", "--self-check", "examples")
    assert [(tmp_path / name).read_bytes() for name in theirs] == [b"theirs"] * 3
    assert "Kept your own nbgrader_config.py" in done.stdout
    assert [p.read_bytes() for p in tmp_path.glob(".dojo/backups/*")] == [b"theirs"]
    assert list(source.parent.iterdir()) == [source], "nbgrader releases all of this folder."


@pytest.mark.parametrize(
    "command", ["export nbgrader course", "grade . --kata yacht --out marks --nbgrader course"]
)
def test_without_the_extra_a_command_says_how_to_install_it(command, tmp_path):
    start = "import sys; sys.modules['nbgrader'] = None; import dice_dojo.cli.main as m; m.main()"
    done = subprocess.run(
        [sys.executable, "-c", start, *command.split()],
        cwd=tmp_path,
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 2
    assert 'pip install ".[notebooks]"' in done.stderr
    assert not list(tmp_path.iterdir())
