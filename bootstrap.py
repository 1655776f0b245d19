"""Set up .venv in this clone, then use it. Needs only Python 3.11 or newer.

python bootstrap.py example    grade the example class into marks/
python bootstrap.py test       run every test; further arguments go to pytest
python bootstrap.py tools      only install what development needs
"""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
EVERYTHING = ".[dev,notebooks]"
JOBS = {
    "example": (".", "dice_dojo grade examples/class --kata yacht --out marks"),
    "test": (EVERYTHING, "pytest --numprocesses=auto --dist=loadfile --no-loadscope-reorder"),
    "tools": (EVERYTHING, "dice_dojo --version"),
}


def set_up(requirement: str) -> None:
    if not PYTHON.exists() and subprocess.call([sys.executable, "-m", "venv", VENV]):
        sys.exit(f"Python could not make {VENV}. On Debian or Ubuntu, install python3-venv.")
    print("Installing into .venv. The first time takes a minute or two.", flush=True)
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "--editable", requirement], cwd=ROOT):
        sys.exit(f"The install failed. Check the network, delete {VENV} and try again.")


def main(job: str = "", *more: str) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - an old Python is what this is for.
        sys.exit("Dice Dojo needs Python 3.11 or newer. Install one and run this with it.")
    if job not in JOBS:
        sys.exit(__doc__)
    requirement, command = JOBS[job]
    set_up(requirement)
    return subprocess.call([PYTHON, "-m", *command.split(), *more], cwd=ROOT)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
