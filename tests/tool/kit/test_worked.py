import pytest

from dice_dojo.kit import pages
from dice_dojo.kit.examples import claims
from dice_dojo.kit.kit import Kit


@pytest.mark.parametrize(
    ("prose", "text"),
    [
        ("It is <!-- check: f(1) == -->1,500.", "f(1) == 1500"),
        ("It is <!--check: f(1) ==-->-2.5, or so", "f(1) == -2.5"),
        ("It is <!-- check: f(1) == -->1,2 or 3", "f(1) == 1"),
        ("More.<!-- check: f(2) > f(1) -->", "f(2) > f(1)"),
    ],
)
def test_a_check_takes_the_number_that_readers_see(prose, text):
    [claim] = claims(f"<!-- A remark. -->\n{prose}")
    assert (claim.line, claim.text, claim.is_check) == (2, text, True)


@pytest.mark.parametrize("kata", Kit().katas(), ids=lambda kata: kata.name)
def test_students_see_no_check_and_meet_the_extensions_last(kata):
    page = pages.readme(kata, "Run it.")
    assert "<!--" not in page
    assert "NotImplementedError" not in page.partition("## Extensions")[0]
