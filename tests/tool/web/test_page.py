"""The page in Chromium, opened from disk with the network off."""

import json

import pytest
from playwright.sync_api import expect

from dice_dojo.feedback.html import blocks_html
from dice_dojo.intake.answer import answer_in_file
from dice_dojo.kit.kit import Kit
from dice_dojo.practice.stubs import starter_tests
from samples import ANY_TRIPLE, RIGHT, YACHT, in_choice, prose, write

pytestmark = pytest.mark.slow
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


@pytest.fixture(scope="module")
def small_file(file):
    """The page without Python's files, which are most of the time that it takes to load."""
    path = file.with_name("small.html")
    path.write_bytes(file.read_bytes().partition(b'<script type="application/gzip"')[0])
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
def profile(browser, small_file):
    for context in offline(browser, small_file):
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


def lights(page):
    return page.locator("#lights .light").evaluate_all("all => all.map((each) => each.ariaLabel)")


def another_tab(page):
    other = page.context.new_page()
    other.add_init_script(NO_PYTHON)
    other.goto(page.url)
    return other


def test_the_file_is_under_15_mb(file):
    assert file.stat().st_size < 15 * 10**6


def test_from_the_stub_to_green(with_python):
    page = with_python
    page.get_by_role("group", name="Your code").press("x")  # Typing enters the editor.
    assert "NotImplementedErrorx" in code_in(page)
    page.keyboard.press("Shift+Home")
    page.keyboard.type("while dice:\npass")
    page.keyboard.press("Control+Enter")  # Before Python has started.
    assert "Numbers did not finish" in settled(page)
    expect(page.get_by_role("button", name="Stage 1, Numbers: failed")).to_be_visible()
    loop = code_in(page).split("\n").index("    while dice:") + 1
    expect(page.locator(".clue-number")).to_have_text(str(loop))

    page.get_by_role("button", name="Get a hint").click()
    expect(page.locator(".hint")).to_contain_text(["Hint 1 of"])

    assert "Full house is wrong on 1,200 of 7,776" in check(page, ANY_TRIPLE)
    expect(page.locator("#spoken")).to_contain_text("Four of a kind passes.")
    expect(page.locator("#verdict").get_by_role("img", name="dice 1, 1, 1")).to_be_visible()
    assert "Every stage passes" in check(page, RIGHT + "# Łódź ⚀\n")
    assert lights(page) == ["amber", "green", "green"]

    downloads = []
    page.on("download", lambda download: downloads.append(download))
    with page.expect_download(lambda download: download.suggested_filename == "test_yacht.py"):
        page.get_by_role("button", name="Download").click()
    while len(downloads) < 2:
        page.wait_for_timeout(50)
    saved = {each.suggested_filename: each.path().read_text("utf-8") for each in downloads}
    assert saved == {"yacht.py": RIGHT + "# Łódź ⚀\n", "test_yacht.py": starter_tests(YACHT)}

    put(page, "x")
    expect(page.locator("body")).to_have_class("outdated")
    later = another_tab(page)
    later.get_by_role("button", name="Go back").click()
    expect(later.locator(".version button")).to_contain_text(["6 of 6", "4 of 6"])
    expect(later.locator(".version pre").first).to_contain_text("Łódź")
    later.get_by_role("button", name="4 of 6").click()
    assert code_in(later) == ANY_TRIPLE
    expect(page.locator("#tally")).to_have_text("0 of 6")
    expect(page.locator("#verdict")).to_be_hidden()
    later.close()


def test_test_first_and_the_hunt(with_python):
    page, wrong = with_python, YACHT.checkpoint(YACHT.stage("numbers"))
    tests = (
        "from yacht import *\ndef test_choice():\n    assert score([2] * 5, Category.CHOICE) == {}"
    )
    put(page, wrong)
    page.get_by_role("button", name="Tests").click()
    said = page.locator("#tests-result")
    check(page, tests.format(11))
    expect(said).to_contain_text("A correct solution fails this test of yours")
    check(page, tests.format(10))
    expect(said).to_contain_text("is false, because it means: 0 == 10")
    page.get_by_role("button", name="Code", exact=True).click()
    page.evaluate("""() => {
        const key = "dice-dojo/1//yacht/progress";
        localStorage[key] = JSON.stringify({ ...JSON.parse(localStorage[key]), reached: 1 });
    }""")
    for _ in range(2):
        check(page, wrong.replace("return 0", "return 10"))
    expect(said).to_contain_text("1 of 1 pass")
    assert lights(page)[-3:] == ["red", "green", "red"]

    page.get_by_role("button", name="Tests").click()
    page.get_by_role("button", name="Hunt").click()
    expect(said).to_contain_text("known mistakes up to the stage Choice")
    expect(said).to_contain_text("One that they miss")
    put(page, starter_tests(YACHT))
    page.get_by_role("button", name="Code", exact=True).click()


