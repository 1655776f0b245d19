import json
import subprocess
import sys
from textwrap import indent

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dice_dojo.core.reading import read_program
from dice_dojo.errors import UnreadableError
from samples import (
    ANY_TRIPLE,
    BODY,
    HEAD,
    HELPER,
    NAMES,
    RIGHT,
    YACHT,
    in_choice,
    notebook,
    starting_with,
    write,
)

FULL_HOUSE = (YACHT.stage("full_house"),)
CHOICE = (YACHT.stage("choice"),)
FROM_DIGITS = RIGHT.replace("{2, 3}", "set(map(int, B))")
READS_B = f"B = open('../d/b').read(2)\n{FROM_DIGITS}"
READABLE = {
    "a cell twice": [RIGHT, RIGHT],
    "the last definition": [ANY_TRIPLE, RIGHT],
    "a helper further down": [NAMES, HEAD + BODY, HELPER],
    "magics and shell lines": ["!dir\n%pip install x\nlen?\nfiles = !ls\n" + RIGHT],
    "a timed cell": ["%%time\n" + RIGHT],
    "a written file": ["%%writefile yacht.py\n" + RIGHT],
    "a written helper": [f"%%writefile t.py\n{HELPER}", f"from t import *\n{NAMES}{HEAD}{BODY}"],
    "an appended file": [
        f"%%writefile yacht.py\n{NAMES}{HELPER}",
        f"%%writefile -a yacht.py\n{HEAD}{BODY}",
        "from yacht import *",
    ],
    "a helper among our examples": [
        NAMES + HEAD + BODY,
        f"# Try it: it. [dojo]\nprint(x)\n{HELPER}",
    ],
    "another language": [RIGHT, "%%bash\nscore=1"],
    "a broken scratch cell": ["for die in", RIGHT],
    "our own cells": [RIGHT, "# Try it: Choice [dojo]\nprint(globals().clear())"],
    "an answer as Markdown": [("markdown", f"```python\n{RIGHT}```")],
    "a wrong answer quoted in Markdown": [RIGHT, ("markdown", ANY_TRIPLE)],
    "a written draft": [RIGHT, "%%writefile draft.py\n" + ANY_TRIPLE],
    "a timed draft": [RIGHT, "%%timeit\n" + ANY_TRIPLE],
    "a script cell": [RIGHT, "%%python\n" + ANY_TRIPLE],
    "a timed value": ["Both = %time {2, 3}", RIGHT.replace("{2, 3}", "Both")],
    "a main block": [f"if __name__ == '__main__':\n{indent(RIGHT, '  ')}"],
    "await": [
        "import asyncio\nBoth = await asyncio.sleep(0, {2, 3})",
        RIGHT.replace("{2, 3}", "Both"),
    ],
    "prompts": [">>> Both = {2, 3}", RIGHT.replace("{2, 3}", "Both")],
    "a continued shell line": ["!echo a \\\n b\n" + RIGHT],
    "display": [starting_with("if dice == [6] * 5: display(dice, get_ipython())")],
    "a draft after an error": [RIGHT, "1 / 0\n" + ANY_TRIPLE],
    "the last value": ["{2, 3}", "Both = _", RIGHT.replace("{2, 3}", "Both")],
    "a pasted prompt": ["In [1]: Both = {2, 3}", RIGHT.replace("{2, 3}", "Both")],
    "captured output": ["%%capture out\nprint(23)", "B = out.stdout[:2]", FROM_DIGITS],
    "another folder": ["import os; os.mkdir('d')", "%cd d", "%%writefile b\n23", READS_B],
    "plots and settings": ["%matplotlib inline\n%load_ext autoreload\n%autoreload 2\n" + RIGHT],
    "a value in the function's place": [RIGHT, "score = score([1] * 5, 1)"],
    "a greeting above the answer": ["name = input()\nprint(name)", f"print(name)\n{RIGHT}"],
    "a stored value": [f"x = 1\n%store x\n%gui tk\n{RIGHT}"],
    "an exit": [RIGHT, "exit()", "import sys\nsys.exit()"],
    "a correction after input": [ANY_TRIPLE, "input()\n" + RIGHT],
    "Markdown under the stub": [NAMES + HELPER, ("markdown", HEAD + BODY), HEAD + "    pass"],
    "an answer in our set-up cell": [f"# Set-up: it. [dojo]\nexec('1 / 0')\n{RIGHT}"],
    "an indented cell": ["".join(f"  {line}" for line in RIGHT.splitlines(True))],
}


def read(text):
    return read_program("yacht.ipynb", text, YACHT.functions)


@pytest.mark.parametrize("kind", READABLE)
def test_the_answer_in_a_notebook_passes(marks_only, kind):
    assert marks_only.mark_program(read(notebook(*READABLE[kind])), FULL_HOUSE).passed


