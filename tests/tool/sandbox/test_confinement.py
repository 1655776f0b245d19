"""What a submission cannot reach on Linux. Each target is made by the test itself."""

import json
import signal
import socket
import subprocess
import sys

import pytest

from dice_dojo.marking import open_marker
from dice_dojo.sandbox.program import Program
from samples import RIGHT, YACHT, write


def attempt(judge, statement, needs):
    """Run a top-level statement. If it fails, the remark says how."""
    result = judge.mark_program(
        Program.of("yacht.py", f"{RIGHT}{statement}\n"), (YACHT.stage("choice"),)
    )
    if needs not in result.protections:
        pytest.skip(f"this system has no {needs} protection")
    assert result.passed
    return " ".join(result.remarks)


def test_it_cannot_read_list_write_or_delete_outside_its_folder(judge, tmp_path):
    other = write(tmp_path, {"s02.py": RIGHT}) / "s02.py"
    for statement in (
        f"open({str(other)!r}).read()",
        f"open({str(other)!r}, 'w')",
        f"open({str(tmp_path / 'new')!r}, 'w')",
        f"import os; os.listdir({str(tmp_path)!r})",
        f"import os; os.remove({str(other)!r})",
        f"import os; os.symlink({str(other)!r}, 'link'); open('link').read()",
    ):
        assert "PermissionError" in attempt(judge, statement, "files")
    assert list(tmp_path.iterdir()) == [other]
    assert other.read_text(encoding="utf-8") == RIGHT


def test_it_can_use_its_own_folder_and_installed_packages(judge):
    statement = "import numpy, tempfile; tempfile.mkstemp(); open('notes', 'w').write('.')"
    assert attempt(judge, statement, "files") == ""


def test_it_cannot_open_a_tcp_connection(judge):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        statement = f"import socket; socket.create_connection({listener.getsockname()}, 1)"
        assert "PermissionError" in attempt(judge, statement, "tcp")


def test_it_cannot_signal_or_inspect_a_process_outside(judge):
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as outsider:
        kill = f"import os; os.kill({outsider.pid}, {signal.SIGTERM:d})"
        assert "PermissionError" in attempt(judge, kill, "signals")
        assert "PermissionError" in attempt(judge, f"open('/proc/{outsider.pid}/environ')", "files")
        outsider.communicate(b"\n")
    assert outsider.returncode == 0


def test_it_cannot_copy_the_reference_of_the_kit(sums):
    thief = Program.of("sums.py", f"exec(open({str(sums.solutions / 'sums.py')!r}).read())")
    with open_marker(sums, sums.stages) as judge:
        result = judge.mark_program(thief)
    assert result.score == (0 if "files" in result.protections else 2)


@pytest.mark.parametrize("unconfined", ["", "1"])
def test_a_run_hides_the_environment_and_records_its_protections(dojo, tmp_path, unconfined):
    write(tmp_path, {"yacht.py": f"{RIGHT}import os\nos.environ['GRADER_NOTE']\n"})
    env = {"GRADER_NOTE": "private", "DOJO_UNCONFINED": unconfined}
    record = json.loads(dojo("check", "yacht", "--json", cwd=tmp_path, env=env).stdout)
    assert "KeyError" in record["remarks"][0]
    assert record["score"] == 6
    assert ("orphans" in record["protections"]) == (sys.platform == "linux" and not unconfined)
