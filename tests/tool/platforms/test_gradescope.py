"""The autograder zip, with its own scripts run on Gradescope's folder layout."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from samples import ANY_TRIPLE, RIGHT, notebook, write

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform != "linux", reason="Gradescope runs Linux"),
]
OPTIONS = ["--visibility", "after_due_date", "--package", "sortedcontainers>=2"]


@pytest.fixture(scope="module")
def root(dojo, tmp_path_factory):
    root = tmp_path_factory.mktemp("autograder")
    dojo("export", "gradescope", root, "--kata", "yacht", *OPTIONS)
    with zipfile.ZipFile(root / "yacht-autograder.zip") as archive:
        for info in archive.infolist():
            Path(archive.extract(info, root / "source")).chmod(info.external_attr >> 16)
    return root


@pytest.fixture(scope="module")
def submit(root):
    env = os.environ | {"AUTOGRADER_ROOT": str(root)}
    env.pop("PYTHONPATH", None)
    subprocess.run([root / "source/setup.sh"], env=env, check=True)

    def run(files):
        shutil.rmtree(root / "submission", ignore_errors=True)
        write(root / "submission", files)
        subprocess.run([root / "source/run_autograder"], env=env, cwd=root, check=True)
        return json.loads((root / "results/results.json").read_bytes())

    return run


def test_a_notebook_gets_a_test_for_each_stage(submit):
    results = submit({"My work.ipynb": notebook("import numpy, sortedcontainers", ANY_TRIPLE)})
    assert (results["score"], [test["score"] for test in results["tests"]]) == (
        5,
        [1, 1, 1, 1, 0, 1],
    )
    assert "returned 8, expected 0" in results["tests"][4]["output"]
    assert "import" not in results["output"], "Both packages are there."
    assert {test["visibility"] for test in results["tests"]} == {"after_due_date"}


def test_the_source_and_the_results_are_closed_to_other_users(root, submit):
    submit({"yacht.py": RIGHT + "("})
    assert [(root / name).stat().st_mode & 0o077 for name in ("source", "results")] == [0, 0]


def test_an_unreadable_file_is_said_to_be_ungraded(submit):
    results = submit({"yacht.py": RIGHT + "("})
    assert results["output"].startswith("NOT GRADED (unreadable)")
    assert "line 18" in results["output"]
    assert (results["visibility"], results["output_format"]) == ("visible", "text")


def test_a_run_that_crashes_still_leaves_results(root, submit):
    submit({"yacht.py": RIGHT + "("})
    settings = root / "source/settings.json"
    whole = settings.read_bytes()
    settings.write_bytes(b"{")
    results = submit({"yacht.py": RIGHT})
    settings.write_bytes(whole)
    assert results["output"].startswith("NOT GRADED. The autograder stopped")


def test_a_package_that_pip_would_refuse_is_refused_at_once(dojo, tmp_path):
    done = dojo("export", "gradescope", tmp_path, "--package", "pandas scipy")
    assert (done.returncode, list(tmp_path.iterdir())) == (2, [])
    assert "does not name one package" in done.stderr


@pytest.mark.parametrize("installer", ["apt-get", "dnf", None])
def test_setup_installs_a_python_when_the_image_has_none_that_will_do(root, tmp_path, installer):
    """Every program that it can reach is a stand-in, which notes how it was called."""
    note = f'#!/bin/sh\necho "${{0##*/}} $*" >> {tmp_path}/log\n'
    programs = {"bin/python3": note + "exit 1", "venv/bin/python": note}
    if installer:
        programs |= {
            f"bin/{name}": note for name in (installer, "add-apt-repository", "python3.12")
        }
    for name in programs:
        (write(tmp_path, programs) / name).chmod(0o755)
    env = {"PATH": str(tmp_path / "bin"), "AUTOGRADER_ROOT": str(tmp_path)}
    done = subprocess.run([shutil.which("bash"), root / "source/setup.sh"], env=env)
    log = (tmp_path / "log").read_text(encoding="utf-8")
    if installer:
        assert f"{installer} install -y python3.12" in log
        assert (done.returncode, "python3.12 -m venv" in log) == (0, True)
    else:
        assert (done.returncode, "-m venv" in log) == (1, False)
