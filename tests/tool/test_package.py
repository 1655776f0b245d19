"""The package as its users get it: installed, and used away from the checkout."""

import os
import re
import shutil
import subprocess
import sys
import zipfile

import pytest

from samples import YACHT, edit, grades, prose, write

ROOT = YACHT.root
pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform == "win32", reason="it runs the manual's sh commands"),
]


def run(command, cwd, env=None, code=0):
    done = subprocess.run(command, cwd=cwd, env=env, shell=True, capture_output=True, text=True)
    assert done.returncode == code, f"{command}\n{done.stdout}{done.stderr}"
    return prose(done.stdout + done.stderr)


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """A folder, and an environment whose PATH starts with a new, empty venv."""
    folder = tmp_path_factory.mktemp("installed")
    run(f'"{sys.executable}" -m venv venv', folder)
    return folder, os.environ | {"PATH": f"{folder}/venv/bin:{os.environ['PATH']}"}


@pytest.fixture(scope="module")
def unpacked_wheel(installed):
    folder, env = installed
    run(f'pip wheel --no-deps "{ROOT}"', folder, env)
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(folder / "wheel")
    return folder / "wheel"


def test_the_wheel_holds_only_dice_dojo(unpacked_wheel):
    assert {path.name.partition("-")[0] for path in unpacked_wheel.iterdir()} == {"dice_dojo"}


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="this is not a git clone")
def test_an_install_from_a_git_url_works_without_the_extras(installed):
    folder, env = installed
    run(f'pip install "git+{ROOT.as_uri()}"', folder, env)
    run("dojo start && cd my-dojo/yacht && dojo reset --to straights && dojo check", folder, env)
    assert "known mistakes" in run("dojo hunt poker_dice", folder / "my-dojo", env, code=1)
    assert 'pip install ".[notebooks]"' in run("dojo export nbgrader course", folder, env, code=2)

    [reference] = folder.glob("venv/lib/*/site-packages/dice_dojo/_kit/solutions/yacht/yacht.py")
    copier = f"def score(dice, category):\n    return 0\nexec(open({str(reference)!r}).read())"
    write(folder / "class", {"s01.py": YACHT.reference, "s02.py": copier})
    run("dojo grade class --kata yacht --out marks", folder, env)
    rows = grades(folder / "marks")
    assert [row["score"] for row in rows.values()] == ["6", "0"]
    assert "tried to read a solution" in rows["s02"]["review"]


def steps_under(heading):
    """The fenced blocks in a section of the manual, each with the name of its file if it is one."""
    page = (ROOT / "docs/writing-a-kata.md").read_text(encoding="utf-8")
    section = page.partition(f"\n## {heading}\n")[2].partition("\n## ")[0]
    return re.findall(r"(?ms)(?:^`(\S+)`\n\n)?^```\w+\n(.*?)^```", section)


def follow(steps, folder, env):
    for filename, text in steps:
        if filename:
            write(folder, {filename: text})
        else:
            run(f"set -e\n{text}", folder, env)


def test_the_first_page_on_writing_a_kata_leads_to_a_graded_class(unpacked_wheel, tmp_path):
    env = os.environ | {"PYTHONPATH": str(unpacked_wheel)}
    *steps, grading = steps_under("From your solution to a graded class")
    follow(steps, tmp_path, env)
    stub = (tmp_path / "handout/exam/exam.py").read_text(encoding="utf-8")
    right = dict(steps)["solution.py"].replace("sum(marks) / len(marks)", "fmean(marks)")
    right += "from statistics import fmean\n"
    answers = {"s01.py": right, "s02.py": right.replace(">= 50", "> 50"), "s03.py": stub}
    write(tmp_path / "submissions", answers)
    follow([grading], tmp_path, env)
    scores = {student: row["score"] for student, row in grades(tmp_path / "marks").items()}
    assert scores == {"s01": "2", "s02": "1", "s03": "0"}


def test_a_kata_written_by_hand_leads_to_a_graded_notebook(unpacked_wheel, tmp_path):
    env = os.environ | {"PYTHONPATH": str(unpacked_wheel)}
    *steps, (_, marking) = steps_under("Write a kata by hand")
    follow(steps, tmp_path, env)

    course = tmp_path / "course"
    answer = shutil.copytree(course / "release/brackets", course / "submitted/s01/brackets")
    counted = "return text.count('(') - text.count(')')"
    for docstring, code in {
        "text has.": counted,
        "is balanced.": "return not left_open(text)",
    }.items():
        ending = f'{docstring}\\"\\"\\"\\n",'
        edit(answer / "brackets.ipynb", ending, f'{ending} "    {code}\\n",')
    output = run(f"set -e\n{marking}nbgrader export", course, env)
    assert "1 of 1 accept any text with as many ( as )" in output
    assert grades(course / "marks")["s01"]["score"] == "1"
    assert ",s01,,,,1.0," in (course / "grades.csv").read_text(encoding="utf-8")
