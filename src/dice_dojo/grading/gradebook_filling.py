"""Put the final marks into a copy of a gradebook."""

from dataclasses import dataclass, field
from html import escape

from dice_dojo.grading.gradebook import Gradebook, Line
from dice_dojo.grading.judging import digest
from dice_dojo.grading.marks import Mark, signed
from dice_dojo.grading.policy import Task
from dice_dojo.grading.sheet import number
from dice_dojo.text import figure

# For each student's row, what runs into this output folder have done: under "mark" the marks
# written, of which the last counts, under "comment" the comments, and under "export" a digest of
# the export that last showed a mark of ours.
Written = dict[str, list[str]]


@dataclass
class FillReport:
    """What became of each student's cell, for the instructor."""

    title: str
    filled: int = 0
    unmatched: list[str] = field(default_factory=list)
    no_submission: list[str] = field(default_factory=list)
    left_alone: list[str] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)
    replaced: list[str] = field(default_factory=list)
    capped: list[str] = field(default_factory=list)


class GradebookFiller:
    """Adds what it writes to `written`, so that a later run can tell its own marks."""

    def __init__(self, book: Gradebook, task: Task, written: Written, overwrite: bool) -> None:
        self.book, self.task, self.written, self.overwrite = book, task, written, overwrite
        self.filling = FillReport(book.title)
        self.export = digest([book.sheet.to_bytes()])[:16]

    def fill(self, marks: list[Mark], lines: dict[str, Line]) -> FillReport:
        for mark in marks:
            if line := lines.get(mark.submitter.id):
                self._fill(mark, line)
            else:
                self.filling.unmatched.append(mark.submitter.label)
        seen = {lines[mark.submitter.id].id for mark in marks if mark.submitter.id in lines}
        for line in self.book.lines:
            if line.id not in seen:
                self._pass_over(line)
        return self.filling

    def _pass_over(self, line: Line) -> None:
        who, old = f"{line.name} ({line.id})".strip(), line.row[self.book.column]
        self.filling.no_submission.append(who)
        if self._is_ours(line):
            self.filling.left_alone.append(f"{who}: no mark now, but an earlier run's {old} stays")

    def _is_ours(self, line: Line) -> bool:
        """Only our latest mark is. Someone may have typed an earlier one again, after an appeal.

        An export that showed our latest mark still does so when it is given a second time.
        """
        if self.export in self._record(line, "export"):
            return True
        latest = self._record(line, "mark")[-1:]
        return any(same_mark(line.row[self.book.column], mark) for mark in latest)

    def _fill(self, mark: Mark, line: Line) -> None:
        old, who = line.row[self.book.column], mark.submitter.label
        we_excused = old == self.book.excused and self._is_ours(line)
        if line.locked and not we_excused:
            self.filling.left_alone.append(f"{who}: excused or locked there")
            return
        new = self._cell(mark, line)
        if not new:
            still = f", and {old} stays" if old else ""
            if old or not mark.awaited:
                self.filling.left_alone.append(f"{who}: {mark.standing}{still}")
            self._comment(mark, line)
            return
        if old and not self._is_ours(line) and not same_mark(old, new):
            if not self.overwrite:
                self.filling.kept.append(f"{who}: {old}, not {new}{as_score(old, line, mark)}")
                return
            self.filling.replaced.append(f"{who}: {old} -> {new}")
        is_ours = self._is_ours(line)
        if is_ours or not same_mark(old, new):
            self._record(line, "mark")[:] = [new]
            self._record(line, "export")[:] = [self.export] if is_ours else []
        if not same_mark(old, new):
            line.row[self.book.column] = new
        self.filling.filled += 1
        self._comment(mark, line)

    def _cell(self, mark: Mark, line: Line) -> str:
        if mark.excused:
            return self.book.excused
        if mark.score is None:
            return ""
        scaled = mark.score / mark.max_score * line.points
        if mark.score > mark.max_score and not self.book.takes_bonus:
            self.filling.capped.append(f"{mark.submitter.label}: {mark.standing}")
            scaled = line.points
        cell = f"{scaled:.2f}"
        return cell.replace(".", ",") if self.book.decimal_comma else cell

    def _comment(self, mark: Mark, line: Line) -> None:
        """Add to what a person wrote. Only a summary from an earlier run is replaced."""
        column = self.book.comments
        if column is None or mark.is_pending or (mark.score is None and not mark.comment):
            return
        text = line.row[column]
        ours = self._record(line, "comment")
        for earlier in ours:
            text = text.replace(earlier, "")
        new = as_html(summary(mark, self.task))
        line.row[column] = text.replace(new, "") + new
        if new not in ours:
            ours.append(new)

    def _record(self, line: Line, kind: str) -> list[str]:
        return self.written.setdefault(f"{self.book.title}/{line.id}/{kind}", [])


def as_score(cell: str, line: Line, mark: Mark) -> str:
    """A gradebook's mark in the kata's points, as adjustments.csv takes them."""
    value = number(cell, small=True)
    if value is None:
        return ""
    return f" (a score of {figure(round(value / line.points * mark.max_score, 4))})"


def same_mark(one: str, other: str) -> bool:
    """A spreadsheet or the platform may spell 8.50 as 8,5."""
    first, second = number(one, small=True), number(other, small=True)
    if first is None or second is None:
        return one.casefold() == other.casefold()
    return abs(first - second) < 0.005


def summary(mark: Mark, task: Task) -> str:
    sentences = [f"{task.kata.manifest.title}: {mark.standing}."]
    lost = (stage for stage in mark.result.stages if mark.stage_scores[stage.id] < stage.max_score)
    if failed := [task.titles[stage.id] for stage in lost]:
        sentences.append(f"Not passed: {', '.join(failed)}.")
    sentences += [f"{step.label}." for step in mark.steps]
    sentences += [f"{item.text.rstrip('.')} ({signed(item.points)})." for item in mark.items]
    lines = [f"On {each.where}: {each.text}" for each in mark.line_comments if each.is_current]
    return " ".join(" ".join([*sentences, mark.comment, *lines]).split())


def as_html(text: str) -> str:
    """A paragraph in ASCII, which fits the gradebook whatever its encoding."""
    return f"<p>{escape(text, quote=False)}</p>".encode("ascii", "xmlcharrefreplace").decode()
