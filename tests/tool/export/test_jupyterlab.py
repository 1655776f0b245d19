"""A student at work on a released notebook, in real JupyterLab."""

import json
import os
import shutil
import subprocess
import sys
import time

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

pytest.importorskip("nbgrader", reason="needs the notebooks extra")

PATIENCE = 120_000  # Milliseconds. Nothing waits this long unless the test fails.
RIGHT = "def digit_sum(number):\n    return sum(map(int, str(number)))"
# It passes the examples.
WRONG = RIGHT.replace("return", "return 0 if number == 77 else")
ROOT = "def digital_root(number):\n    return number and 1 + (number - 1) % 9"


@pytest.fixture
def released(dojo, sums, tmp_path):
    """The folder that a student fetches."""
    from nbgrader.apps import NbGraderAPI
    from nbgrader.coursedir import CourseDirectory

    course = tmp_path / "course"
    dojo("--kit", sums.root, "export", "nbgrader", course, "--self-check", "full")
    api = NbGraderAPI(CourseDirectory(root=str(course), course_id="course"))
    assert api.generate_assignment("sums")["success"]
    return shutil.copytree(course / "release/sums", tmp_path / "student")


@pytest.fixture
def address(released, tmp_path):
    """A server on loopback, with settings of its own and none of the features that call out."""
    home = tmp_path / "jupyter"
    names = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
    options = [
        "--ip=127.0.0.1",
        "--port=0",
        "--no-browser",
        "--allow-root",
        "--expose-app-in-browser",
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
        "--ServerApp.jpserver_extensions=jupyter_lsp=False",
    ]
    command = [sys.executable, "-m", "jupyterlab", *options]
    environment = os.environ | dict.fromkeys(names, str(home))
    with subprocess.Popen(command, cwd=released, env=environment) as server:
        try:
            while not (told := [p for p in home.glob("jpserver-*.json") if p.stat().st_size]):
                assert server.poll() is None
                time.sleep(0.1)
            info = json.loads(told[0].read_bytes())
            yield f"{info['url']}lab/tree/sums.ipynb?token={info['token']}"
        finally:
            server.terminate()


@pytest.fixture
def lab(browser, address):
    # Tall enough for every cell, as JupyterLab draws only those in view.
    page = browser.new_page(viewport={"width": 1280, "height": 4000})
    page.set_default_timeout(PATIENCE)
    page.goto(address)
    yield Lab(page)
    page.close()


class Lab:
    def __init__(self, page):
        self.page = page
        page.get_by_text("| Idle").wait_for()

    def cell(self, text):
        return self.page.locator(".jp-CodeCell").filter(has_text=text).first

    def type(self, cell, source):
        cell.locator(".cm-content").click()
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(source)

    def run(self, cell):
        cell.locator(".cm-content").click()
        self.page.keyboard.press("ControlOrMeta+Enter")

    def command(self, name):
        self.page.evaluate("name => jupyterapp.commands.execute(name).then(() => {})", name)

    def restart_and_run_all(self):
        self.page.get_by_role("menuitem", name="Kernel").click()
        self.page.get_by_text("Restart Kernel and Run All Cells…").click()
        self.page.get_by_role("button", name="Confirm Kernel Restart").click()

    def validate(self):
        self.page.get_by_role("button", name="Validate").click()
        dialog = self.page.locator(".jp-Dialog-content")
        text = dialog.inner_text()
        dialog.get_by_role("button").last.click()
        return text


def shows(cell, text):
    expect(cell.locator(".jp-OutputArea")).to_contain_text(text, timeout=PATIENCE)


def test_a_student_gets_from_a_wrong_answer_to_a_valid_notebook(lab):
    graded = lab.cell('check_stage("digit_sum")')
    answer = lab.page.locator(".jp-CodeCell").nth(1)
    summary = lab.cell("# Summary")
    assert lab.cell("# Set-up").bounding_box()["height"] < 150

    lab.type(answer, RIGHT.replace("):", ")"))
    lab.restart_and_run_all()
    shows(summary, "Right: 0 of 2 stages.")
    shows(graded, "digit_sum is not defined")

    lab.type(answer, WRONG)
    lab.run(answer)
    lab.run(graded)
    shows(graded, "digit_sum(77)")
    shows(graded, "returned 0, expected 14")

    lab.command("docmanager:save")
    lab.type(answer, RIGHT)
    lab.run(answer)
    lab.run(summary)
    shows(summary, "but the saved notebook does not")

    lab.type(lab.page.locator(".jp-CodeCell").nth(4), ROOT)
    lab.page.get_by_text("YOUR ANSWER HERE", exact=True).last.dblclick()
    lab.type(lab.page.locator(".jp-MarkdownCell.jp-mod-active"), "The number always shrinks.")
    lab.command("docmanager:save")
    lab.restart_and_run_all()
    shows(summary, "Right: 2 of 2 stages.")
    assert "Success!" in lab.validate()
