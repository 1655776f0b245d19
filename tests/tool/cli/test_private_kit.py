"""By default, nothing that a private kit's students get holds a hidden input or answer."""

import json
import subprocess
import zipfile

import pytest
from click.testing import CliRunner

from dice_dojo.authoring.scaffold import new_kata, new_kata_from_solution
from dice_dojo.cli.commands import dojo
from dice_dojo.errors import DojoError
from dice_dojo.kit.kit import Kit
from samples import prose, write

SOURCES = {
    "mine.py": "def scale(number):\n    return number * 7 + 1\n",
    "inputs.txt": "scale(1)\nscale(2)\nscale(918273645)\n",
}
HIDDEN = [b"918273645", b"6427915516"]  # The third input, and its answer.
SOLUTION = b"number * 7"


@pytest.fixture
def kit(tmp_path):
    write(tmp_path, SOURCES)
    kit = Kit(tmp_path / "kit")
    new_kata_from_solution(kit, "exam", tmp_path / "mine.py", tmp_path / "inputs.txt")
    return kit


def run(kit, *arguments):
    command = list(map(str, ["--kit", kit.root, *arguments]))
    done = CliRunner().invoke(dojo, command, catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return prose(done.output)


def leaks(folder, secrets=(*HIDDEN, SOLUTION)):
    """A self-check file is compressed, so any such file counts."""
    paths = [path for path in folder.rglob("*") if path.is_file()]
    assert any(b"scale(1)" in path.read_bytes() for path in paths)
    return [
        path.name
        for path in paths
        if path.suffix == ".selfcheck" or any(secret in path.read_bytes() for secret in secrets)
    ]


def test_a_handout_has_the_hidden_inputs_only_when_asked(kit, tmp_path):
    out = tmp_path / "out"
    said = run(kit, "export", "handout", out, "--self-check", "verdict")
    assert (leaks(out), "holds every hidden input" in said) == (["exam.selfcheck"], True)
    said = run(kit, "export", "handout", out)
    assert (leaks(out), "only the public examples" in said) == ([], True)


@pytest.mark.slow
def test_a_courses_release_has_no_secret(kit, tmp_path):
    course = tmp_path / "course"
    run(kit, "export", "nbgrader", course)
    generate = ["nbgrader", "generate_assignment", "exam"]
    subprocess.run(generate, cwd=course, check=True, capture_output=True)
    assert leaks(course / "source") == ["exam.ipynb"]  # It has the solution, and is not released.
    assert leaks(course / "release") == []


def test_a_workspace_and_the_kits_notebook_have_no_hidden_input(kit, tmp_path):
    run(kit, "start", tmp_path / "work")
    assert leaks(tmp_path / "work") == []
    assert leaks(kit.root / "notebooks", HIDDEN) == []


@pytest.mark.parametrize(
    ("flags", "visibility"), [([], "after_published"), (["--visibility", "visible"], "visible")]
)
def test_gradescope_shows_failing_inputs_at_once_only_when_asked(kit, tmp_path, flags, visibility):
    run(kit, "export", "gradescope", tmp_path, *flags)
    with zipfile.ZipFile(tmp_path / "exam-autograder.zip") as archive:
        assert json.loads(archive.read("settings.json"))["visibility"] == visibility


@pytest.mark.parametrize("kind", ["handout", "nbgrader", "gradescope"])
def test_of_several_katas_only_those_named_are_exported(kit, tmp_path, kind):
    new_kata(kit, "resit", None)
    out = tmp_path / "out"
    with pytest.raises(DojoError, match=r"several katas: exam, resit\. .* --kata exam"):
        run(kit, "export", kind, out)
    assert not out.exists()
    run(kit, "export", kind, out, "--kata", "exam")
    assert list(out.rglob("exam*")) and not list(out.rglob("resit*"))
