"""`dojo mark`: its actions, and a class marked in Chromium by keyboard alone."""

import re
import shutil
import subprocess
import sys
from contextlib import contextmanager

import pytest
from classes import rows_in, unzipped

from dice_dojo.errors import DojoError
from dice_dojo.grading.history import doubt_key, key_of
from dice_dojo.grading.marking_page.actions import Actions, Form
from dice_dojo.grading.marking_page.app import Pages
from dice_dojo.grading.marking_page.session import Session
from dice_dojo.grading.run import grade
from dice_dojo.platforms.known import PLATFORMS
from samples import write

DUE = "2026-09-24 23:59 UTC"


class Marker:
    def __init__(self, term, name="t01"):
        self.session = Session(term.out, name)
        self.actions = Actions(self.session, PLATFORMS, lambda request: grade(request, PLATFORMS))

    def do(self, action, who, **fields):
        self.session.refresh()
        return getattr(self.actions, action)(who, Form(fields))

    def scores(self):
        self.session.refresh()
        return {who: mark.score for who, mark in self.session.marks.items()}


@pytest.mark.slow
def test_each_kind_of_doubt_is_settled_from_the_page(term):
    broken = term.half.replace(":", "", 1)
    term.hand_in({"a_LATE_1_91_sums.py": term.right, "b_2_92_sums.py": broken})
    term.hand_in({"c_3_93_a.py": term.right, "c_3_94_b.py": term.half})
    term.hand_in({"d_4_95_notes.md": "", "e_5_96_notes.md": ""})
    term.grade(due=DUE, late_penalty="25")
    marker = Marker(term)
    session = marker.session
    marker.do("days_late", "1", days="2")
    with pytest.raises(DojoError, match=r"cannot be marked.*line 1"):
        marker.do("try_mend", "2", **{"code:sums.py": broken + "# Still"})
    copy = {"code:sums.py": term.half}
    assert marker.do("try_mend", "2", **copy).startswith("This copy would earn 1 of 2")
    marker.do("accept_mend", "2", deduction="0.25", **copy)
    assert session.judged_class.judged["3"].student.choices == ["a.py", "b.py"]
    marker.do("choose_file", "3", file="b.py")
    marker.do("excuse", "4")
    marker.do("accept", "5", doubt=doubt_key(session.work("5"), session.marks["5"].doubts[0]))
    assert marker.scores() == term.scores() == {"1": 1, "2": 0.75, "3": 1, "4": None, "5": None}
    assert Pages(session).left == []
    assert "Needs a look" not in term.said

    marker.do("remove", "2", row=key_of(session.own_rows("2")[0]))
    assert marker.scores()["2"] is None


def test_all_who_share_a_failure_get_a_score_but_another_markers_is_kept(term):
    term.hand_in({f"s0{n}.py": term.half for n in (1, 2, 3)} | {"s04.py": term.kata.stub})
    term.grade()
    shutil.rmtree(term.folder / "class")  # An assistant has only the output folder.
    Marker(term, "t02").do("score", "s03", stage="digital_root", score="0.25")
    marker = Marker(term)
    said = marker.do("to_all", "s01", stage="digital_root", score="0,5", text="=Go on")
    assert said == "Saved for 2 students. Left out, as they have another score: 1."
    assert marker.scores() == {"s01": 1.5, "s02": 1.5, "s03": 1.25, "s04": 0}
    assert marker.session.marks["s02"].comment == "=Go on"
    assert b"'=Go on" in marker.session.path.read_bytes()


def test_the_page_keeps_what_a_spreadsheet_wrote_and_refuses_a_bad_score(term):
    term.hand_in({"s01.py": term.half})
    term.grade(by_hand=["style=2"])
    marker = Marker(term)
    write(term.out, {"adjustments-t01.csv": "student;stage;score;mine\ns01;style;0,5;Ask\n"})
    assert marker.scores() == {"s01": 1.5}
    with pytest.raises(DojoError, match="Score '3' is not possible"):
        marker.do("score", "s01", stage="style", score="3")
    assert marker.scores() == {"s01": 1.5}
    marker.do("score", "s01", stage="style", score="2")
    assert marker.scores() == {"s01": 3}
    assert "s01;style;;Ask" in marker.session.path.read_text("utf-8")


