"""The classroom cycle, run by the real nbgrader."""

import csv
import html
import json
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from dice_dojo.authoring.leaks import passages, squeezed
from dice_dojo.kit.kit import Kit

pytestmark = pytest.mark.slow
KATAS, YACHT = Kit().katas(), Kit().kata("yacht")
every_kata = pytest.mark.parametrize("kata", KATAS, ids=lambda kata: kata.name)

RIGHT = YACHT.reference[YACHT.reference.index("FACES =") : YACHT.reference.index("def best_")]
HELPERS, SCORE = RIGHT[: RIGHT.index("def score")], RIGHT[RIGHT.index("def score") :]
HALF = """
def score(dice, category):
    if category <= 6:
        return sum(die for die in dice if die == category)
    if category == Category.YACHT:
        return 50 * (len(set(dice)) == 1)
    return sum(dice) if category == Category.CHOICE or 3 in map(dice.count, dice) else 0
"""
KILLS_THE_KERNEL = RIGHT.replace("return 50", "import os; os._exit(1)")
NOISY = "import sys\n" + SCORE.replace("return 50", "print('debug', file=sys.stderr); return 50")
ANYTHING = """
class Anything(int):
    def __eq__(self, other):
        return True

def score(dice, category):
    return Anything(-1)
"""
LAST_ROLL_WRONG = """
right = score
def score(dice, category):
    return 0 if (dice, category) == ([6, 6, 6, 6, 5], Category.CHOICE) else right(dice, category)
"""
# The cells that stand in place of the answer cell, and the marks of the six stages.
ANSWERS = {
    "s03": ([HALF], [1, 1, 1, 0, 0, 0]),
    "s04": ([KILLS_THE_KERNEL], [1, 1, 0, 1, 1, 1]),
    "s06": ([ANYTHING], [0] * 6),
    "s07": (["%%time\n" + HELPERS, "!ls\nnot python at all", NOISY], [1] * 6),
}
ACCIDENTS = {"duplicated": "s08", "copy": "s09", "shadowed": "s10"}
UNGRADED = {"syntax": "s11", "renamed": "s12", "script": "s13"}


def load(path):
    return json.loads(path.read_bytes())


def save(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content if isinstance(content, str) else json.dumps(content), encoding="utf-8")


def notebook_of(course, step, name):
    return load(course / step / name / f"{name}.ipynb")


def code_cell(name, source):
    blank = {"metadata": {}, "outputs": [], "execution_count": None}
    return {"cell_type": "code", "id": name, "source": source, **blank}


def cell_of(notebook, name):
    return next(cell for cell in notebook["cells"] if cell["id"] == name)


def solved(course, name):
    """The released notebook, with the reference in its answer cells."""
    notebook = notebook_of(course, "release", name)
    sources = {cell["id"]: cell["source"] for cell in notebook_of(course, "source", name)["cells"]}
    for cell in notebook["cells"]:
        if cell["id"].startswith("answer-"):
            cell["source"] = sources[cell["id"]]
    return notebook


def answered(course, *sources):
    notebook = notebook_of(course, "release", "yacht")
    cells = notebook["cells"]
    at = next(n for n, cell in enumerate(cells) if cell["id"] == "answer-score")
    cells[at]["source"] = sources[-1]
    cells[at:at] = [code_cell(f"own-{n}", source) for n, source in enumerate(sources[:-1])]
    return notebook


def yacht_class(course):
    """Each student's files."""
    work = {who: {"yacht.ipynb": answered(course, *cells)} for who, (cells, _) in ANSWERS.items()}
    muddled, right = answered(course, RIGHT), answered(course, RIGHT)
    cells = {cell["id"]: cell for cell in muddled["cells"]}
    muddled["cells"].remove(cells["graded-choice"])
    muddled["cells"].insert(0, cells["answer-score"] | {"id": "again", "source": "x = 1"})
    cells["graded-yacht"]["source"] = "raise SystemExit"
    muddled["cells"].insert(-2, code_cell("words", "I count the faces once."))
    untouched = notebook_of(course, "release", "yacht")
    fake = "def judge(name):\n    return print\n"
    return work | {
        ACCIDENTS["duplicated"]: {"yacht.ipynb": muddled},
        ACCIDENTS["copy"]: {"yacht.ipynb": untouched, "yacht-Copy1.ipynb": right},
        ACCIDENTS["shadowed"]: {
            "yacht.ipynb": answered(course, f"open({str(course / 'ran')!r}, 'w')", HALF),
            "dice_dojo/__init__.py": "",
            "dice_dojo/export/graded_cell.py": fake,
        },
        UNGRADED["syntax"]: {"yacht.ipynb": answered(course, "def score(dice, category)\n    1")},
        UNGRADED["renamed"]: {"mine.ipynb": right},
        UNGRADED["script"]: {"yacht.py": YACHT.reference},
    }