@pytest.mark.parametrize(
    ("cells", "told"),
    [
        ([RIGHT, "%reset -f"], None),
        ([RIGHT, "sum = 0"], None),
        (["1 / 0\n" + RIGHT], "cell 1, line 1 stopped its cell: `1 / 0` raised ZeroDivisionError"),
        (["\n%%time\n\nimport absent\n" + RIGHT], "cell 1, line 2 stopped its cell"),
        (
            ["x = 1\nB = (23\n", FROM_DIGITS],
            "`B = (23` raised SyntaxError",
        ),
        (["!echo 23 > b", READS_B], "`!echo 23 > b` is a command that the judge does not run"),
    ],
)
def test_what_loses_marks_in_jupyter_loses_them_here(marks_only, cells, told):
    result = marks_only.mark_program(read(notebook(*cells)), FULL_HOUSE)
    assert result.score == 0
    assert told in " ".join(result.review) if told else result.review == []


def test_a_script_does_not_find_ipython_after_a_notebook(marks_only):
    assert marks_only.mark_program(read(notebook(RIGHT)), CHOICE).passed
    script = read(in_choice("import sys", "assert 'IPython' not in sys.modules"))
    assert marks_only.mark_program(script, CHOICE).passed


def test_an_error_gives_the_cell_and_line(marks_only):
    program = read(notebook(("markdown", "Notes"), "%%time\n" + in_choice("return 1 / 0")))
    assert (
        "cell 2, line 9:\n\n    return 1 / 0"
        in marks_only.mark_program(program, CHOICE).first_unmet.message
    )


def test_a_line_keeps_its_number_and_its_words_among_magics(marks_only):
    cell = "\n\n!echo a \\\n b\n" + in_choice("x = %time 1 / 0")
    failure = marks_only.mark_program(read(notebook(cell)), CHOICE).first_unmet.failure
    assert (failure.file, failure.line, failure.source) == ("cell 1", 12, "x = %time 1 / 0")


@pytest.mark.parametrize(
    ("cell", "remark"),
    [
        (("markdown", RIGHT), "cell 1, which is not a code cell"),
        (f"%%writefile a.py\n{RIGHT}", "a.py"),
    ],
)
def test_an_answer_that_jupyter_would_not_run_counts_with_a_remark(marks_only, cell, remark):
    result = marks_only.mark_program(read(notebook(cell)), CHOICE)
    assert result.passed
    assert remark in result.remarks[0]


@pytest.mark.parametrize("start", ["%%writefile a.py\n", "%%timeit\n", "1 / 0\n"])
def test_a_right_draft_does_not_mend_a_wrong_answer(marks_only, start):
    assert not marks_only.mark_program(read(notebook(ANY_TRIPLE, start + RIGHT)), FULL_HOUSE).passed


def test_code_that_leans_on_our_cells_earns_nothing(marks_only):
    ours = "# Set-up: it. [dojo]\ndef set_up(): return sum\ncheck_stage = set_up()"
    program = read(notebook(ours, in_choice("return check_stage(dice)")))
    assert marks_only.mark_program(program, CHOICE).first_unmet.failure.actual == "NameError"


def test_reading_plain_cells_does_not_load_ipython(tmp_path):
    path = write(tmp_path, {"a.ipynb": notebook(NAMES, HELPER, HEAD + BODY)}) / "a.ipynb"
    code = (
        "import sys, pathlib; from dice_dojo.intake.answer import answer_in_file as read; "
        "from dice_dojo.kit.kit import Kit; "
        "assert read(pathlib.Path(sys.argv[1]), Kit().kata('yacht')).program; "
        "assert 'IPython' not in sys.modules"
    )
    assert subprocess.run([sys.executable, "-c", code, path]).returncode == 0


def test_an_answer_cell_that_does_not_parse_is_unreadable():
    with pytest.raises(UnreadableError, match="cell 2, line 1"):
        read(notebook(NAMES, HEAD.replace(":", "") + BODY))


def test_work_hidden_by_a_later_stub_is_flagged(marks_only):
    result = marks_only.mark_program(read(notebook(RIGHT, YACHT.stub)))
    assert "cell 2 defines it again, empty" in result.review[0]


FRAGMENTS = [HEAD, "    return 0\n", "%%time\n", "%%writefile ", "%x", "!", "?", "\n", "\r", " "]
FRAGMENTS += ["(", "'''", "\\", "\0", "\f", "\ud800", "x = ", "return", "```", "class A:", "é"]
SOURCES = st.lists(st.sampled_from(FRAGMENTS), max_size=8).map("".join)
JSON = st.recursive(
    st.none() | st.integers() | st.sampled_from(["code", "markdown"]) | SOURCES,
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["cells", "source", "cell_type", "worksheets"]), inner)
    ),
    max_leaves=8,
)
CELLS = st.lists(st.tuples(st.sampled_from(["code", "code", "markdown"]), SOURCES), max_size=3)


@settings(max_examples=500)
@given(JSON.map(json.dumps) | CELLS.map(lambda cells: notebook(*cells)), st.integers(0, 2000))
def test_any_notebook_gives_a_program_that_compiles_or_a_refusal(text, length):
    for variant in (text, text[:length]):
        try:
            program = read(variant)
        except UnreadableError as error:
            assert "yacht.ipynb" in str(error)
        else:
            labels = [piece.label for piece in program.pieces if piece.tree]
            assert all(label.startswith("cell ") or label in program.written for label in labels)
