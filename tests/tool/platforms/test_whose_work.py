"""Whose work a file is, where its name alone could mislead."""

import html

import pytest
from classes import opened, students_in

from dice_dojo.errors import DojoError
from samples import ANY_TRIPLE, BODY, HEAD, HELPER, NAMES, RIGHT, write

CANVAS = "Student,ID,SIS User ID,SIS Login ID,Yacht (8)\nPoints Possible,,,,10\n"
GERMAN = """\
ID,Vollständiger Name,Status,Gruppe,Bewertung,Bestwertung,Bewertung kann geändert werden,\
Zuletzt geändert (Abgabe),Zuletzt geändert (Bewertung),Feedback als Kommentar
Teilnehmer/in11,S 01,Abgegeben,Rot,,"10,00",Ja,"Dienstag, 6. Oktober 2026, 21:26",-,
Teilnehmer/in12,S 02,Abgegeben,Rot,,"10,00",Nein,"Dienstag, 6. Oktober 2026, 21:26",-,
"""


def submitters(tmp_path, names, book=None):
    source = write(tmp_path / "class", dict.fromkeys(names, RIGHT))
    return [student.submitter for student in students_in(source, book=book)]


def rows_matched(tmp_path, files, rows):
    book = opened(tmp_path, CANVAS + rows)
    students = students_in(write(tmp_path / "class", files), book=book)
    return {who: line.id for who, line in book.match([s.submitter for s in students]).items()}


@pytest.mark.parametrize(
    ("names", "rows", "ids"),
    [
        (["team_3_102_9005_yacht.py", "one_3_9006_yacht.py"], "", ["3", "102"]),
        (["team_3_102_9005_yacht.py", "one_101_9006_yacht.py"], "", ["101", "102"]),
        (["team_3_102_9005_yacht.py"], "S 02,102\n", ["102"]),
        (["team_3_LATE_102_9005_yacht.py"], "", ["102"]),
        (["team_red_102_9005_yacht.py"], "", ["102"]),
        (["one_101_9006_2026_yacht.py", "one_101_9007_notes.md"], "", ["101"]),
        (["one_101_9006_2026_yacht.py"], "One,101\nTwo,9006\n", ["101"]),
        (["one_101_9006_01_yacht.py"], "", ["101"]),
    ],
)
def test_the_other_files_or_the_gradebook_settle_a_canvas_name(tmp_path, names, rows, ids):
    found = submitters(tmp_path, names, opened(tmp_path, CANVAS + rows))
    assert [(submitter.id, submitter.doubt) for submitter in found] == [(who, "") for who in ids]


def test_a_canvas_name_that_nothing_settles_reaches_no_row(tmp_path):
    book = opened(tmp_path, CANVAS + "S 01,3\nS 02,102\n")
    [submitter] = submitters(tmp_path, ["team_3_102_9005_yacht.py"], book)
    assert "could be from user 3 or 102" in submitter.doubt
    assert (submitter.id, book.match([submitter])) == ("team_3", {})


@pytest.mark.parametrize("added", ["-2", "-6f1c2d3e-aaaa-4bbb-8ccc-0123456789ab"])
def test_a_helper_that_canvas_renamed_is_found(tmp_path, added):
    answer = "from tools import alike\n" + NAMES + HEAD + BODY
    write(tmp_path, {"s01_11_901_yacht-1.py": answer, f"s01_11_902_tools{added}.py": HELPER})
    [student] = students_in(tmp_path)
    assert (student.answer.file, student.answer.program.files) == (
        "yacht-1.py",
        {"tools.py": HELPER},
    )


@pytest.mark.parametrize(
    "body",
    [
        f"<p>Here it is:</p><pre><code>{html.escape(RIGHT)}</code></pre><p>Thanks!</p>",
        "\n".join(f"<p>{x}</p>" for x in html.escape(RIGHT).replace("  ", "&nbsp; ").splitlines()),
        "<div>\n" + html.escape(RIGHT).replace("  ", "\xa0 ").replace("\n", "<br />\n") + "</div>",
    ],
    ids=["pre", "paragraphs", "breaks"],
)
@pytest.mark.parametrize(
    "name", ["s01_11_text.html", "S 01_11_assignsubmission_onlinetext/onlinetext.html"]
)
def test_code_pasted_into_a_text_box_is_the_answer(tmp_path, name, body):
    page = f"<html><head><title>Yacht: S 01</title></head><body><h1>Yacht</h1>\n{body}</body>"
    [student] = students_in(write(tmp_path, {name: page}))
    assert student.answer.program.pieces[0].text == RIGHT