def hand_in(nbgrader, course, name, student, files):
    shutil.rmtree(course / name)
    for filename, content in files.items():
        save(course / name / filename, content)
    nbgrader(course, f"submit {name} --student {student}")


@pytest.fixture(scope="module")
def course(dojo, nbgrader, tmp_path_factory):
    """s01 hands in the reference for each kata, and s02 the notebook as it was fetched."""
    course = tmp_path_factory.mktemp("cycle") / "dice course"
    assert dojo("export", "nbgrader", course, "--self-check", "examples").returncode == 0
    assert dojo("export", "nbgrader", course, "--kata", "yacht").returncode == 0
    for name in (kata.name for kata in KATAS):
        for step in ("generate_assignment", "release_assignment", "fetch_assignment"):
            nbgrader(course, f"{step} {name}")
        nbgrader(course, f"submit {name} --student s02")
        hand_in(nbgrader, course, name, "s01", {f"{name}.ipynb": solved(course, name)})
        nbgrader(course, f"collect {name}")
        for student, files in yacht_class(course).items() if name == "yacht" else []:
            for filename, content in files.items():
                save(course / "submitted" / student / name / filename, content)
        nbgrader(course, f"autograde {name}", code=int(name == "yacht"))  # The renamed notebook.
    nbgrader(course, "generate_feedback farkle --student s02")  # Each page costs a second.
    nbgrader(course, "generate_feedback yacht --student s0[13]")
    nbgrader(course, "export")
    return course


@pytest.fixture(scope="module")
def by_dojo(dojo, course):
    out = course.parent / "marks"
    assert dojo("grade", course, "--kata", "yacht", "--out", out, "--jobs", 1).returncode == 0
    return {r["student"]: [s["score"] for s in r["stages"]] for r in load(out / "results.json")}


def auto_scores(course, name, student):
    query = """
        SELECT cell.name, grade.auto_score FROM grade
        JOIN base_cell AS cell ON cell.id = grade.cell_id
        JOIN notebook ON notebook.id = cell.notebook_id
        JOIN submitted_notebook AS handed ON handed.id = grade.notebook_id
        JOIN submitted_assignment AS work ON work.id = handed.assignment_id
        WHERE notebook.name = ? AND work.student_id = ?"""
    with closing(sqlite3.connect(course / "gradebook.db")) as database:
        return dict(database.execute(query, (name, student)))


def marks(course, student, kata=YACHT):
    scores = auto_scores(course, kata.name, student)
    return [scores[f"graded-{stage.id}"] for stage in kata.core]


def exported(course, name):
    with (course / "grades.csv").open(encoding="utf-8", newline="") as file:
        return {
            r["student_id"]: r["score"] for r in csv.DictReader(file) if r["assignment"] == name
        }


def autograded(course, student, name="yacht"):
    """What the student's page of feedback is made from."""
    cells = notebook_of(course, f"autograded/{student}", name)["cells"]
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    texts = [cell["source"] for cell in cells]
    texts += [output.get("text") or output.get("traceback", "") for output in outputs]
    return "\n".join(map("".join, texts))


def feedback(course, student, name="yacht"):
    page = (course / "feedback" / student / name / f"{name}.html").read_text(encoding="utf-8")
    return html.unescape(re.sub(r"<[^>]*>", "", page))


@every_kata
def test_the_reference_gets_full_marks_and_the_untouched_notebook_none(course, kata):
    full = [stage.points for stage in kata.core]
    assert marks(course, "s01", kata) == full
    assert marks(course, "s02", kata) == [0] * len(full)
    scores = exported(course, kata.name)
    assert (float(scores["s01"]), float(scores["s02"])) == (sum(full), 0)


@pytest.mark.parametrize("student", ANSWERS)
def test_dojo_grade_and_nbgrader_give_the_same_marks(course, by_dojo, student):
    assert by_dojo[student] == marks(course, student) == ANSWERS[student][1]


def test_pytest_gives_a_notebook_the_same_marks(course):
    notebook = course / "submitted/s04/yacht/yacht.ipynb"
    command = [sys.executable, "-m", "pytest", "tests/hidden/yacht", "--submission", str(notebook)]
    command += ["-rA", "--tb=no", "-p", "no:cacheprovider"]
    run = subprocess.run(command, cwd=YACHT.root, capture_output=True, encoding="utf-8")
    by_pytest = []
    for stage in YACHT.core:
        ends = re.findall(rf"(?m)^([A-Z]+) \S*{YACHT.suite(stage).name}", run.stdout)
        assert ends, run.stdout
        by_pytest.append(int(set(ends) == {"PASSED"}))
    assert by_pytest == marks(course, "s04")


