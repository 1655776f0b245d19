"""The page in Chromium, opened from disk with the network off."""

import pytest
from playwright.sync_api import expect

from dice_dojo.feedback.html import blocks_html
from dice_dojo.intake.answer import answer_in_file
from samples import ANY_TRIPLE, RIGHT, YACHT, grades, in_choice, prose, write

PATIENCE_MS = 120_000
# Most tests need no Python, and it takes seconds to start.
NO_PYTHON = "globalThis.Worker = class { postMessage() {} }"
MARKUP = "<img src=x onerror=alert(1)></pre></script>"


@pytest.fixture(scope="module", autouse=True)
def patience():
    expect.set_options(timeout=PATIENCE_MS)
    yield
    expect.set_options(timeout=None)


@pytest.fixture(scope="module")
def file(dojo, node_modules, tmp_path_factory):
    path = tmp_path_factory.mktemp("web") / "my dojo.html"
    assert dojo("export", "web", path, "--runtime", node_modules).returncode == 0
    return path


def offline(browser, file):
    """A fresh profile. None of its pages may raise an error or ask for anything."""
    context, trouble = browser.new_context(offline=True), []
    context.set_default_timeout(PATIENCE_MS)
    context.on("weberror", lambda error: trouble.append(error.error))
    context.on("request", lambda asked: asked.url == file.as_uri() or trouble.append(asked.url))
    yield context
    context.close()
    assert trouble == []


@pytest.fixture(scope="module")
def with_python(browser, file):
    for context in offline(browser, file):
        yield yacht_page(context, file)


@pytest.fixture
def profile(browser, file):
    for context in offline(browser, file):
        context.add_init_script(NO_PYTHON)
        yield context


def yacht_page(context, file):
    page = context.new_page()
    page.goto(file.as_uri())
    page.get_by_role("link", name="Yacht").click()
    expect(page.locator("#kata-title")).to_have_text("Yacht")
    return page


def code_in(page):
    return page.evaluate("ace.edit('editor').getValue()")


def put(page, code):
    page.evaluate("code => { ace.edit('editor').setValue(code) }", code)


def settled(page):
    expect(page.locator("#activity")).to_be_empty()
    return prose(page.locator("#verdict").text_content())


def check(page, code):
    put(page, code)
    page.get_by_role("button", name="Check", exact=True).click()
    return settled(page)


def test_the_file_is_under_15_mb(file):
    assert file.stat().st_size < 15 * 10**6


def test_from_the_stub_to_green(browser, file, dojo, tmp_path):
    for context in offline(browser, file):
        page = yacht_page(context, file)
        page.get_by_role("group", name="Your code").press("Enter")
        page.keyboard.press("Shift+Home")
        page.keyboard.type("while dice:\npass")
        page.keyboard.press("Control+Enter")  # Before Python has started.
        assert "Numbers did not finish" in settled(page)
        expect(page.get_by_role("button", name="Stage 1, Numbers: failed")).to_be_visible()
        loop = code_in(page).split("\n").index("    while dice:") + 1
        expect(page.locator(".clue-number")).to_have_text(str(loop))

        page.get_by_role("button", name="Get a hint").click()
        expect(page.locator(".hint")).to_have_count(1)
        expect(page.locator(".hint")).to_contain_text("Hint 1 of")

        assert "Full house is wrong on 1,200 of 7,776" in check(page, ANY_TRIPLE)
        expect(page.locator("#spoken")).to_contain_text("Four of a kind passes.")
        expect(page.locator("#verdict").get_by_role("img", name="dice 1, 1, 1")).to_be_visible()

        page.reload()
        assert code_in(page) == ANY_TRIPLE
        expect(page.locator("#tally")).to_have_text("4 of 6")
        expect(page.locator("#stage-title")).to_have_text("Full house")
        assert "Every stage passes" in check(page, RIGHT + "# Łódź ⚀\n")

        with page.expect_download() as download:
            page.get_by_role("button", name="Download").click()
        saved = tmp_path / "class" / "s01" / download.value.suggested_filename
        download.value.save_as(saved)
    assert (saved.name, saved.read_text(encoding="utf-8")) == ("yacht.py", RIGHT + "# Łódź ⚀\n")
    dojo("grade", tmp_path / "class", "--kata", "yacht", "--out", tmp_path / "out")
    assert grades(tmp_path / "out")["s01"]["score"] == "6"


@pytest.mark.parametrize(
    "code",
    [
        ANY_TRIPLE,
        RIGHT.replace("dice.count(category) * category", "dice.count(category)"),
        in_choice("print(dice)", "return dice[5]"),
        in_choice(f"raise ValueError('{MARKUP}')"),
        RIGHT.replace("def score", "def scores"),
    ],
    ids=["named", "counts", "raises", "markup", "misnamed"],
)
def test_the_page_says_what_the_terminal_says(with_python, judge, tmp_path, code):
    answer = answer_in_file(write(tmp_path, {"yacht.py": code}) / "yacht.py", YACHT)
    stage = judge.mark(answer, to_first_failure=True).first_unmet
    said = check(with_python, code)
    as_text = "html => new DOMParser().parseFromString(html, 'text/html').body.textContent"
    assert prose(with_python.evaluate(as_text, blocks_html(stage.blocks))) in said
    # The trace itself depends on the version of Python.
    expect(with_python.locator(".trace")).to_have_count(1 if stage.trace else 0)
    expect(with_python.locator("#stage-title")).to_have_text(YACHT.stage(stage.id).title)


