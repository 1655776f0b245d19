"""Reading adjustments.csv as spreadsheets save it, and adding rows to it."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from classes import TASK, saved

from dice_dojo.errors import DojoError
from dice_dojo.grading.adjustments import Adjustment, RowRules
from dice_dojo.grading.adjustments_file import AdjustmentsFile
from dice_dojo.grading.policy import Policy
from dice_dojo.grading.uploads import Submitter
from samples import write

BERLIN = ZoneInfo("Europe/Berlin")
RULES = RowRules(TASK, Policy().weights(TASK), 6, datetime(2026, 9, 24, 23, 59, tzinfo=BERLIN))
IDS = ["s01", "007", "=s03"]
TYPED = """\
student,name,stage,score,extra,file,due,excused,group,comment
s01,,full_house,0.5,,,,,,"Très bien, déjà"
s01,,,,-0.25,,2026-09-28 12:00,,,
007,,,4.5,,,,,,
'=s03,,,,,,,yes,,
"""
MEANT = {
    "s01": Adjustment(
        stages={"full_house": 0.5},
        extra=-0.25,
        due=datetime(2026, 9, 28, 12, tzinfo=BERLIN),
        comment="Très bien, déjà",
    ),
    "007": Adjustment(score=4.5),
    "=s03": Adjustment(excused=True),
}
FORMS = {
    "plain": saved(TYPED),
    "German Excel": saved(TYPED, "cp1252", ";", comma=True).replace(b"2026-09-28", b"28.09.2026"),
    "American Excel": saved(TYPED, "utf-8-sig").replace(b"2026-09-28 12:00", b"9/28/26 12:00 PM"),
    "Unicode text": saved(TYPED, "utf-16", "\t"),
    "old Mac line ends": saved(TYPED, line_end="\r"),
    "quoted decimal commas": saved(TYPED, comma=True),
    "a title and blank rows": b"Marks, week 2, A, B\r\n"
    + saved(TYPED, separator=";", blank=";;\n"),
    "capitals": saved(TYPED.replace("student,name", " Student,NAME").replace("s01", "S01")),
    "a stage's title": saved(TYPED.replace("full_house", "Full House").replace("yes", "TRUE")),
    "lost zeros": saved(TYPED.replace("007", "7")),
    "a blank row of someone unknown": saved(TYPED + "s09,,,,,,,,,\n"),
}


def opened(tmp_path, content):
    return AdjustmentsFile(write(tmp_path, {"adjustments.csv": content}) / "adjustments.csv")


@pytest.mark.parametrize("form", FORMS)
def test_any_saved_form_reads_the_same_and_keeps_its_bytes_when_a_row_is_added(tmp_path, form):
    file = opened(tmp_path, FORMS[form])
    assert file.read([*IDS, "s04"], RULES) == MEANT
    file.add_rows([Submitter(who) for who in [*IDS, "s04"]])
    after = file.path.read_bytes()
    assert after.startswith(FORMS[form])
    again = AdjustmentsFile(file.path)
    assert again.read([*IDS, "s04"], RULES) == MEANT
    assert list(again.students.values()) == ["s01", "s01", "007", "=s03", "s04"]


def test_a_new_name_that_the_encoding_lacks_loses_nothing(tmp_path):
    file = opened(tmp_path, FORMS["German Excel"].rstrip())
    file.read(IDS, RULES)
    file.add_rows([Submitter("s04", "Łódź 04")])
    again = AdjustmentsFile(file.path)
    assert again.read([*IDS, "s04"], RULES) == MEANT
    assert again.names([]) == {"s04": "Łódź 04"}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("student,score\ns01,\ns1,3", "row 3: there is no student 's1'. Did you mean s01"),
        ("student,score\n,3", "row 2: it names no student"),
        ("student,score\n2.02612E+11,3", "row 2: the spreadsheet has rounded an id"),
        ("student,score\ns01,7", "row 2: score '7' is not possible.* from 0 to 6"),
        ("student,score\ns01,-1", "row 2: score '-1' is not possible"),
        ("student,score\ns01,50%", "row 2: score '50%' is not possible"),
        ("student,extra\ns01,nan", "row 2: extra 'nan' is not possible"),
        ("student,stage,score\ns01,choice,2", "row 2: score '2' .* from 0 to 1"),
        ("student,stage,score\ns01,guards,1", "row 2: no stage 'guards' is graded"),
        ("student,score\ns01,3\ns01,4", "row 3: an earlier row gives this student another score"),
        ("student,due\ns01,03/10/2026", "row 2: .*could be 10 March 2026 or 3 October 2026"),
        ("student,due\ns01,Friday", "row 2: due 'Friday' is not a whole date"),
        ("student,due\ns01,2026-09-01", "row 2: .* is before the class's deadline"),
        ("student,days_late\ns01,1.5", "row 2: days_late '1.5' is not possible"),
        ("student,excused\ns01,perhaps", "row 2: excused 'perhaps' is unclear"),
        ("student,score,extra\ns01,4,5,", "row 2: it has more cells than the header"),
        ('student,comment,score\ns01,"Good,\n007,,3\n', "row 2: a quotation mark opens"),
        ("student,scroe\ns01,3", "row 1: no column is called scroe. Write score"),
        ("student,score,Score\ns01,3,4", "row 1: two columns are called score"),
        ("who,score\ns01,3", "has no column called student"),
    ],
)
def test_a_doubt_stops_the_run_and_names_the_row(tmp_path, text, words):
    with pytest.raises(DojoError, match=f"adjustments.csv,? {words}"):
        opened(tmp_path, text).read(IDS, RULES)


def test_ids_that_differ_only_by_zeros_are_never_mixed_up(tmp_path):
    exact = opened(tmp_path, "student,score\n07,1\n7,2").read(["07", "7"], RULES)
    assert (exact["07"].score, exact["7"].score) == (1, 2)
    with pytest.raises(DojoError, match="'7' could be 07 or 7"):
        opened(tmp_path, "student,score\n7,1\n7,").read(["07", "7"], RULES)


def test_a_comment_may_have_several_lines(tmp_path):
    file = opened(tmp_path, 'student,comment\r\ns01,"Good.\r\nSay ""why""."\r\n007,Fine\r\n')
    assert [each.comment for each in file.read(IDS, RULES).values()] == [
        'Good.\nSay "why".',
        "Fine",
    ]


@pytest.mark.parametrize("name", ["Student Two", "team red"])
def test_a_decision_beside_the_name_of_another_student_or_a_group_is_refused(tmp_path, name):
    submitters = [Submitter("11", "Student One"), Submitter("12", "Student Two", group="Team Red")]
    file = opened(tmp_path, f"student,name,score\n12,Student One,\n11,{name},3\n")
    file.read(["11", "12"], RULES)
    with pytest.raises(DojoError, match=f"row 3: {name} is not student 11"):
        file.names(submitters)
