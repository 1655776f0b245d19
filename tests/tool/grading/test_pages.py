"""The report and the feedback pages, in Chromium."""

import re

import pytest
from classes import rows_in

from samples import ANY_TRIPLE, RIGHT, YACHT, in_choice, write

pytestmark = pytest.mark.slow

MARKUP = "<img src=x onerror=alert(1)></pre></script>"
CLASS = {
    "s01.py": RIGHT,
    "s02.py": ANY_TRIPLE,
    "s03.py": ANY_TRIPLE + "# only s03 wrote this\n",
    "s04.py": in_choice(f"raise ValueError('{MARKUP}')").replace("30 *", "3 *"),
    "s05 #&%.py": "def score(",
    "s06.py": YACHT.stub,
    "s07.py": YACHT.reference,
}


@pytest.fixture(scope="module")
def out(dojo, tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    rows = "student,name,stage,score\ns02,Łódź Élève,,\ns03,O'Three,full_house,1\n"
    write(folder, {"out/adjustments.csv": rows})
    dojo("grade", write(folder / "class", CLASS), "--kata", "yacht", "--out", folder / "out")
    return folder / "out"


@pytest.fixture
def page(browser, out):
    """The report. Neither it nor a page that it leads to may raise an error or load a file."""
    page, trouble = browser.new_page(), []
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("request", lambda asked: asked.is_navigation_request() or trouble.append(asked.url))
    page.goto((out / "report.html").as_uri())
    yield page
    page.close()
    assert trouble == []


def students(page):
    return re.findall(r"s0\d", " ".join(page.locator("tr:visible th a").all_inner_texts()))


def test_the_report_sums_up_the_class(page):
    text = page.inner_text("main")
    assert "6 of 7 graded, with a mean of 4.5 of 6" in text
    assert "2 of 6 take any triple for a full house" in text
    assert "score([1, 1, 1, 2, 3], FULL_HOUSE)" in text
    assert "unreadable, no score" in page.inner_text("#review")
    assert "Full house\t3 (50%)" in page.get_by_role("table", name="Pass rate").inner_text()
    assert "6\t3" in page.get_by_role("table", name="Scores").inner_text()


def test_the_table_sorts_by_keyboard_and_searches(page):
    page.get_by_role("button", name="Score").press("Enter")
    assert students(page) == ["s05", "s06", "s04", "s02", "s01", "s03", "s07"]
    page.get_by_role("button", name="Score").press("Enter")
    assert students(page)[0] == "s01"
    assert page.inner_text("[aria-sort=descending]") == "Score"
    page.get_by_label("Search").fill("UNREAD")
    assert students(page) == ["s05"]
    page.locator("#students a:visible").click()
    assert "This is not a score of 0" in page.inner_text("main")


def test_a_students_page_has_their_failure_and_code_and_nobody_else(page):
    page.locator("#students").get_by_role("link", name="s02").click()
    assert "returned 8, expected 0" in page.inner_text(".stages")
    assert "def" in page.locator(".code .k").all_inner_texts()
    assert page.inner_text(".code").strip() == ANY_TRIPLE.strip()
    assert not any(other in page.content() for other in ("s01", "s03", "s04", "s05"))


@pytest.mark.parametrize("name", ["report.html", "feedback/s04.html"])
def test_markup_stays_text_and_the_page_fits_a_phone(page, out, name):
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto((out / name).as_uri())
    assert MARKUP in page.text_content("main")
    assert page.locator("img").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_back_from_a_students_page_keeps_the_sort_the_search_and_the_place(page):
    page.set_viewport_size({"width": 360, "height": 400})
    page.get_by_role("button", name="Score").click()
    page.get_by_label("Search").fill("graded")
    link = page.locator("#students").get_by_role("link", name="s01")
    link.scroll_into_view_if_needed()
    order, place = students(page), page.evaluate("scrollY")
    link.click()
    page.wait_for_url("**/s01.html")
    page.go_back()
    assert (students(page), page.evaluate("scrollY")) == (order, place)
    assert (len(order), page.get_by_label("Search").input_value()) == (6, "graded")
    assert place > 0


def test_names_are_found_without_accents_and_stay_in_view(page):
    page.set_viewport_size({"width": 360, "height": 700})
    page.get_by_label("Search").fill("eleve lodz")
    assert students(page) == ["s02"]
    assert page.evaluate("document.querySelector('.scroll').scrollLeft = 300")
    name = page.locator("#students").get_by_role("link", name="Łódź Élève (s02)")
    assert 0 < name.bounding_box()["x"] < 50


def test_code_is_set_as_code_and_an_unwritten_stage_is_no_error(page):
    assert "`" not in page.inner_text("main")
    assert "excused" in page.locator("#review code").all_inner_texts()
    assert page.inner_text("#students tr:has-text('s06')").count("not written") == 6
    page.locator("#students").get_by_role("link", name="s06").click()
    assert "Numbers: not written" in page.inner_text(".stages")
    assert "error" not in page.inner_text(".stages")
    assert "File: s06.py" in page.inner_text("main")


def test_a_look_alike_is_for_the_instructor_only(page, out):
    assert rows_in(out / "similar.csv", "student")["s07"]["other"] == "reference"
    assert rows_in(out / "grades.csv", "student")["s07"]["score"] == "6"
    assert "alike" not in (out / "feedback/s07.html").read_text("utf-8").partition("Your code")[0]
    page.locator("#look-alikes").get_by_role("link", name="s07").click()
    assert "def score" in page.inner_text(":target")


def test_a_stage_marked_by_hand_says_so(page):
    page.get_by_label("Search").fill("o\u2019three")
    assert "1 by hand" in page.inner_text("#students tbody tr:visible")
    page.locator("#students a:visible").click()
    assert "✓ Full house: marked by hand" in page.inner_text(".stages")


def test_back_from_the_look_alikes_keeps_the_search(page):
    page.get_by_label("Search").fill("s07")
    page.locator("#look-alikes a").first.click()
    page.get_by_role("link", name="Back to the report").click()
    page.wait_for_url("**/report.html")
    assert students(page) == ["s07"]


def test_a_traces_values_fit_a_phone(page, out):
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto((out / "feedback/s04.html").as_uri())
    page.locator(".trace summary").last.click()
    assert page.locator(".trace pre").last.evaluate("pre => pre.scrollWidth <= pre.clientWidth")
