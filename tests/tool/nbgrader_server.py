"""Run nbgrader's real commands without their start-up."""

import json
import os
import subprocess
import sys
from importlib.util import find_spec

import pytest

# nbgrader takes seconds to import. This imports it once, and forks for each command.
SERVER = """
import gc, json, os, sys
gc.disable()
import nbformat, sqlalchemy.orm
from nbgrader.apps.nbgraderapp import main
import dice_dojo.export.nbgrader_plugins, dice_dojo.platforms.nbgrader_gradebook
from dice_dojo.cli.main import main as dojo
nbformat.validate(nbformat.v4.new_notebook(), relax_add_props=True)
sqlalchemy.orm.configure_mappers()
for line in sys.stdin:
    folder, log, *sys.argv[1:] = json.loads(line)
    if not os.fork():
        os.chdir(folder)
        sys.stdin = open(os.devnull)
        handle = os.open(log, os.O_WRONLY | os.O_CREAT | os.O_TRUNC)
        os.dup2(handle, 1), os.dup2(handle, 2)
        try:
            if sys.argv[1] == 'dojo':
                del sys.argv[1]
                dojo()
            main()
        except SystemExit as end:
            os._exit(end.code or 0)
        os._exit(0)
    print(os.waitstatus_to_exitcode(os.wait()[1]), flush=True)
"""


@pytest.fixture(scope="session")
def nbgrader(tmp_path_factory):
    """nbgrader(course, "export") gives its output. A command may also start with `dojo`."""
    if not find_spec("nbgrader") or sys.platform == "win32":
        pytest.skip("needs the notebooks extra, and a system that can fork")
    home = tmp_path_factory.mktemp("jupyter")
    names = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
    environment = os.environ | dict.fromkeys(names, str(home)) | {"PYTHONUTF8": "1"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([sys.executable, "-P", "-c", SERVER], env=environment, **pipes) as server:

        def run(folder, command, code=0):
            request = [str(folder), str(home / "log"), *command.split()]
            print(json.dumps(request), file=server.stdin, flush=True)
            ended, log = int(server.stdout.readline()), (home / "log").read_text(encoding="utf-8")
            assert ended == code, log
            return log

        yield run