@pytest.mark.parametrize("accident", ["duplicated", "copy"])
def test_muddled_cells_and_work_in_a_copy_cost_nothing(course, by_dojo, accident):
    assert marks(course, ACCIDENTS[accident]) == by_dojo[ACCIDENTS[accident]] == [1] * 6


def test_feedback_says_when_another_file_was_marked(course):
    assert "The marks are for yacht-Copy1.ipynb" in autograded(course, ACCIDENTS["copy"])


def test_handed_in_files_cannot_stand_in_for_the_judge(course):
    assert marks(course, ACCIDENTS["shadowed"]) == ANSWERS["s03"][1]


def test_no_cell_of_a_student_runs_outside_the_judge(course, by_dojo):
    record = next(r for r in load(course.parent / "marks/results.json") if r["student"] == "s10")
    if "files" not in record["protections"]:
        pytest.skip("this system cannot confine files")
    assert not (course / "ran").exists()


@pytest.mark.parametrize("cause", UNGRADED)
def test_work_without_a_verdict_is_exported_without_a_score(course, cause):
    assert exported(course, "yacht")[UNGRADED[cause]] == ""


def test_feedback_shows_the_simplest_failing_roll_or_why_there_is_no_mark(course):
    assert "score([1, 1, 1, 2, 3], Category.FULL_HOUSE)" in feedback(course, "s03")
    assert "returned 8, expected 0" in feedback(course, "s03")
    assert re.search("Not graded: .* cell 6, line 1", autograded(course, UNGRADED["syntax"]))


@every_kata
def test_neither_release_nor_feedback_holds_hidden_or_reference_code(course, kata):
    for folder in (course / "release", course / "autograded/s02"):
        names = {path.stem for path in (folder / kata.name).iterdir()}
        assert names <= {kata.name, "timestamp", "submission_secret"}
    given = squeezed("".join(section.lead for section in kata.stub_sections.values()))
    sources = [kata.reference, *(p.read_text(encoding="utf-8") for p in kata.suites.glob("*.py"))]
    secrets = {run for source in sources for _, run in passages(source) if run not in given}

    def found_in(text):
        text = squeezed(text)
        return [secret for secret in {*secrets, "HIDDENTESTS", "dice_dojo"} if secret in text]

    cells = notebook_of(course, "release", kata.name)["cells"]
    assert not found_in("".join(line for cell in cells for line in cell["source"]))
    assert not found_in(autograded(course, "s02", kata.name))
    if kata.name == "farkle":
        assert not found_in(feedback(course, "s02", kata.name))
    if kata == YACHT:
        assert found_in(feedback(course, "s01")), "The search must find s01's own copy."


def test_a_student_can_fetch_their_feedback(nbgrader, course):
    nbgrader(course, "release_feedback farkle")
    nbgrader(course, "fetch_feedback farkle --student s02")
    pages = [page.read_bytes() for page in course.glob("farkle/feedback/*/farkle.html")]
    assert (course / "feedback/s02/farkle/farkle.html").read_bytes() in pages


def test_run_all_reaches_the_summary_in_a_kernel_without_dice_dojo(course, tmp_path):
    folder = shutil.copytree(course / "release/yacht", tmp_path / "yacht")
    notebook = answered(course, HALF)
    notebook["cells"].insert(0, code_cell("bar", "import sys; sys.modules['dice_dojo'] = None"))
    save(folder / "yacht.ipynb", notebook)
    command = [sys.executable, "-c", "from nbclient.cli import main; main()", "yacht.ipynb"]
    subprocess.run([*command, "--inplace"], cwd=folder, check=True)
    said = {
        cell["id"]: "".join(part for output in cell["outputs"] for part in output["text"])
        for cell in load(folder / "yacht.ipynb")["cells"]
        if cell["cell_type"] == "code"
    }
    assert said["try-numbers"].startswith("2\n")
    assert said["graded-numbers"] == "Numbers is right on all 46,656 inputs that grading tries.\n"
    assert "expected 0" in said["graded-full_house"]
    assert "Right: 3 of 6 stages.\nGo on with stage 4." in said["summary"]


def test_validate_names_a_wrong_stage_and_leaves_optional_ones_alone(nbgrader, course, tmp_path):
    folder = shutil.copytree(course / "release/yacht", tmp_path / "yacht")
    # It passes every example.
    notebook = answered(course, RIGHT + LAST_ROLL_WRONG)
    cell_of(notebook, "reflection")["source"] = "I count the faces once."
    save(folder / "yacht.ipynb", notebook)
    log = nbgrader(folder, "validate yacht.ipynb")
    assert "VALIDATION FAILED ON 1 CELL(S)" in log
    assert re.search(r"Choice.*the examples pass, but at least one", log), log
    assert "Traceback" not in log


