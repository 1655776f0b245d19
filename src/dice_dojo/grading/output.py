"""The output folder: grades.csv, results.json, the pages, and what moved since the last run."""

import contextlib
import csv
import io
import json
import re
from collections import Counter
from pathlib import Path

from dice_dojo import files
from dice_dojo.grading import report
from dice_dojo.grading.batch import Mark
from dice_dojo.grading.journal import digest
from dice_dojo.grading.pool import Task
from dice_dojo.text import figure, printable

RESERVED_ON_WINDOWS = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)


class Output:
    """Replaces freely what it wrote itself for this kata, and backs up anything else."""

    def __init__(self, folder: Path, kata: str) -> None:
        self.folder, self.kata = folder, kata
        self.ledger = folder / ".dojo" / "written.json"
        state = files.read_state(self.ledger, kata=str, files=dict)
        self.before: dict[str, str] = state["files"] if state.get("kata") == kata else {}
        self.written: dict[str, str] = {}
        self.backups: list[Path] = []

    def _is_ours(self, name: str) -> bool:
        path = self.folder / name
        return not path.exists() or self.before.get(name) == digest([path.read_bytes()])

    def write(self, name: str, content: str | bytes) -> None:
        path = self.folder / name
        if self._is_ours(name):
            files.write(path, content)
        elif backup := files.write_with_backup(path, content, self.folder / "backups"):
            self.backups.append(backup)
        self.written[name] = digest([content])

    def finish(self) -> None:
        """Remove the pages of students who have gone, and note what is ours. A gradebook that
        this run did not fill in may hold old marks, so it must not lie ready for upload."""
        for name in self.before.keys() - self.written.keys():
            if re.fullmatch(r"feedback/[^/\\]+", name) and self._is_ours(name):
                (self.folder / name).unlink(missing_ok=True)
        for path in self.folder.glob("upload-to-*.csv"):
            if path.name not in self.written:
                self.backups.append(files.back_up(path, self.folder / "backups"))
                path.unlink()
        files.write_state(self.ledger, {"kata": self.kata, "files": self.written})

    def moved(self, marks: list[Mark]) -> list[tuple[str, str, str]]:
        """Each student whose mark differs from that in results.json, with the old and new."""
        old = {}
        with contextlib.suppress(OSError, ValueError, LookupError, TypeError):
            records = json.loads((self.folder / "results.json").read_bytes())
            old = {r["student"]: standing(r) for r in records if r["kata"] == self.kata}
        new = {mark.sender.id: standing(mark.result.record()) for mark in marks}
        changes = [(who, old.get(who, "new"), new.get(who, "gone")) for who in new | old]
        return [change for change in changes if old and change[1] != change[2]]

    def write_marks(self, marks: list[Mark], task: Task) -> None:
        pages = page_names([mark.sender.id for mark in marks])
        for mark in marks:
            self.write(f"feedback/{pages[mark.sender.id]}", report.feedback_page(mark, task))
        self.write("report.html", report.class_page(marks, task, pages))
        self.write("grades.csv", grades_csv(marks, task))
        self.write("results.json", json.dumps([mark.record() for mark in marks], indent=1) + "\n")


def standing(record: dict[str, object]) -> str:
    score, most = record["score"], record["max_score"]
    if isinstance(score, int | float) and isinstance(most, int | float):
        return f"{figure(score)} of {figure(most)}"
    return str(record["status"])


def page_names(students: list[str]) -> dict[str, str]:
    """A file name for each student that is legal, and distinct, on every system."""
    safe = {who: re.sub(r"[^\w .,@'()+=-]|^[. ]", "_", who)[:60] for who in students}
    taken = Counter(name.casefold() for name in safe.values())
    for who, name in safe.items():
        if name != who or taken[name.casefold()] > 1 or RESERVED_ON_WINDOWS.fullmatch(name):
            safe[who] = f"{name.replace('.', '_')}-{digest([who])[:8]}"
    return {who: f"{name}.html" for who, name in safe.items()}


def as_text(cell: str) -> str:
    """A spreadsheet takes a cell that starts like a formula as text after an apostrophe."""
    cell = printable(" ".join(cell.splitlines()))
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def grades_csv(marks: list[Mark], task: Task) -> str:
    text = io.StringIO()
    table = csv.writer(text)
    stages = [stage.id for stage in task.stages]
    first = ["student", "kata", "status", "score", "max_score", "name", "late", "submitted"]
    table.writerow([*first, "review", *(f"stage_{name}" for name in stages)])
    for mark in marks:
        sender, result = mark.sender, mark.result
        late = {True: "yes", False: "no", None: ""}[sender.late]
        row = [
            sender.id,
            result.kata,
            result.status,
            figure(result.score),
            figure(result.max_score),
        ]
        row += [sender.name, late, sender.submitted, " ".join(result.review)]
        row += [figure(stage.score) for stage in result.stages] or [""] * len(stages)
        table.writerow(map(as_text, row))
    return text.getvalue()
