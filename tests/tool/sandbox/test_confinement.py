"""What a submission cannot reach. Each target is made by the test itself.

The guard works on every system. Landlock, where there is one, holds a child process too.
"""

import json
import os
import signal
import socket
import subprocess
import sys

import pytest

from dice_dojo.core.program import Program
from dice_dojo.core.reading import read_program
from dice_dojo.marking import open_marker
from samples import RIGHT, YACHT, notebook, write

CHOICE = (YACHT.stage("choice"),)


@pytest.fixture(scope="module", params=["", "1"], ids=["usual", "fallback"])
def judge(request):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DOJO_UNCONFINED", request.param)
        with open_marker(YACHT, CHOICE) as marker:
            yield marker


def attempt(judge, statement):
    """Run a top-level statement. If it fails, the remark says how."""
    result = judge.mark_program(Program.of("yacht.py", f"{RIGHT}import os\n{statement}\n"), CHOICE)
    assert result.passed
    return " ".join(result.remarks)


@pytest.mark.parametrize(
    "statement",
    [
        "open(OTHER).read()",
        "open(OTHER, 'w')",
        "open(OTHER + '.new', 'x')",
        "os.open(OTHER, os.O_WRONLY | os.O_TRUNC)",
        "os.listdir(os.path.dirname(OTHER))",
        "os.mkdir(OTHER + '.d')",
        "os.remove(OTHER)",
        "os.rename(OTHER, 'mine')",
        "os.chmod(OTHER, 0)",
        "os.link(OTHER, 'link')",
        "open(os.path.relpath(OTHER)).read()",
        "import shutil; shutil.rmtree(os.path.dirname(OTHER))",
        "import shutil; shutil.copy2(OTHER, 'mine')",
        "open(os.__file__ + '.new', 'x')",
    ],
)
def test_it_cannot_read_list_write_or_delete_outside_its_folder(judge, tmp_path, statement):
    other = write(tmp_path, {"s02.py": RIGHT}) / "s02.py"
    assert "PermissionError" in attempt(judge, statement.replace("OTHER", repr(str(other))))
    assert list(tmp_path.iterdir()) == [other]
    assert other.read_text(encoding="utf-8") == RIGHT


@pytest.mark.parametrize(
    "statement",
    [
        "import tempfile; tempfile.TemporaryDirectory().cleanup(); open('notes', 'w').write('.')",
        "import numpy; numpy.linalg.det(numpy.eye(2))",
        "import asyncio; asyncio.run(asyncio.sleep(0))",
        "import zoneinfo; zoneinfo.ZoneInfo('Europe/Paris')",
        "import sqlite3; sqlite3.connect(':memory:'); open(os.devnull, 'w')",
        "import traceback; traceback.print_stack()",
        "import pytest; open('pytest.ini', 'w'); "
        "assert pytest.main(['-s', '-pno:faulthandler', '--disable-plugin-autoload']) == 5",
    ],
)
def test_it_can_use_its_own_folder_and_installed_packages(judge, statement):
    assert attempt(judge, statement) == ""


@pytest.mark.slow
def test_a_notebook_can_draw_and_is_guarded_too(judge, tmp_path):
    pytest.importorskip("matplotlib")
    cells = [RIGHT, "import matplotlib.pyplot as plt\nplt.plot([1, 2]); plt.savefig('plot.png')"]
    cells.append(f"%%writefile {tmp_path.as_posix()}/new.txt\ntext")
    [remark] = judge.mark_program(read_program("a.ipynb", notebook(*cells), ()), CHOICE).remarks
    assert remark.startswith("cell 3") and "PermissionError" in remark


def test_it_cannot_open_a_connection_or_load_a_library(judge):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        connect = f"import socket; socket.socket().connect({listener.getsockname()})"
        assert "PermissionError" in attempt(judge, connect)
    assert "PermissionError" in attempt(judge, "import ctypes; ctypes.CDLL('absent')")


def test_a_child_process_is_refused_or_confined(judge, tmp_path):
    new = tmp_path / "new"
    child = [sys.executable, "-S", "-c", f"open({str(new)!r}, 'w')"]
    assert "Error" in attempt(judge, f"import subprocess; subprocess.check_call({child})")
    assert not new.exists()


def test_it_cannot_signal_a_process_outside(judge):
    if "files" in judge.runner.protections and "signals" not in judge.runner.protections:
        pytest.skip("this Landlock allows processes, and cannot stop their signals")
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as outsider:
        assert "PermissionError" in attempt(judge, f"os.kill({outsider.pid}, {signal.SIGTERM:d})")
        outsider.communicate(b"\n")
    assert outsider.returncode == 0


@pytest.mark.parametrize("hides_the_error", [False, True])
def test_reading_the_kit_is_refused_and_needs_a_look(judge, hides_the_error):
    copy = f"exec(open({str(YACHT.reference_path)!r}).read())"
    source = f"{RIGHT}try: {copy}\nexcept OSError: pass" if hides_the_error else copy
    result = judge.mark_program(Program.of("yacht.py", source), CHOICE)
    assert result.passed == hides_the_error
    assert "tried to read a solution" in result.review[0]
    assert judge.mark_program(Program.of("yacht.py", RIGHT), CHOICE).review == []


@pytest.mark.parametrize("unconfined", ["", "1"])
def test_a_run_hides_the_environment_and_records_its_protections(dojo, tmp_path, unconfined):
    write(tmp_path, {"yacht.py": f"{RIGHT}import os\nos.environ['GRADER_NOTE']\n"})
    env = {"GRADER_NOTE": "private", "DOJO_UNCONFINED": unconfined}
    record = json.loads(dojo("check", "yacht", "--json", cwd=tmp_path, env=env).stdout)
    assert "KeyError" in record["remarks"][0]
    assert record["score"] == 6
    assert ("orphans" in record["protections"]) == (sys.platform == "linux" and not unconfined)


@pytest.mark.skipif(sys.platform != "linux" or os.geteuid() != 0, reason="only root can")
@pytest.mark.parametrize("unconfined", ["", "1"])
def test_a_judge_that_is_root_can_run_it_as_another_user(monkeypatch, unconfined):
    monkeypatch.setenv("DOJO_UNCONFINED", unconfined)
    with open_marker(YACHT, CHOICE, user=(65534, 65534)) as judge:
        check = "assert (os.getuid(), os.getgid(), os.getgroups()) == (65534, 65534, [])"
        assert attempt(judge, f"{check}; open('mine', 'w')") == ""
        assert "user" in judge.runner.protections
