"""Three pairs in Chromium and one in a terminal, through a short session with two accidents.

Starting Python in a browser is slow, so only the first pair has it. The others send given runs.
"""

import subprocess
import sys
from contextlib import ExitStack
from dataclasses import asdict

import pytest
from playwright.sync_api import expect

from dice_dojo.kit.kit import Kit
from dice_dojo.practice.workspace import start
from samples import ANY_TRIPLE, RIGHT, grades, write

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform == "win32", reason="there, keys come only from a console"),
]
PATIENCE_MS = 120_000
NO_PYTHON = "globalThis.Worker = class { postMessage() {} }"
MARKUP = "<img src=x onerror=alert(1)></script>"


@pytest.fixture
def cleanup():
    expect.set_options(timeout=PATIENCE_MS)
    with ExitStack() as stack:
        yield stack
    expect.set_options(timeout=None)


@pytest.fixture
def launch(cleanup):
    def launch(*arguments, cwd):
        command = [sys.executable, "-m", "dice_dojo", *map(str, arguments)]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        process = cleanup.enter_context(subprocess.Popen(command, cwd=cwd, **pipes))
        cleanup.callback(process.kill)
        return process

    return launch


@pytest.fixture
def open_room(launch, node_modules, tmp_path):
    def open_room():
        options = ["--host", "127.0.0.1", "--port", 0, "--minutes", 99, "--runtime", node_modules]
        process = launch("room", "yacht", *options, cwd=tmp_path)
        return process, dict(process.stdout.readline().strip().split(": ") for _ in range(3))

    return open_room


@pytest.fixture
def visit(browser, cleanup):
    """Each page has a profile of its own, at a name that is not a secure context."""
    errors = []

    def visit(url, script=NO_PYTHON):
        context = cleanup.enter_context(browser.new_context())
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda error: errors.append(error.error))
        page = context.new_page()
        page.add_init_script(script)
        page.goto(url.replace("127.0.0.1", "dojo.test"))
        return page

    yield visit
    assert errors == []


def check(page, code):
    page.evaluate("code => { ace.edit('editor').setValue(code) }", code)
    page.get_by_role("button", name="Check", exact=True).click()
    expect(page.locator("#activity")).to_be_empty()


def send(page, run):
    page.evaluate("detail => dispatchEvent(new CustomEvent('run', { detail }))", asdict(run))


def expect_lights(card, *colours):
    expect(card.locator(".light")).to_have_class([f"light {colour}" for colour in colours])


def test_a_short_session(open_room, launch, visit, record, dojo, tmp_path):
    server, urls = open_room()
    board, projector = visit(urls["Board"]), visit(urls["Projector"])
    first, second, third = pairs = [visit(urls["Join"], s) for s in ("", NO_PYTHON, NO_PYTHON)]
    assert first.evaluate("isSecureContext") is False
    for page, names in zip(pairs, ["s01", "s02", f"s03 {MARKUP}"], strict=True):
        page.get_by_label("Your names").fill(names)
        page.get_by_role("button", name="Join").click()
    start(tmp_path / "work", Kit())
    folder = write(tmp_path / "work/yacht", {"yacht.py": ANY_TRIPLE, "test_yacht.py": ""})
    terminal = launch("watch", "--room", urls["Join"], "--names", "s04", cwd=folder)
    cards = {n: board.locator("#pairs > button", has_text=f"s0{n}") for n in (1, 2, 3, 4)}

    for _ in range(2):
        check(first, ANY_TRIPLE)
    send(second, record(4, colour="green", mistake="any_triple", code=ANY_TRIPLE))
    send(third, record(6, colour="green", code=f"{RIGHT}# {MARKUP}\n"))
    expect(board.locator("#groups")).to_contain_text("3 pairs take any triple for a full house")
    expect(cards[1]).to_contain_text("4 of 6")
    expect_lights(cards[1], "green", "red")
    second.get_by_role("button", name="Raise hand").click()
    expect(board.locator("#pairs > button").first).to_contain_text("s02")

    board.get_by_role("button", name="Pause").click()
    for page in (first, projector):
        expect(page.locator("#call-to-room")).to_have_text("Paused")
    board.get_by_role("button", name="Swap now").click()
    expect(first.locator("#call-to-room")).to_have_text("Swap seats")
    cards[3].click()
    board.get_by_role("button", name="Put on projector").click()
    expect(projector.locator("#shown-code")).to_contain_text(MARKUP)
    assert "s0" not in projector.inner_text("body")
    third.close()
    projector.close()

    second.context.set_offline(True)
    send(second, record(4, colour="amber", code="def score("))
    server.kill()
    server.wait()
    check(first, RIGHT)
    write(folder, {"yacht.py": RIGHT})
    expect(first.locator("#connection")).to_contain_text("1 run will be sent later")
    expect(board.locator("#connection")).to_contain_text("out of date")
    server, again = open_room()
    assert again == urls
    expect_lights(cards[1], "green", "red", "green")
    expect_lights(cards[4], "green", "green")
    expect_lights(cards[2], "green")
    second.context.set_offline(False)
    expect_lights(cards[2], "green", "amber")

    cards[1].click()
    board.get_by_label("Changes since").select_option(label="run 1")
    expect(board.locator("#run-code del")).to_contain_text(["3 in alike(dice)"])
    expect(board.locator("#run-code ins")).to_contain_text(["== {2, 3}"])

    first.add_init_script(NO_PYTHON)
    first.reload()
    expect(first.locator("#tally")).to_have_text("6 of 6")
    sizes = """performance.getEntriesByType("resource")
        .filter(({ name }) => name.includes("/python/")).map(({ transferSize }) => transferSize)"""
    while len(fetched := first.evaluate(sizes)) < first.locator("script[data-url]").count():
        first.wait_for_timeout(100)
    assert set(fetched) == {0}
    for page in pairs:
        page.context.close()

    assert "SWAP SEATS" in terminal.communicate("q")[0]
    server.terminate()
    assert "4 pairs" in server.communicate()[0] and server.returncode == 0
    out = tmp_path / "room-yacht"
    dojo("grade", out / "submissions", "--kata", "yacht", "--out", tmp_path / "marks")
    scores = {name[:3]: row["score"] for name, row in grades(tmp_path / "marks").items()}
    assert scores == {"s01": "6", "s02": "", "s03": "6", "s04": "6"}
    page = visit((out / "retrospective.html").as_uri())
    expect(page.get_by_role("row", name="any triple")).to_contain_text("Full house34")
    page.get_by_label("Pair").select_option(f"s03 {MARKUP}")
    expect(page.locator("#run-code")).to_contain_text(MARKUP)
