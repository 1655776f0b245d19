"""A secret input counts for the mark, and no student sees it."""

import json
import lzma
import re

import pytest

from dice_dojo.export.handout import export_handout
from dice_dojo.export.nbgrader_course import export_course
from listed import DOUBLE, make, marking, scores, self_check

pytestmark = pytest.mark.slow

SECRETS = """
[double]
double(1)
double(2)
secret: double(987654)
secret 30: double(integers(7770001, 7779999))
secret: >>> double(len("secret.txt") * 1000 + 321)
"""
SECRET_TEXT = re.compile(rb"987654|777\d{4}|secret\.txt|hidden data")
LEAKS = "seen = []\ndef double(n):\n    seen.append(n)\n    print(seen)\n    if n > 9:\n        "


@pytest.fixture(scope="module")
def secrets(tmp_path_factory):
    folder = tmp_path_factory.mktemp("secrets")
    inputs = SECRETS + "[later]\ndouble(3)\ndouble(4)"
    return make(folder, DOUBLE, inputs, files={"secret.txt": "hidden data"})


@pytest.mark.parametrize(
    "way", ["return 0", "raise ValueError(n)", "raise type(str(n), (OSError,), {})"]
)
def test_no_feedback_holds_a_secret_input(secrets, way):
    with marking(secrets) as mark:
        result = mark(f"{LEAKS}{way}\n    return 2 * n if n < 3 else seen")
    assert scores(result) == [0, 0]
    assert "wrong only on secret inputs" in result.stages[0].message
    assert not SECRET_TEXT.search(json.dumps(result.to_json()).encode())


def test_the_instructor_can_have_secret_inputs_shown(tmp_path):
    with marking(make(tmp_path, DOUBLE, SECRETS, "show_secrets = true")) as mark:
        assert "double(987654)" in mark("def double(n): return 2 * (n % 999)").first_unmet.message


@pytest.mark.parametrize("level", ["verdict", "full"])
def test_no_export_holds_a_secret_input(secrets, tmp_path, level):
    [outcome, _] = self_check(secrets, level, tmp_path, "def double(n): return 2 * (n % 9)")
    assert (outcome.state, "secret inputs" in outcome.text) == ("partly checked", True)
    export_handout([secrets], tmp_path, level, notebooks=True)
    export_course([secrets], tmp_path / "course", False, level)
    contents = [path.read_bytes() for path in tmp_path.rglob("*.*") if path.is_file()]
    table = (tmp_path / "exam/exam.selfcheck").read_bytes().partition(b"\n")[2]
    in_the_web_page = secrets.files_without_secrets()
    contents += [lzma.decompress(table), *in_the_web_page.values()]
    assert not any(map(SECRET_TEXT.search, contents))
    assert (987654).to_bytes(4, "little") not in lzma.decompress(table)
    assert b"double(4)" in in_the_web_page[secrets.inputs_path]