def test_a_platforms_group_is_marked_once(term):
    book = "Identifier,Full name,Group,Grade,Maximum Grade\n"
    book += "Participant 1,S 01,Red,,4\nParticipant 2,S 02,Red,,4\n"
    term.hand_in({"Red_7_assignsubmission_file/sums.py": term.half})
    term.grade(book, by_hand=["style=2"])
    marker = Marker(term)
    marker.do("save_item", "1", stage="style", points="0.5", text="Short names")
    assert marker.scores() == {"1": 2.5, "2": 2.5}


def test_hidden_names_are_on_neither_page(term):
    term.hand_in({"zephyr.py": "# By Quinella\ndef digit_sum("})
    term.adjust("student,name\nzephyr,Quinella One\n")
    term.grade()
    marker = Marker(term)
    marker.do("toggle_names", "")
    for who in ("", "zephyr"):
        page = re.sub(r"(?s)<textarea.*?</textarea>|<[^>]*>", "", Pages(marker.session).render(who))
        assert "Student " in page
        assert "zephyr" not in page and "Quinella" not in page


@contextmanager
def marking(browser, term, name):
    """A marker's server and page. The server is killed at the end."""
    command = [sys.executable, "-m", "dice_dojo", "mark", term.out, "--as", name]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
        page, errors = browser.new_page(), []
        try:
            address = server.stdout.readline().removeprefix("Mark: ").strip()
            assert address.startswith("http://127.0.0.1:")
            page.on("pageerror", lambda error: errors.append(error))
            page.goto(address)
            yield page
        finally:
            server.kill()
    assert errors == []


def keys(page, text):
    """Typed without a pause, as the page must keep them in order."""
    for key in text:
        page.keyboard.press({"\n": "Enter", "\t": "Tab", "↓": "ArrowDown"}.get(key, key))
    page.wait_for_selector("body:not([aria-busy=true])")


def first_left(page, key):
    page.keyboard.press(key)
    page.wait_for_selector("#standing")
    page.wait_for_load_state()


@pytest.mark.slow
def test_two_markers_share_a_class_through_a_kill_and_a_late_download(term, browser):
    ids = range(1, 32)
    work = {f"s{n}_{n}_{900 + n}_sums.py": term.right if n % 2 else term.half for n in ids}
    late = work.popitem()
    book = "Student,ID,Section,Sums (8)\nPoints Possible,,,8\n"
    book += "".join(f"S {n},{n},A,\n" for n in ids)
    term.hand_in(work)
    term.grade(book, by_hand=["style=2"])

    with marking(browser, term, "t02") as second:
        with marking(browser, term, "t01") as first:
            wrong = first.url.replace(first.url.split("/")[3], "0" * 32)
            assert first.request.get(wrong).status == 403
            first_left(first, "n")
            keys(first, "aShort names\t0.5\n")
            keys(first, "l↓\nNeat\n" + "n1" * 7)
            first_left(second, "p")
            keys(second, "s1\ncSee me\n" + "pf" * 7)
        keys(first, "n1")
        assert "dojo mark is not running" in first.inner_text("#message")
        with marking(browser, term, "t01") as first:
            first_left(first, "n")
            keys(first, "1" + "n1" * 6)
            keys(second, "pf" * 7)
            assert second.inner_text("#left") == "0 left"
            second.get_by_role("button", name="Edit Short names").press("Enter")
            keys(second, "\t-0.75\n")
            term.hand_in(dict([late]) | {"s1_1_901_sums.py": "# Again\n" + term.right})
            term.grade(book)
            keys(first, "nf")
            keys(first, "n")
            assert "work has changed" in first.inner_text("#doubts")
            keys(first, "d")

    assert not any(mark.review for mark in term.grade(book).values())
    style = {n: 1.25 if n <= 15 else 2 for n in ids} | {30: 1}
    expected = {str(n): f"{2 * (1 + n % 2 + style[n]):.2f}" for n in ids}
    rows = rows_in(term.out / "upload-to-canvas.csv", "ID")
    assert {who: row["Sums (8)"] for who, row in rows.items() if who} == expected
    returned = unzipped(term.out / "return-to-canvas.zip")
    assert b"See me" in returned["s30_30_930_feedback.py"]
    assert b"Short names (-0.75)" in returned["s2_2_902_feedback.py"]
    assert b"line 2 of an earlier version" in returned["s1_1_901_feedback.py"]