def test_a_worksheet_in_another_language_gives_groups_times_locks_and_comments(tmp_path):
    book = opened(tmp_path, GERMAN, "Bewertung")
    assert ([line.locked for line in book.lines], book.comments) == ([False, True], 9)
    found = submitters(tmp_path, ["Rot_11_assignsubmission_file/yacht.py"], book)
    assert [(s.id, s.group, s.submitted) for s in found] == [
        (who, "Rot", "2026-10-06 21:26:00") for who in ("11", "12")
    ]


@pytest.mark.parametrize(
    ("folder", "name", "matches"),
    [
        ("Sé OOne_11", "Sé O'One", True),
        ("One Student_11", '"Student, One"', True),
        ("Group A-Student One_11", "Student One", True),
        ("Participant_11", "Participant 11", True),
        ("Participant_11", "", True),
        ("Team Red_11", "Student One", False),
        ("Default group", "Student One", False),
    ],
)
def test_a_moodle_number_counts_only_with_its_name(tmp_path, folder, name, matches):
    book = opened(tmp_path, f"Identifier,Full name,Grade,Maximum Grade\nParticipant 11,{name},,5")
    found = submitters(tmp_path, [f"{folder}_assignsubmission_file/yacht.py"], book)
    assert bool(book.match(found)) == matches


@pytest.mark.parametrize(
    "time",
    ["24 September, 2026 926 PM", "24 sept. 2026 21 h 26", "2026-09-24 2126", "24 Sep 2026 21_26"],
)
def test_a_brightspace_time_is_read_in_the_sites_style(tmp_path, time):
    [submitter] = submitters(tmp_path, [f"31-7 - S 01 - {time}/yacht.py"])
    assert (submitter.id, submitter.name, submitter.submitted) == (
        "31",
        "S 01",
        "2026-09-24 21:26:00",
    )


def test_brightspace_attempts_whose_order_is_unknown_are_not_guessed_at(tmp_path, judge):
    files = {
        "31-7 - S 01 - 2026年9月4日 2126/a.py": ANY_TRIPLE,
        "31-7 - S 01 - 2026年9月5日 801/a.py": RIGHT,
    }
    [student] = students_in(write(tmp_path, files))
    assert student.submitter.submitted == ""
    assert judge.mark(student.answer).status == "ambiguous"


METADATA = """\
submission_501:
  :submitters:
  - :name: S 01
    :sid: '0071'
  - :name: S 02
    :email: s02@example.edu
  :created_at: 2026-09-24 14:26:00.861687000 -07:00
"""


def test_gradescopes_metadata_names_each_member(tmp_path):
    files = {"export/submission_metadata.yml": METADATA, "export/submission_501/yacht.py": RIGHT}
    rows = "A,11,0071,\nB,12,,s02@example.edu\n"
    assert rows_matched(tmp_path, files, rows) == {"0071": "11", "s02@example.edu": "12"}
    submitter = students_in(tmp_path / "class")[0].submitter
    assert (submitter.submitted, submitter.zone) == ("2026-09-24 14:26:00", "-07:00")
    with pytest.raises(DojoError, match="Export the submissions from Gradescope again"):
        rows_matched(tmp_path, files | {"export/submission_metadata.yml": "a: ["}, rows)


def test_github_classrooms_roster_links_a_clone_to_its_row(tmp_path):
    roster = '"identifier","github_username","github_id","name"\n"s01","Dice-Fan","1",""\n'
    roster += '"s02","fan","2",""\n"s03","roller","3",""\n'
    files = {f"clones/kata-1-{login}/yacht.py": RIGHT for login in ("dice-fan", "fan", "no-roller")}
    matched = rows_matched(
        tmp_path, files | {"classroom_roster.csv": roster}, "A,11,,s01\nB,12,,s02\nC,13,,s03\n"
    )
    assert matched == {"kata-1-dice-fan": "11", "kata-1-fan": "12"}


def test_the_group_is_found_when_the_marker_follows_it(tmp_path):
    text = GERMAN.replace("Gruppe,", "Gruppe,Bewerter/in,").replace("Rot,", "Rot,T 01,")
    book = opened(tmp_path, text, "Bewertung")
    found = submitters(tmp_path, ["Rot_11_assignsubmission_file/yacht.py"], book)
    assert [(each.id, each.group) for each in found] == [("11", "Rot"), ("12", "Rot")]
