import pytest
from hypothesis import given
from hypothesis import strategies as st

from dice_dojo.text import decode, encoding_of

HEADER = "Student,ID,Login,Yacht (12)\r\nPoints Possible,,,6\r\n"
WESTERN = HEADER + '"Almería, Mérida",101,s01,\r\n"München, Liège",102,s02,\r\n'
CENTRAL = HEADER + '"Żywiec, Łódź",101,s01,\r\n"Přerov, Děčín",102,s02,\r\n'


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (HEADER, "ascii"),
        (CENTRAL, "utf-8"),
        (CENTRAL, "utf-8-sig"),
        (CENTRAL, "utf-16"),
        (CENTRAL, "utf-16-le"),
        (CENTRAL, "utf-16-be"),
        (CENTRAL, "cp1250"),
        (WESTERN, "cp1252"),
        ("", "utf-8"),
    ],
    ids=lambda text: text[-9:].strip(),
)
def test_a_gradebook_reads_right_and_goes_back_in_its_own_bytes(text, encoding):
    data = text.encode(encoding)
    assert decode(data) == text.replace("\r\n", "\n")
    assert text.encode(encoding_of(data)) == data


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_one_accent_at_the_end_of_a_long_file(encoding):
    text = "total = total + 1\n" * 12_000 + "# Un dé\n"
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize(
    "code",
    ["x = ~{1}~}\n", "x = 1 +AGEAYgBj-2\n", "BM = 'é'\n", "print('\x1b[0m')\n", "'\x1b$Bab\x1b(B'"],
)
def test_code_that_resembles_another_format_is_left_as_it_is(code):
    assert decode(code.encode()) == code


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\r")))
def test_valid_utf_8_always_reads_as_utf_8(words):
    code = f"WORDS = '{words}'\n"
    assert decode(code.encode()) == code


def test_line_ends_and_the_dos_end_mark():
    assert decode(b"a\r\nb\rc\r\r\n\x1a") == "a\nb\nc\n"


def test_bytes_that_are_no_text_still_give_a_string():
    assert decode(b"\x89PNG\r\n\x1a\n\xff").startswith("\ufffdPNG")
