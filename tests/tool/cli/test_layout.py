"""Keys, names and the fitting of text."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dice_dojo.cli import terminal
from dice_dojo.cli.keys import commands_in
from dice_dojo.cli.paging import Part, pages
from dice_dojo.cli.room import names_in_file
from dice_dojo.cli.terminal import markdown
from samples import write


@pytest.mark.parametrize("arrow", ["\x1b[B", "\x1bOH", "\x1b[1;5B", "\xe0H", "\xe0P", "\x00S"])
def test_arrows_and_function_keys_are_no_commands(arrow):
    assert commands_in(arrow) == ""
    assert commands_in("H" + arrow) == "h"


@pytest.mark.parametrize(
    ("content", "names"),
    [
        (b"One, Student\r\n\r\nTwo, Student\r\n", ["One, Student", "Two, Student"]),
        (b'"One, Student"\ns02,\n', ["One, Student", "s02"]),
        ("s01\nŝ02".encode("utf-16"), ["s01", "ŝ02"]),
        (b"s01, s02\n", ["s01", "s02"]),
        (b"s01;s02;s03\n", ["s01", "s02", "s03"]),
        (b"Name\r\ns01\r\ns02\r\n", ["s01", "s02"]),
    ],
)
def test_a_file_has_one_name_a_line(tmp_path, content, names):
    assert names_in_file(write(tmp_path, {"names.txt": content}) / "names.txt") == names


@given(st.lists(st.tuples(st.integers(1, 9), st.integers(0, 3))), st.integers(1, 20))
def test_every_line_is_on_one_page_and_no_page_is_too_tall(shapes, room):
    parts = [
        Part("\n\n".join(f"{number}.{line}" for line in range(lines)), rank)
        for number, (lines, rank) in enumerate(shapes)
    ]
    found = pages(parts, room)
    assert all(page.count("\n") < room for page in found)
    assert sorted(" ".join(found).split()) == sorted(" ".join(p.text for p in parts).split())


def test_what_matters_least_moves_to_the_next_page():
    parts = [Part("praise", 2), Part("task", 1), Part("failure\n\nclue")]
    assert pages(parts, 3) == ["task\nfailure\nclue", "praise"]


def test_a_long_path_is_not_split():
    path = "/" + "long-name/" * 20
    assert terminal.wrapped(f"Open {path} now.").split("\n") == ["Open", path, "now."]


def test_markdown_keeps_code_as_it_is_and_needs_no_unicode():
    text = terminal.markdown("Use `a * b * c`:\n\n- one\n\n```python\nif a:\n    b[c]\n```")
    assert text == "Use `a * b * c`:\n\n - one\n\n    if a:\n        b[c]"


def test_without_colour_code_in_a_hint_keeps_its_backticks_and_stays_on_one_line():
    lines = markdown("word " * 14 + "`if count == 2:` is the test.").split("\n")
    assert any("`if count == 2:`" in line for line in lines)
