"""The report and the feedback pages, in Chromium."""

import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from samples import ANY_TRIPLE, RIGHT, in_choice, write

MARKUP = "<img src=x onerror=alert(1)></pre></script>"
CLASS = {
    "s01.py": RIGHT,
    "s02.py": ANY_TRIPLE,
    "s03.py": ANY_TRIPLE + "# only s03 wrote this\n",
    "s04.py": in_choice(f"raise ValueError('{MARKUP}')").replace("30 *", "3 *"),
    "s05 #&%.py": "def score(",
}


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium and not os.environ.get("CI"):
        pytest.skip("chromium is not on PATH")
    quiet = ["--disable-background-networking", "--disable-component-update"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=quiet)


@pytest.fixture(scope="module")
def out(dojo, tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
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
    return [name[:3] for name in page.locator("#students tbody tr:visible th").all_inner_texts()]


def test_the_report_sums_up_the_class(page):
    text = page.inner_text("main")
    assert "4 of 5 graded, with a mean of 5 of 6" in text
    assert "2 of 4 take any triple for a full house" in text
    assert "score([1, 1, 1, 2, 3], FULL_HOUSE)" in text
    assert "unreadable, no score" in page.inner_text("#review")
    assert "Full house\t2 (50%)" in page.get_by_role("table", name="Pass rate").inner_text()
    assert "5\t2" in page.get_by_role("table", name="Scores").inner_text()


def test_the_table_sorts_by_keyboard_and_searches(page):
    page.get_by_role("button", name="Score").press("Enter")
    assert students(page) == ["s05", "s04", "s02", "s03", "s01"]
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
