"""A whole assignment on each platform: grade, adjust, take in late work, and send it all back."""

import io
import re
import zipfile

import nbformat
from classes import rows_in, saved, unzipped

from samples import notebook, zipped

DUE = "2026-09-24 23:59 Europe/Berlin"
CANVAS = """\
Student,ID,SIS Login ID,Section,Sums (8)
    Points Possible,,,,10.00
"One, Student",11,s01,A,{}
"Two, Student",12,s02,A,{}
"Three, Student",13,s03,A,{}
"Four, Student",14,s04,A,{}
"Five, Student",15,s05,A,{}
"Six, Student",16,s06,A,{}
"""
MOODLE = """\
Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed,\
Last modified (submission),Last modified (grade),Feedback comments
Participant 11,Student One,Submitted,{},10.00,Yes,"Thursday, 24 September 2026, 9:26 PM",-,{}
Participant 12,Student_Twö,Submitted,{},10.00,Yes,"{} September 2026, 9:26 PM",-,{}
Participant 13,Student Three,No submission,,10.00,Yes,-,-,See me
"""


def canvas_takes(name, attachments, groups=()):
    """The user to whom Canvas gives a re-uploaded file, by the rules of abstract_assignment.rb."""
    for group in groups:
        name = name.removeprefix(f"{group}_")
    parts = [part for part in name.split("_") if part != "LATE"]
    user, attachment = [part for part in parts if part.isdigit()][:2]
    assert attachments[attachment] == user
    assert not parts[-1].startswith("link")
    return user


def moodle_takes(path):
    """The participant to whom Moodle gives a feedback file, by the rules of importziplib.php."""
    folder, file = path.split("/")
    _, participant, kind, plugin = folder.split("_")
    assert (kind, plugin) == ("assignsubmission", "file")
    assert not file.startswith((".", "~"))
    return participant


def test_a_canvas_assignment(term):
    term.hand_in(
        {
            "onestudent_11_9001_sums.py": term.half,
            "twostudent_12_9002_sums.ipynb": notebook(term.half),
            "team_3_13_9003_link_work.zip": zipped({"sums.py": term.right}),
            "fivestudent_15_text.html": f"<h1>Sums: Student Five</h1><pre>{term.right}</pre>",
        }
    )
    first = term.scores(CANVAS.format(*[""] * 6), due=DUE, late_penalty="10")
    assert first == {"11": 1, "12": 1, "13": 2, "15": 2}
    assert "Canvas may apply its own late penalty too" in term.said
    assert "send their pages: Five, Student (15)" in term.said
    assert re.search(
        r"Upload \S+upload-to-canvas.csv to Canvas.* \S+return-to-canvas.zip", term.said
    )
    assert list(rows_in(term.out / "adjustments.csv", "student")) == [
        "11",
        "12",
        "13",
        "15",
        "14",
        "16",
    ]

    typed = "Week 2\n\nStudent,Score,Extra,Group,Excused,Comment\n11,1.5,,,,Très bien\n"
    typed += "12,,0.5,,,\n13,,,T3,,Private\n14,,,T3,,\n16,,,,x,\n"
    term.adjust(saved(typed, "cp1252", ";", comma=True))
    (term.folder / "class/twostudent_12_9002_sums.ipynb").unlink()
    term.hand_in({"twostudent_LATE_12_9007_sums-1.ipynb": notebook(term.half + "\n# Later")})
    marks = term.grade(CANVAS.format("5.00", "5.00", "10.00", "", "9.00", ""))

    cells = [row["Sums (8)"] for row in rows_in(term.out / "upload-to-canvas.csv", "ID").values()]
    assert cells == ["10.00", "7.50", "7.50", "10.00", "10.00", "9.00", "EX"]
    assert "Five, Student (15): 9.00, not 10.00" in term.said
    assert {who: mark.review[0][:20] for who, mark in marks.items() if mark.review} == {
        "12": "The work has changed"
    }
    attachments = {"9001": "11", "9007": "12", "9003": "13"}
    returned = unzipped(term.out / "return-to-canvas.zip")
    files = {canvas_takes(name, attachments, ["team_3"]): data for name, data in returned.items()}
    assert sorted(files) == ["11", "12", "13"]
    copy = files["11"].decode()
    assert "# Score: 1.5 of 2" in copy
    assert "Très bien" in copy
    start = int(re.search(r"Its line 1 is line (\d+) here", copy)[1])
    assert copy.split("\n")[start - 1 :] == term.half.split("\n")
    assert "Score: 1.5 of 2" in nbformat.reads(files["12"].decode(), 4).cells[0].source
    for_the_group = zipfile.ZipFile(io.BytesIO(files["13"])).read("feedback.txt")
    assert b"2 of 2" in for_the_group
    assert b"Private" not in for_the_group


def test_work_that_canvas_calls_late_is_listed_until_its_lateness_is_settled(term):
    term.hand_in({f"s0{n}_LATE_1{n}_90{n}_sums.py": term.right for n in (1, 2, 3)})
    term.adjust("student,extra,seen,days late\n11,-0.5,yes,\n12,,,0\n13,,,2\n")
    marks = term.grade(due=DUE, late_penalty="10")
    assert [(m.score, len(m.review)) for m in marks.values()] == [(1.5, 1), (2, 0), (1.6, 0)]
    assert "nothing was taken off. To settle it, fill in `days_late`" in term.said