def test_a_repair_is_the_last_hint_and_must_be_asked_for_each_time(with_python):
    page, code = with_python, RIGHT.replace("50 * ", "51 * ")
    check(page, code)
    hints = len(YACHT.stage("yacht").hints)
    for _ in range(hints + 1):
        assert "50 * " not in page.locator("#help").text_content()
        page.locator("#hint").click()
    expect(page.locator(".hint").last).to_contain_text("return 50 * ")
    check(page, code)
    expect(page.locator(".hint")).to_have_count(hints)


def test_a_syntax_error_is_marked_until_the_next_edit(with_python):
    assert "yacht.py, line 2" in check(with_python, "!pip install dice\nif x\n")
    expect(with_python.locator(".clue-number")).to_have_text("2")
    put(with_python, RIGHT)
    expect(with_python.locator(".clue-number")).to_have_count(0)


def test_a_call_of_ones_own(with_python):
    put(with_python, in_choice("print('adding', len(dice))"))
    for call, said in [
        (
            "score([1, 2, 3, 4, 6], CHOICE)",
            "returned 16 During this call your code printed: adding 5",
        ),
        ("score(None, ONES)", "It happened in yacht.py, line 19"),
        (repr(MARKUP), f"returned '{MARKUP}'"),
    ]:
        with_python.get_by_label("Try a call").fill(call)
        with_python.keyboard.press("Enter")
        expect(with_python.locator("#call-result")).to_contain_text(said)


def test_open_reads_a_windows_file_and_keeps_the_code_before(with_python, tmp_path):
    page, theirs = with_python, "# Un dé, déjà\n" + YACHT.stub
    write(
        tmp_path, {"a.py": theirs.replace("\n", "\r\n").encode("utf-16"), "b.py": b"PK\3\4\0\0\1"}
    )
    put(page, "# my first try\n")
    page.locator("#file").set_input_files(tmp_path / "b.py")
    expect(page.locator("#notice")).to_contain_text("b.py is not a Python file")
    page.locator("#file").set_input_files(tmp_path / "a.py")
    expect(page.locator("#notice")).to_contain_text("You now have a.py")
    assert code_in(page) == theirs
    page.get_by_role("button", name="Go back").first.click()
    page.get_by_role("button", name="Before you took a.py").click()
    assert code_in(page) == "# my first try\n"
    settled(page)


def test_a_memory_hog_and_a_loop_that_nothing_can_interrupt(with_python):
    hog = in_choice("kept = []", "kept.append(kept)", "while True: kept.append(bytearray(10**6))")
    verdict = check(with_python, hog)
    assert "MemoryError" in verdict and "The dojo itself went wrong" not in verdict
    stuck = in_choice("import itertools", "sum(itertools.count())")
    assert "Choice got stuck" in check(with_python, stuck)
    assert "Every stage passes" in check(with_python, RIGHT)


def test_two_tabs_share_the_code_and_the_hints(profile, file):
    first, second = yacht_page(profile, file), yacht_page(profile, file)
    put(first, "# from the first\n")
    first.get_by_role("button", name="Get a hint").click()
    expect(second.locator(".hint")).to_have_count(1)
    assert code_in(second) == "# from the first\n"


def test_code_that_another_tab_saved_unheard_is_kept(profile, file):
    page = yacht_page(profile, file)
    page.evaluate("localStorage.setItem('dice-dojo/1//yacht/code', '# unheard')")
    put(page, "# mine")
    page.get_by_role("button", name="Go back").click()
    page.get_by_role("button", name="From another tab").click()
    assert code_in(page) == "# unheard"


def test_checkpoints_and_extensions(profile, file):
    page = yacht_page(profile, file)
    page.get_by_role("button", name="Go back").click()
    page.get_by_role("button", name="2. Choice").click()
    assert code_in(page) == YACHT.checkpoint(YACHT.stages[1])
    page.get_by_role("button", name="Extensions").click()
    page.get_by_role("button", name="Add best_category").click()
    assert "def best_category" in code_in(page) and "from yacht" not in code_in(page)


def test_a_heavy_stage_says_so(profile, file):
    page = profile.new_page()
    page.goto(f"{file.as_uri()}#farkle_strategy")
    expect(page.locator("#heavy")).to_be_hidden()
    page.get_by_role("button", name="Evolve").click()
    expect(page.locator("#heavy")).to_be_visible()


def test_a_browser_that_will_not_store_is_told_at_once(profile, file):
    refuse = "{ get() { throw new DOMException('Denied', 'SecurityError') } }"
    profile.add_init_script(f"Object.defineProperty(globalThis, 'localStorage', {refuse})")
    page = yacht_page(profile, file)
    expect(page.get_by_role("alert")).to_contain_text("not saving your work", use_inner_text=True)
    put(page, "# still here")
    page.get_by_role("link", name="all katas").click()
    page.get_by_role("link", name="Yacht").click()
    assert code_in(page) == "# still here"


def test_a_phone_needs_no_sideways_scrolling_and_a_keyboard_can_leave_the_editor(profile, file):
    page = yacht_page(profile, file)
    page.set_viewport_size({"width": 360, "height": 640})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.get_by_role("textbox", name="Your code").focus()
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(page.get_by_role("button", name="Check", exact=True)).to_be_focused()
