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

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Gradescope runs Linux")


@pytest.fixture(scope="module")
def submit(dojo, tmp_path_factory):
    root = tmp_path_factory.mktemp("autograder")
    dojo("export", "gradescope", root, "--kata", "yacht")
    with zipfile.ZipFile(root / "yacht-autograder.zip") as archive:
        for info in archive.infolist():
            Path(archive.extract(info, root / "source")).chmod(info.external_attr >> 16)
    env = os.environ | {"AUTOGRADER_ROOT": str(root)}
    subprocess.run([root / "source/setup.sh"], env=env, check=True)

    def run(files):
        shutil.rmtree(root / "submission", ignore_errors=True)
        write(root / "submission", files)
        subprocess.run([root / "source/run_autograder"], env=env, cwd=root, check=True)
        return json.loads((root / "results/results.json").read_bytes())

    return run


def test_a_notebook_gets_a_test_for_each_stage(submit):
    results = submit({"My work.ipynb": notebook(ANY_TRIPLE)})
    assert (results["score"], [test["score"] for test in results["tests"]]) == (
        5,
        [1, 1, 1, 1, 0, 1],
    )
    assert "returned 8, expected 0" in results["tests"][4]["output"]


def test_an_unreadable_file_is_said_to_be_ungraded(submit):
    results = submit({"yacht.py": RIGHT + "("})
    assert results["output"].startswith("NOT GRADED (unreadable)")
    assert "line 18" in results["output"]
