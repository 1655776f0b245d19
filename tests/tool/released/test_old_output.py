"""Grading again into an output folder that the released version wrote."""

import csv
import json

import pytest

SAME = ["format", "kata", "student", "name", "late", "submitted", "file", "status", "score"]
SAME_IN_A_STAGE = ["id", "outcome", "score", "max_score", "mistake"]


def read_marks(folder):
    with (folder / "grades.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    return rows, json.loads((folder / "results.json").read_bytes())


def part(record, keys):
    return {key: record[key] for key in keys}


@pytest.mark.slow
def test_the_same_marks_come_in_the_same_columns_and_keys(dojo, unpack):
    folder = unpack("marks")
    marks = folder / "marks"
    old_rows, old_records = read_marks(marks)
    (folder / "class" / "s04.py").unlink()
    (marks / "feedback" / "s02.html").write_text("Well done", encoding="utf-8")

    done = dojo("grade", "class", "--kata", "yacht", "--out", "marks", "--jobs", 1, cwd=folder)

    assert done.returncode == 0, done.stderr
    rows, records = read_marks(marks)
    columns = list(old_rows[0])
    assert list(rows[0])[: len(columns)] == columns
    columns.remove("review")  # Its wording may change.
    stayed = [part(row, columns) for row in old_rows if row["student"] != "s04"]
    assert [part(row, columns) for row in rows] == stayed

    old_records = [record for record in old_records if record["student"] != "s04"]
    for old, new in zip(old_records, records, strict=True):
        assert new.keys() >= old.keys()
        assert part(new, SAME) == part(old, SAME)
        for old_stage, new_stage in zip(old["stages"], new["stages"], strict=True):
            assert new_stage.keys() >= old_stage.keys()
            assert part(new_stage, SAME_IN_A_STAGE) == part(old_stage, SAME_IN_A_STAGE)

    # The old list of files written still tells ours from the instructor's.
    assert "s04" in done.stdout
    assert not (marks / "feedback" / "s04.html").exists()
    backups = [path for path in (marks / "backups").rglob("*") if path.is_file()]
    assert [path.read_text(encoding="utf-8") for path in backups] == ["Well done"]


def test_adjustments_policy_and_an_open_doubt_from_a363f47_all_hold(dojo, unpack):
    folder = unpack("marks_a363f47")
    marks = folder / "marks"
    typed, uploaded = (marks / "adjustments.csv").read_bytes(), marks / "upload-to-canvas.csv"
    uploaded.replace(folder / "book.csv")
    (folder / "class/two_12_902_sums.py").write_text("digit_sum = None\n", encoding="utf-8")

    arguments = ["class", "--kata", "sums", "--out", "marks", "--gradebook", "book.csv"]
    done = dojo("--kit", "kit", "grade", *arguments, "--jobs", 1, cwd=folder)

    assert done.returncode == 0, done.stderr
    rows, _ = read_marks(marks)
    assert [row["score"] for row in rows] == ["3.5", "0", "2", ""]
    assert ["work has changed" in row["review"] for row in rows] == [False, True, True, False]
    assert (marks / "adjustments.csv").read_bytes() == typed
    cells = [line.split(",")[-1] for line in uploaded.read_text(encoding="utf-8").splitlines()]
    assert cells[2:] == ["8.75", "0.00", "5.00", "EX"]
