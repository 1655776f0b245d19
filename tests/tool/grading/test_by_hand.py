"""Parts marked by hand, several markers' files, and what students get from them."""

import pytest
from classes import rows_in, unzipped

from dice_dojo.errors import DojoError
from dice_dojo.grading.mending import edit_between, edited
from dice_dojo.kit.kata import Kata
from samples import edit, notebook, write

BOOK = "Student,ID,Section,Sums (8)\nPoints Possible,,,8\nOne,11,A,\nTwo,12,A,\n"
ITEMS = "student,stage,extra,comment,rubric_item,item_version\n"


def page_of(term, who):
    return (term.out / f"feedback/{who}.html").read_text("utf-8")


def test_a_part_counts_in_the_maximum_and_unmarked_work_reaches_no_upload(term):
    term.hand_in({"one_11_901_sums.py": term.half, "two_12_902_sums.py": term.half})
    term.adjust("student,stage,score\n11,Style,1.5\n")
    term.grade(BOOK, by_hand=["style=2"])
    assert [mark.standing for mark in term.grade(BOOK).values()] == ["2.5 of 4", "no mark yet"]
    assert "Still to mark by hand (style): 1 student" in term.said
    cells = [row["Sums (8)"] for row in rows_in(term.out / "upload-to-canvas.csv", "ID").values()]
    assert cells == ["8", "5.00", ""]
    assert list(unzipped(term.out / "return-to-canvas.zip")) == ["one_11_901_feedback.py"]
    assert rows_in(term.out / "grades.csv", "student")["11"]["part_style"] == "1.5"


def test_a_kata_can_name_its_parts_and_a_flag_can_drop_one(term):
    edit(term.kata.folder / "kata.toml", "format = 1\n", "format = 1\nby_hand = { style = 2 }\n")
    term.kata = Kata(term.kata.root, "sums")
    term.hand_in({"s01.py": term.half})
    assert term.grade()["s01"].awaited == ("style",)
    assert term.grade(by_hand=["style=0"])["s01"].standing == "1 of 2"
    with pytest.raises(DojoError, match="which is a stage"):
        term.grade(by_hand=["Digit sum=1"])


def test_markers_files_count_together_and_a_disagreement_gives_no_mark(term):
    term.hand_in({f"s0{n}.py": term.half for n in (1, 2, 3)})
    first = "student,stage,score,extra,seen\ns01,style,2,-1,\ns02,style,2,,yes\n"
    second = "student,stage,score\ns02,style,1\ns03,style,0\n"
    write(term.out, {"adjustments-a.csv": first, "adjustments-a (1).csv": first})
    write(term.out, {"adjustments-b.csv": second})
    assert term.scores(by_hand=["style=2"]) == {"s01": 2, "s02": None, "s03": 1}
    assert "2 in adjustments-a.csv and 1 in adjustments-b.csv" in term.said
    (term.out / "adjustments-b.csv").unlink()
    term.grade()
    assert "s03: style score 0" in term.said, "It has vanished."


def test_the_latest_version_of_a_rubric_item_counts_for_everyone(term):
    term.hand_in({"s01.py": term.half})
    write(term.out, {"adjustments-a.csv": ITEMS + ",style,-0.5,Short names,n,1\ns01,,,,n,\n"})
    write(term.out, {"adjustments-b.csv": ITEMS + ",style,-1,Unclear names,n,2\n"})
    assert term.scores(by_hand=["style=2"]) == {"s01": 2}
    assert "Style: Unclear names (-1)" in page_of(term, "s01")
    write(term.out, {"adjustments-c.csv": ITEMS + ",style,-2,Unclear names,n,2\n"})
    assert term.scores() == {"s01": None}
    assert "Two markers changed the rubric item" in term.said


def test_a_line_comment_stands_beside_its_line_until_the_work_changes(term):
    term.hand_in({"one_11_901_sums.py": term.half, "two_12_902_sums.ipynb": notebook(term.half)})
    term.adjust("student,line,comment\n11,2,Neat\n12,cell 1:2,Neat\n")
    term.grade()
    assert '\n</span><span class="note">Neat</span>' in page_of(term, "11")
    for copy in unzipped(term.out / "return-to-canvas.zip").values():
        assert b"str(n)))  # <-- Neat" in copy
    term.hand_in({"one_11_901_sums.py": "# Again\n" + term.half})
    term.grade()
    assert "On line 2 of an earlier version: Neat" in page_of(term, "11")
    assert '<span class="note">' not in page_of(term, "11")
    assert b"<--" not in unzipped(term.out / "return-to-canvas.zip")["one_11_901_feedback.py"]


def test_a_mended_copy_is_marked_less_its_deduction_until_the_work_changes(term):
    broken = term.half.replace(":", "", 1)
    term.hand_in({"s01.py": broken, "s02.ipynb": notebook(("markdown", "Sums"), broken)})
    term.grade()
    assert "digit_sum" in page_of(term, "s01").partition("Your code")[2]
    mend = "-def digit_sum(n)\n+def digit_sum(n):"
    term.adjust(f'student,mend,deduction\ns01,"s01.py:1\n{mend}",0.25\ns02,"cell 2:1\n{mend}",0\n')
    assert term.scores() == {"s01": 0.75, "s02": 1}
    assert mend in page_of(term, "s01")
    assert (term.folder / "class/s01.py").read_text("utf-8") == broken
    term.hand_in({"s01.py": term.right})
    assert term.scores()["s01"] == 2


@pytest.mark.parametrize("after", ["a\n  b\nc", "\na\nc\nd\n", "", "-a\nb:1\n+c"])
def test_an_edit_is_read_back_as_it_was_made(after):
    before = {"-x.py": "a\nb\nc"}
    made = edit_between(before, {"-x.py": after})
    assert edited(before, made) == {"-x.py": after}
    assert edited({"-x.py": "d\ne\nf"}, made) is None
