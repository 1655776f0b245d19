import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dice_dojo.errors import UnreadableError
from dice_dojo.intake.candidates import read_program
from samples import ANY_TRIPLE, BODY, HEAD, HELPER, NAMES, RIGHT, YACHT, in_choice, notebook

FULL_HOUSE = (YACHT.stage("full_house"),)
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
    "a helper among our examples": [NAMES + HEAD + BODY, f"# Try it: it. [dojo]\n1 / 0\n{HELPER}"],
    "another language": [RIGHT, "%%bash\nscore=1"],
    "a broken scratch cell": ["for die in", RIGHT],
    "our own cells": [RIGHT, "# Try it: Choice [dojo]\ndel score"],
    "an answer as Markdown": [("markdown", f"```python\n{RIGHT}```")],
    "a wrong answer quoted in Markdown": [RIGHT, ("markdown", ANY_TRIPLE)],
    "an indented cell": ["".join(f"  {line}" for line in RIGHT.splitlines(True))],
}


def read(text):
    return read_program("yacht.ipynb", text, YACHT)


@pytest.mark.parametrize("kind", READABLE)
def test_the_answer_in_a_notebook_passes(judge, kind):
    assert judge.mark_program(read(notebook(*READABLE[kind])), FULL_HOUSE).passed


def test_an_error_gives_the_cell_and_line(judge):
    program = read(notebook(("markdown", "Notes"), "%%time\n" + in_choice("return 1 / 0")))
    assert "cell 2, line 9:\n\n    return 1 / 0" in judge.mark_program(program).first_unmet.message


def test_an_answer_cell_that_does_not_parse_is_unreadable():
    with pytest.raises(UnreadableError, match="cell 2, line 1"):
        read(notebook(NAMES, HEAD.replace(":", "") + BODY))


def test_work_hidden_by_a_later_stub_is_flagged(judge):
    result = judge.mark_program(read(notebook(RIGHT, YACHT.stub)))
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
            statements = read(variant).statements()
        except UnreadableError as error:
            assert "yacht.ipynb" in str(error)
        else:
            assert all(statement.label.startswith("cell ") for statement in statements)