def test_canvass_anonymous_grading_is_named(term):
    term.hand_in({"anon_aB3x_901_sums.py": term.right})
    term.grade(CANVAS.format(*["N/A"] * 6))
    assert "anonymous grading is on" in term.said
    assert not (term.out / "upload-to-canvas.csv").exists()


def test_a_moodle_assignment(term):
    one, two = "Student One_11_assignsubmission_file", "Student Twö_12_assignsubmission_file"
    term.hand_in({f"{one}/sums.py": term.half, f"{two}/sums.py": term.half + "# By Twö"})
    book = MOODLE.format("", "<p>Good start</p>", "", "Wednesday, 23", "")
    assert term.scores(book, due=DUE, late_penalty="10") == {"11": 1, "12": 1}
    first = rows_in(term.out / "upload-to-moodle.csv", "Identifier")

    typed = "student,stage,score,comment\n11,Digital root,0.5,Łatwe <3\n"
    term.adjust(saved(typed, "utf-16", "\t", comma=True))
    term.hand_in({f"{two}/sums.py": term.right + "# By Twö"})
    said = [f'"{first[f"Participant {n}"]["Feedback comments"]}"' for n in (11, 12)]
    marks = term.grade(MOODLE.format("5.00", said[0], "5.00", "Saturday, 26", said[1]))

    assert [(mark.score, mark.review) for mark in marks.values()] == [(1.5, ()), (1.6, ())]
    rows = rows_in(term.out / "upload-to-moodle.csv", "Identifier")
    assert list(rows["Participant 11"]) == MOODLE.split("\n")[0].split(",")
    assert [(row["Grade"], row["Feedback comments"]) for row in rows.values()] == [
        (
            "7.50",
            "<p>Good start</p><p>Sums: 1.5 of 2. Not passed: Digital root. "
            "Digital root marked by hand, 0.5 of 1. &#321;atwe &lt;3</p>",
        ),
        ("8.00", "<p>Sums: 1.6 of 2. 2 days late, 20% off.</p>"),
        ("", "See me"),
    ]
    returned = unzipped(term.out / "return-to-moodle.zip")
    pages = {moodle_takes(path): data.decode() for path, data in returned.items()}
    assert sorted(pages) == ["11", "12"]
    assert "1.6 of 2" in pages["12"]
    assert "Twö" not in pages["11"]
    assert "Student One" not in pages["12"]


def test_moodles_own_deadlines_count_and_what_cannot_be_read_needs_a_look(term):
    rows = [
        ("Submitted", "30 September 2026 23:59", "29 September 2026 10:00"),
        ("Submitted", "24 September 2026 23:59", "29 September 2026 10:00"),
        ("Submitted", "22 September 2026 23:59", "23 September 2026 10:00"),
        ("Extension granted", "", "26 September 2026 10:00"),
        ("Submitted", "", "26 września 2026 10:00"),
        ("Submitted", "30 września 2026 23:59", "26 September 2026 10:00"),
    ]
    book = "Identifier,Full name,Status,Due date,Last modified (submission),Grade,Maximum Grade\n"
    for n, row in enumerate(rows, 1):
        book += f"Participant {n},S 0{n},{','.join(row)},,2\n"
        term.hand_in({f"S 0{n}_{n}_assignsubmission_file/sums.py": term.right})
    marks = term.grade(book, due=DUE, late_penalty="10").values()
    assert [mark.score for mark in marks] == [2, 1, 1.8, 1.6, 2, 1.6]
    words = ["", "", "earlier deadline", "extension", "time of this", "another deadline"]
    for mark, word in zip(marks, words, strict=True):
        assert word in mark.review[0] if word else not mark.review
    assert re.search("to-moodle.csv to Moodle first.*export it again.*to-moodle.zip", term.said)


def test_a_moodle_groups_mark_and_feedback_go_to_its_members_and_not_to_its_number(term):
    book = "Identifier,Full name,Group,Grade,Maximum Grade\n"
    book += "Participant 12,S 01,Team Blue,,2\nParticipant 21,S 02,Team_Red,,2\n"
    book += "Participant 22,S 03,Team_Red,,2\n"
    term.hand_in({"Team Red_12_assignsubmission_file/sums.py": term.right})
    term.hand_in({"Team Gone_22_assignsubmission_file/sums.py": term.half})
    term.grade()
    assert "need its grading worksheet" in term.said
    assert not (term.out / "return-to-moodle.zip").exists()
    assert term.scores(book) == {"21": 2, "22": 2, "Team Gone_22": 1}
    rows = rows_in(term.out / "upload-to-moodle.csv", "Identifier")
    assert [row["Grade"] for row in rows.values()] == ["", "2.00", "2.00"]
    assert list(map(moodle_takes, unzipped(term.out / "return-to-moodle.zip"))) == ["21", "22"]


def test_brightspace_gets_a_folder_a_student_and_a_stale_zip_is_put_away(term):
    folder = "31-7 - S 01 - Sep 24, 2026 926 PM"
    term.hand_in({f"{folder}/sums.py": term.right})
    term.grade()
    assert list(unzipped(term.out / "return-to-brightspace.zip")) == ["31-7 - S 01/feedback.html"]
    (term.folder / "class" / folder).rename(term.folder / "class/s01")
    term.grade()
    assert [path.parent.name for path in term.out.rglob("return-*")] == ["backups"]
