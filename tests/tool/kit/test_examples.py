import pytest

from dice_dojo.kit.examples import NotAnExampleError, parse_example


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("double(2) == 4", ("double(2)", "==", "4")),
        ("abs(half(1) - 0.5) < 0.01", ("abs(half(1) - 0.5)", "<", "0.01")),
        ("pick([1, 2]) not in (3, 4)", ("pick([1, 2])", "not in", "(3, 4)")),
        ("double(None) raises TypeError", ("double(None)", "raises", "TypeError")),
        ("count('he raises her') == 3", ("count('he raises her')", "==", "3")),
        ("echo('a') != 'he raises her'", ("echo('a')", "!=", "'he raises her'")),
        ("count('a raises b') raises KeyError", ("count('a raises b')", "raises", "KeyError")),
        ("double(2) == 4  # and raises nothing", ("double(2)", "==", "4")),
    ],
)
def test_an_example_is_read_as_python(text, parts):
    example = parse_example(text)
    assert (example.call, example.relation, example.expected) == parts
    assert example.text == text


@pytest.mark.parametrize(
    "text", ["double(2)", "double(2) = 4", "1 < f(2) < 3", "f( raises E", "f(1) # raises E"]
)
def test_anything_else_is_refused(text):
    with pytest.raises(NotAnExampleError):
        parse_example(text)