def test_a_check_of_code_that_was_replaced_shows_nothing(with_python):
    page, before = with_python, lights(with_python)
    put(page, RIGHT)
    page.evaluate("""() => {
        for (const id of ["check", "go-back"]) document.getElementById(id).click();
        [...document.querySelectorAll("#versions button")]
            .find((button) => button.textContent === "The stub").click();
    }""")
    assert "Numbers is not written yet" in settled(page)
    assert lights(page) == [*before, "red"]


def test_on_a_phone_a_broken_stage_is_explained_in_view(with_python):
    page = with_python
    check(page, YACHT.checkpoint(YACHT.stage("numbers")))
    page.set_viewport_size({"width": 320, "height": 640})
    assert "Numbers passed before" in check(page, YACHT.stub)
    expect(page.locator("#verdict .card").last).to_be_in_viewport()
    page.set_viewport_size({"width": 1280, "height": 720})


@pytest.mark.parametrize(
    "code",
    [
        ANY_TRIPLE,
        in_choice("print(dice)", "return dice[5]"),
        in_choice(f"raise ValueError('{MARKUP}')"),
        RIGHT.replace("def score", "def scores"),
    ],
    ids=["named", "raises", "markup", "misnamed"],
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


def test_a_repair_gives_the_first_hints_and_must_be_asked_for_each_time(with_python):
    page, code = with_python, RIGHT.replace("50 * ", "51 * ")
    check(page, code)
    for _ in range(2):
        assert "50 * " not in page.locator("#help").text_content()
        page.locator("#hint").click()
    expect(page.locator(".hint").last).to_contain_text("return 50 * ")
    check(page, code)
    expect(page.locator(".hint")).to_have_count(0)


def test_a_syntax_error_is_marked_until_the_next_edit(with_python):
    assert "yacht.py, line 2" in check(with_python, "!pip install dice\nif x\n")
    expect(with_python.locator(".clue-number")).to_have_text("2")
    put(with_python, RIGHT)
    expect(with_python.locator(".clue-number")).to_have_count(0)


@pytest.mark.parametrize("line", ["type Dice = list[int]", 'x = f"{ {"k": 1}["k"] }"'])
def test_a_line_that_an_older_python_cannot_read_gets_a_note(with_python, line):
    fine = "x = f\"{'a'!r:>{3}}\\n\" f'''{f'{1}'}'''  # type Dice = int"
    said = check(with_python, f"{fine}\n{line}\n{YACHT.stub}")
    assert "yacht.py, line 2 needs Python 3.12 or newer" in said


def test_a_call_of_ones_own(with_python):
    put(with_python, in_choice("print('adding', len(dice))"))
    for call, said in [
        (
            "score([1, 2, 3, 4, 6], CHOICE)",
            "returned 16 During this call your code printed: adding 5",
        ),
        ("score(None, ONES)", "It happened in yacht.py, line 19"),
        ("def twice(x): return 2 * x", "Write a def or any other statement in the editor"),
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
    write(tmp_path, {"farkle.py": RIGHT, "mine.py": Kit().kata("poker_dice").stub})
    for name in ("farkle.py", "mine.py"):
        page.locator("#file").set_input_files(tmp_path / name)
        expect(page.locator("#notice")).to_contain_text(f"{name} is not code for Yacht")
    page.locator("#file").set_input_files(tmp_path / "a.py")
    expect(page.locator("#notice")).to_contain_text("You now have a.py")
    assert code_in(page) == theirs
    page.get_by_role("button", name="Go back").first.click()
    page.get_by_role("button", name="Before you took a.py").click()
    assert code_in(page) == "# my first try\n"
    settled(page)


def test_a_memory_hog_and_a_loop_that_nothing_can_interrupt(with_python, tmp_path):
    hog = in_choice("kept = []", "kept.append(kept)", "while True: kept.append(bytearray(10**6))")
    verdict = check(with_python, hog)
    assert "MemoryError" in verdict and "The dojo itself went wrong" not in verdict
    stuck = in_choice("import itertools", "sum(itertools.count())")
    assert "Choice got stuck" in check(with_python, stuck)
    # While Python starts again, a check and a file wait for it. Stop is only for the check.
    with_python.get_by_role("button", name="Check", exact=True).click()
    with_python.locator("#file").set_input_files(write(tmp_path, {"a.py": RIGHT}) / "a.py")
    expect(with_python.locator("#notice")).to_contain_text("Opening")
    with_python.get_by_role("button", name="Stop").click()
    expect(with_python.locator("#verdict")).not_to_contain_text("got stuck")
    expect(with_python.locator("#verdict")).to_contain_text("Every stage passes")


def test_two_tabs_share_the_code_and_the_hints(profile, small_file):
    first, second = yacht_page(profile, small_file), yacht_page(profile, small_file)
    put(first, "# from the first\n")
    first.get_by_role("button", name="Get a hint").click()
    expect(second.locator(".hint")).to_have_count(1)
    assert code_in(second) == "# from the first\n"


def test_code_that_another_tab_saved_unheard_is_kept(profile, small_file):
    page = yacht_page(profile, small_file)
    page.evaluate("localStorage.setItem('dice-dojo/1//yacht/code', '# unheard')")
    put(page, "# mine")
    page.get_by_role("button", name="Go back").click()
    page.get_by_role("button", name="From another tab").click()
    assert code_in(page) == "# unheard"


def test_checkpoints_and_extensions(profile, small_file):
    page = yacht_page(profile, small_file)
    page.get_by_role("button", name="Go back").click()
    page.get_by_role("button", name="2. Choice").click()
    assert code_in(page) == YACHT.checkpoint(YACHT.stages[1])
    page.get_by_role("button", name="Extensions").click()
    page.get_by_role("button", name="Add best_category").click()
    assert "def best_category" in code_in(page) and "from yacht" not in code_in(page)


def test_a_hint_goes_in_indented_and_a_stub_brings_what_it_needs(profile, small_file):
    page = profile.new_page()
    page.goto(f"{small_file.as_uri()}#poker_dice")
    for _ in range(3):
        page.locator("#hint").click()
    page.get_by_role("button", name="Insert into your code").click()
    page.keyboard.type("2")  # The first gap is selected.
    page.get_by_role("button", name="Extensions").click()
    page.get_by_role("button", name="Stage 9").click()
    page.get_by_role("button", name="Add play_round").click()
    names = {}
    exec(code_in(page), names)
    assert names["rank"]([1, 1, 2, 2, 3]) == names["Rank"].TWO_PAIRS
    assert {"Callable", "Roll", "Player", "play_round"} <= names.keys() and "Die" not in names


def test_a_later_hint_goes_where_it_will_run_wherever_the_cursor_is(profile, small_file):
    page = yacht_page(profile, small_file)
    put(page, YACHT.checkpoint(YACHT.stage("numbers")))  # The cursor is now below the last return.
    page.get_by_role("button", name="Stage 2").click()
    for _ in range(3):
        page.locator("#hint").click()
    page.get_by_role("button", name="Insert into your code").click()
    page.keyboard.type("dice")
    names = {}
    exec(code_in(page), names)
    assert [names["score"]([1, 2, 2, 3, 4], category) for category in (2, 12)] == [4, 12]


def test_what_the_first_release_of_the_page_stored_opens_whole(profile, small_file):
    page = yacht_page(profile, small_file)
    progress = {"passed": ["numbers"], "reached": 1, "failed": "choice", "hints": {"choice": 2}}
    stored = {
        "code": "# mine",
        "progress": json.dumps(progress | {"extensions": True}),
        "versions": json.dumps([{"code": "# older", "why": "From another tab", "time": 10**12}]),
    }
    for key, value in stored.items():
        page.evaluate("([k, v]) => { localStorage[k] = v }", [f"dice-dojo/1//yacht/{key}", value])
    page.reload()
    assert code_in(page) == "# mine"
    expect(page.locator("#tally")).to_have_text("1 of 10")
    expect(page.locator(".hint")).to_have_count(2)
    page.get_by_role("button", name="Go back…").click()
    page.get_by_role("button", name="From another tab").click()
    assert code_in(page) == "# older"


def test_a_heavy_stage_says_so(profile, small_file):
    page = profile.new_page()
    page.goto(f"{small_file.as_uri()}#farkle_strategy")
    expect(page.locator("#heavy")).to_be_hidden()
    page.get_by_role("button", name="Evolve").click()
    expect(page.locator("#heavy")).to_be_visible()


def test_a_browser_that_will_not_store_is_told_at_once(profile, small_file):
    refuse = "{ get() { throw new DOMException('Denied', 'SecurityError') } }"
    profile.add_init_script(f"Object.defineProperty(globalThis, 'localStorage', {refuse})")
    page = yacht_page(profile, small_file)
    expect(page.get_by_role("alert")).to_contain_text("not saving your work", use_inner_text=True)
    put(page, "# still here")
    page.get_by_role("link", name="all katas").click()
    page.get_by_role("link", name="Yacht").click()
    assert code_in(page) == "# still here"


def test_a_phone_needs_no_sideways_scrolling_and_tab_can_leave_the_editor(profile, small_file):
    page = yacht_page(profile, small_file)
    page.set_viewport_size({"width": 320, "height": 640})
    for name in ["", *Kit().names()]:
        page.goto(f"{small_file.as_uri()}#{name}")
        expect(page.locator("#kata" if name else "#home")).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") <= 320
    page.get_by_role("textbox", name="Your code").focus()
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(page.get_by_role("button", name="Check", exact=True)).to_be_focused()
