"""Generated folders and notebooks get the marks that Python or a real kernel gives them.

Each program sets, in many ways and often more than once, the three things on which two stages
depend: POINTS, total and score. Set DOJO_SEEDS to a range such as 100-400 for a longer run.
"""

import ast
import os
import subprocess
import sys
from random import Random
from textwrap import indent

import pytest
from jupyter_client.manager import start_new_kernel

from samples import YACHT, notebook

SEEDS = range(*map(int, os.environ.get("DOJO_SEEDS", "0-20").split("-")))
STAGES = (YACHT.stage("choice"), YACHT.stage("yacht"))
NAMES = "YACHT, CHOICE = 11, 12\n"
SCORE = """\
def score(dice, category):
    if category == CHOICE:
        return total(dice){}
    return POINTS["yacht"] if len(set(dice)) == 1 else 0
"""
# Its value says of each stage whether the answer is right or wrong, or that there is none.
PROBE = """
def probe(names):
    def outcome(category, expected):
        try:
            return "right" if names["score"]([2] * 5, names[category]) == expected else "wrong"
        except Exception:
            return "none"
    return [outcome("CHOICE", 10), outcome("YACHT", 50)]
"""


class Student:
    """Writes code at random, and the files that it needs."""

    def __init__(self, seed):
        self.random, self.files = Random(seed), {}

    def pick(self, *options):
        return self.random.choice(options)

    def file(self, name, text):
        self.files[name] = text
        return name

    def new_name(self):
        return f"part{self.random.randrange(10**6)}"

    def setting(self, what):
        points, slip = self.pick(50, 50, 40), self.pick("", "", " + 1")
        if what == "score":
            return SCORE.format(slip)
        if what == "total":
            return self.pick(
                f"def total(dice: list[int]) -> int:\n    return sum(dice){slip}\n",
                f"total = lambda dice: sum(dice){slip}\n",
            )
        if what == "change":
            return self.pick(f"POINTS['yacht'] = {points}\n", f"POINTS.update(yacht={points})\n")
        if self.random.random() < 0.3:
            data = self.file(f"{self.new_name()}.json", f'{{"yacht": {points}}}')
            return f"import json\nPOINTS = json.load(open({data!r}))\n"
        return f"POINTS = {{'yacht': {points}}}\n"

    def imported(self, code):
        name, way = self.new_name(), self.pick("module", "package", "path", "standard", "dynamic")
        if way == "standard":
            name = self.pick("statistics", "fractions", "colorsys")
        if way == "package":
            self.file(f"{name}/__init__.py", "from .inner import *\n")
            self.file(f"{name}/inner.py", NAMES + code)
        else:
            self.file(f"lib/{name}.py" if way == "path" else f"{name}.py", NAMES + code)
        if way == "dynamic":
            return f"globals().update(vars(__import__({name!r})), __name__=__name__)\n"
        start = "import sys; sys.path.insert(0, 'lib')\n" if way == "path" else ""
        return f"{start}from {name} import *\n"

    def in_python(self, code):
        ways = [
            lambda: code,
            lambda: code,
            lambda: self.imported(code),
            lambda: f"if __name__ == '__main__':\n{indent(code, '    ')}",
            lambda: f"try:\n    import absent\nexcept ImportError:\n{indent(code, '    ')}",
            lambda: self.pick("1 / 0\n", "import absent\n", "print(unknown)\n") + code,
            lambda: code + self.pick("1 / 0\n", "print('done')\n", "open('absent.txt')\n"),
        ]
        return self.pick(*ways)()

    def in_a_cell(self, code):
        name, magic = self.new_name(), self.pick("time", "capture", "timeit -n1 -r1", "script true")
        prompted = "".join(
            f"{'...' if n else '>>>'} {x}" for n, x in enumerate(code.splitlines(True))
        )
        ways = [
            lambda: [self.in_python(code)],
            lambda: [self.in_python(code)],
            lambda: [self.in_python(code)],
            lambda: [f"%%{magic}\n{code}"],
            lambda: [f"%%writefile {name}.py\n{code}"],
            lambda: [f"%%writefile {name}.py\n{NAMES}{code}", f"from {name} import *"],
            lambda: [f"%run {self.pick('', '-i ')}{self.file(f'{name}.py', NAMES + code)}"],
            lambda: [self.pick("!true \\\n  two\n", "%pwd\n", "\n\n%time 1\n", "%nosuch\n") + code],
            lambda: [f"import asyncio\nawait asyncio.sleep(0)\ndisplay(1)\n{code}"],
            lambda: [self.pick(prompted, indent(code, "  "))],
            lambda: [self.pick(code + "(", ("markdown", code))],
        ]
        return self.pick(*ways)()

    def parts(self):
        again = self.random.choices(["points", "total", "score", "change"], k=self.pick(0, 1, 2, 3))
        return [self.setting(what) for what in ["points", "total", "score", *again]]

    def script(self):
        parts = [self.pick(code, self.in_python(code)) for code in self.parts()]
        return self.files | {"yacht.py": NAMES + "".join(parts)}

    def cells(self):
        parts = [self.pick([code], self.in_a_cell(code)) for code in self.parts()]
        return [NAMES, *(cell for cells in parts for cell in cells)]


@pytest.fixture(scope="module")
def kernel():
    """Run All in a real kernel, going on after a cell's error. It gives what the probe finds."""
    manager, client = start_new_kernel()

    def run(code, **expressions):
        reply = client.execute(code, user_expressions=expressions, stop_on_error=False, reply=True)
        return reply["content"].get("user_expressions")

    def run_all(folder, cells):
        run(f"import os, sys\nos.chdir({str(folder)!r})\nsys.before = list(sys.path)")
        for cell in cells:
            if isinstance(cell, str):
                run(cell)
        found = run(PROBE, found="probe(globals())")["found"]["data"]["text/plain"]
        run("import sys\nsys.path[:] = sys.before\nsys.path_importer_cache.clear()\n%reset -f")
        return ast.literal_eval(found)

    yield run_all
    client.stop_channels()
    manager.shutdown_kernel(now=True)


def by_python(folder):
    code = f"{PROBE}\nimport yacht\nprint()\nprint(probe(vars(yacht)))"
    command = [sys.executable, "-B", "-S", "-E", "-c", code]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    return ["none", "none"] if done.returncode else ast.literal_eval(done.stdout.splitlines()[-1])


def agreement(result, real):
    """No stage that Python passes may be lost, whatever the instructor is told. A stage that
    Python fails may pass only if the student is told why."""
    passed = [stage.passed for stage in result.stages] or [False, False]
    differing = {
        theirs for ours, theirs in zip(passed, real, strict=True) if ours != (theirs == "right")
    }
    if not differing:
        return "same"
    if "right" in differing:
        return "lost"
    return "kinder" if result.remarks else "silent"


@pytest.mark.parametrize("seed", SEEDS)
def test_a_folder_gets_its_marks_from_python(mark, tmp_path, seed, record_property):
    files = Student(seed).script()
    found = agreement(mark(files, STAGES), by_python(tmp_path))
    record_property("agreement", found)
    assert found in ("same", "kinder"), files


@pytest.mark.parametrize("seed", SEEDS)
def test_a_notebook_gets_its_marks_from_a_kernel(mark, kernel, tmp_path, seed, record_property):
    student = Student(seed)
    cells = student.cells()
    result = mark(student.files | {"yacht.ipynb": notebook(*cells)}, STAGES)
    found = agreement(result, kernel(tmp_path, cells))
    record_property("agreement", found)
    assert found in ("same", "kinder"), (cells, student.files)