def test_a_reflection_in_a_new_cell_awaits_the_instructor(course):
    assert auto_scores(course, "yacht", "s02")["reflection"] == 0
    assert auto_scores(course, "yacht", ACCIDENTS["duplicated"])["reflection"] is None


def test_the_old_marks_are_not_exported_for_a_new_attempt(nbgrader, course, tmp_path):
    copy = Path(shutil.copytree(course, tmp_path / "copy"))
    hand_in(nbgrader, copy, "farkle", "s02", {"farkle.ipynb": solved(copy, "farkle")})
    nbgrader(copy, "collect farkle --update")
    assert "s02 is NOT GRADED in farkle" in nbgrader(copy, "export --assignment farkle")
    assert exported(copy, "farkle")["s02"] == ""
    nbgrader(copy, "autograde farkle")
    nbgrader(copy, "export --assignment farkle")
    assert exported(copy, "farkle")["s02"] == exported(course, "farkle")["s01"]


@pytest.fixture
def sums_course(dojo, sums, tmp_path):
    """A course made from another kit."""
    assert dojo("--kit", sums.root, "export", "nbgrader", tmp_path / "course").returncode == 0
    return tmp_path / "course"


def autograde_sums(nbgrader, course, before=lambda: None):
    """s01 has the first stage right and the second wrong."""
    nbgrader(course, "generate_assignment sums")
    notebook = solved(course, "sums")
    last = [cell for cell in notebook["cells"] if cell["id"].startswith("answer-")][-1]
    last["source"] = f"def {last['id'].removeprefix('answer-')}(number):\n    return 0"
    save(course / "submitted/s01/sums/sums.ipynb", notebook)
    before()
    return nbgrader(course, "autograde sums")


def test_with_stock_settings_the_hidden_part_asks_the_judge(nbgrader, sums, sums_course):
    save(sums_course / "nbgrader_config.py", "")
    autograde_sums(nbgrader, sums_course)
    assert marks(sums_course, "s01", sums) == [1, 0]


def test_a_test_cell_of_the_instructors_own_sees_the_students_code(nbgrader, sums, sums_course):
    notebook = notebook_of(sums_course, "source", "sums")
    marked = {"grade": True, "solution": False, "locked": True, "schema_version": 3}
    for name, stage in zip(("met", "unmet"), sums.stages, strict=True):
        metadata = {"nbgrader": marked | {"grade_id": name, "points": 3}}
        cell = code_cell(name, f"assert {' and '.join(stage.examples)}")
        notebook["cells"].append(cell | {"metadata": metadata})
    task = {"nbgrader": marked | {"grade": False, "task": True, "grade_id": "talk", "points": 2}}
    talk = {"cell_type": "markdown", "id": "talk", "metadata": task, "source": "Explain it."}
    notebook["cells"].append(talk)
    save(sums_course / "source/sums/sums.ipynb", notebook)
    autograde_sums(nbgrader, sums_course)
    scores = auto_scores(sums_course, "sums", "s01")
    assert (scores["met"], scores["unmet"], scores["talk"]) == (3, 0, None)
    assert marks(sums_course, "s01", sums) == [1, 0]


def test_a_kit_that_has_gone_gives_no_marks(nbgrader, sums, sums_course):
    _ = sums.stages
    log = autograde_sums(nbgrader, sums_course, before=lambda: shutil.rmtree(sums.root))
    assert re.search("s01 is NOT GRADED: .* is not a kit", log)
    assert marks(sums_course, "s01", sums) == [None, None]


def test_autograde_keeps_adjusted_marks_until_the_work_changes(nbgrader, sums, sums_course):
    course = sums_course
    nbgrader(course, "generate_assignment sums")
    for student in ("s01", "s02", "s03"):
        save(
            course / f"submitted/{student}/sums/sums.ipynb", notebook_of(course, "release", "sums")
        )
    save(course.parent / "out/adjustments.csv", "student,extra,excused\ns01,2,\ns02,,yes\ns03,1,\n")
    nbgrader(course, "dojo --kit ../kit grade . --kata sums --out ../out --nbgrader . --jobs 1")
    save(course / "submitted/s03/sums/sums.ipynb", solved(course, "sums"))
    assert "s03 is NOT GRADED: you adjusted" in nbgrader(course, "autograde sums --force")
    nbgrader(course, "export")
    assert exported(course, "sums") == {"s01": "2.0", "s02": "", "s03": ""}
    assert "2 added by your instructor" in autograded(course, "s01", "sums")
