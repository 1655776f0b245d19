"""What comes along into the sandbox, and what never does."""

import pytest

from dice_dojo.core.limits import LARGEST_FOLDER
from dice_dojo.intake.answer import answer_in_file, answer_in_folder
from samples import HELPER, RIGHT, YACHT, write, zipped

KIT = {"katas/yacht/kata.toml": "", "solutions/yacht/yacht.py": RIGHT, "tests/hidden/r.py": ""}
LEANS_ON_THE_KIT = "import solutions.yacht.yacht, tests.hidden.r, kit\n"


def along(answer):
    return sorted([*answer.program.files, *answer.program.data])


@pytest.mark.parametrize(
    ("file", "files", "expected"),
    [
        ("yacht.py", {"yacht.py": RIGHT, "taxes.csv": "", "Documents/a.py": ""}, []),
        (
            "yacht.py",
            {"yacht.py": "import t", "t.py": "open('d/x.txt')", "d/x.txt": "", "u.py": ""},
            ["d/x.txt", "t.py"],
        ),
        ("yacht.py", KIT | {"yacht.py": LEANS_ON_THE_KIT}, []),
        (
            "yacht.py",
            {f"kit/{name}": text for name, text in KIT.items()} | {"yacht.py": LEANS_ON_THE_KIT},
            ["kit/katas/yacht/kata.toml"],
        ),
        ("solutions/yacht/a.py", KIT | {"solutions/yacht/a.py": "from yacht import *"}, []),
        (
            "s01.py",
            {"s01.py": "import s02, s03, t", "s02.py": RIGHT, "s03/a.py": RIGHT, "t.py": HELPER},
            ["t.py"],
        ),
        ("yacht.py", {"yacht.py": "open('yacht.selfcheck')", "yacht.selfcheck": ""}, []),
    ],
    ids=["home", "named", "in a kit", "by a kit", "by the solution", "flat class", "self-check"],
)
def test_a_given_file_brings_only_its_own_named_neighbours(tmp_path, file, files, expected):
    assert along(answer_in_file(write(tmp_path, files) / file, YACHT)) == expected


def test_a_folder_comes_along_without_what_is_ours(tmp_path):
    ours = {"yacht.selfcheck": zipped({"answers": ""}), "example_checker.py": "", "essay.pdf": ""}
    write(tmp_path, KIT | ours | {"katas/yacht/yacht.py": RIGHT + LEANS_ON_THE_KIT, "d/x": ""})
    assert along(answer_in_folder(tmp_path, YACHT)) == ["d/x", "katas/yacht/kata.toml"]


def test_the_largest_files_stay_behind_with_a_remark(tmp_path):
    write(tmp_path, {"yacht.py": RIGHT, "a.bin": bytes(LARGEST_FOLDER), "b.txt": "1"})
    answer = answer_in_folder(tmp_path, YACHT)
    assert along(answer) == ["b.txt"]
    assert "Left out: a.bin" in answer.program.remarks[0]


def test_a_file_that_cannot_be_written_costs_nothing(mark):
    files = {"yacht.py": RIGHT, "x" * 300: "", "a": "", "a/b": ""}
    assert mark({"work.zip": zipped(files)}).score == 2
