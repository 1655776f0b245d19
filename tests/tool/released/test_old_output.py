"""Grading again into an output folder that the released version wrote."""

import csv
import json

SAME = ["format", "kata", "student", "name", "late", "submitted", "file", "status", "score"]
SAME_IN_A_STAGE = ["id", "outcome", "score", "max_score", "mistake"]


def read_marks(folder):
    with (folder / "grades.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    return rows, json.loads((folder / "results.json").read_bytes())


def part(record, keys):
    return {key: record[key] for key in keys}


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
