"""What a marker can do to a student. Each action saves at once, and says what it did."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from dice_dojo.errors import DojoError
from dice_dojo.feedback.results import Result
from dice_dojo.grading.adjustments import Decision
from dice_dojo.grading.adjustments_file import DECISIONS
from dice_dojo.grading.download import open_roster
from dice_dojo.grading.history import key_of
from dice_dojo.grading.marking_page.session import Session
from dice_dojo.grading.mending import edit_between
from dice_dojo.grading.platform import Platform
from dice_dojo.grading.pool import judge_all
from dice_dojo.grading.run import Request, read_gradebook
from dice_dojo.grading.sheet import number
from dice_dojo.grading.uploads import AnswerFinder, work_digest
from dice_dojo.text import figure, plural

SAVED = "Saved."


class Form(dict[str, str]):
    """The fields that the page sent."""

    def __missing__(self, name: str) -> str:
        return ""


@dataclass(frozen=True)
class Actions:
    """`grade` runs `dojo grade` as the request says."""

    session: Session
    platforms: Sequence[Platform]
    grade: Callable[[Request], None]

    def score(self, who: str, form: Form) -> str:
        """For a stage or part, or without one for the whole mark. A blank score removes it."""
        self._set_score(self.session.sharing_work(who), form["stage"], form["score"].strip())
        return SAVED

    def _set_score(self, students: list[str], stage: str, score: str) -> None:
        items = {item.id for item in self.session.rubric.items.values() if item.stage == stage}

        def replaces(row: Decision) -> bool:
            return row.rubric_item in items or (row.stage == stage and row.score is not None)

        cells = {"stage": stage, "score": score} if score else None
        self.session.save(students, replaces, ["score", "rubric_item"], cells)

    def full_marks(self, who: str, form: Form) -> str:
        for part in self.session.marks[who].awaited:
            points = figure(self.session.scheme.parts[part])
            self._set_score(self.session.sharing_work(who), part, points)
        return SAVED

    def toggle_item(self, who: str, form: Form) -> str:
        item = self.session.rubric.items.get(form["item"])
        if item is None:
            raise DojoError("That rubric item is no longer in any file.")
        rows = self.session.own_rows(self.session.owner(who))
        has_it = any(row.rubric_item == item.id for row in rows)

        def replaces(row: Decision) -> bool:
            return row.rubric_item == item.id or (row.stage == item.stage and row.score is not None)

        cells = None if has_it else {"rubric_item": item.id}
        self.session.save(self.session.sharing_work(who), replaces, ["rubric_item", "score"], cells)
        return SAVED

    def save_item(self, who: str, form: Form) -> str:
        """Change an item for everyone who has it, or add one and give it to this student."""
        if not form["text"].strip():
            raise DojoError("A rubric item needs a text.")
        old = self.session.rubric.items.get(form["item"])
        name = old.id if old else f"item-{time.time_ns() // 10**6:x}"  # New items sort last.
        points = form["points"].strip() or "0"
        if number(points) is None:
            raise DojoError(f"'{points}' is not a number of points. Write one such as 0.5.")
        row = {
            "rubric_item": name,
            "item_version": str(old.version + 1 if old else 1),
            "stage": old.stage if old else form["stage"],
            "extra": points if points.startswith(("+", "-")) else f"-{points}",
            "comment": form["text"],
        }
        self.session.write([""], lambda row: row.rubric_item == name, DECISIONS, [row])
        return "Changed for everyone who has it." if old else self.toggle_item(who, Form(item=name))

    def comment(self, who: str, form: Form) -> str:
        cells = {"comment": form["text"]} if form["text"].strip() else None
        self.session.save([who], is_general_comment, ["comment"], cells)
        return SAVED

    def line_comment(self, who: str, form: Form) -> str:
        label, _, number = form["line"].rpartition(":")
        listing, work = self.session.marks[who].listing, self.session.work(who)
        code = listing.code_at(label, int(number)) if number.isdecimal() else None
        if code is None:
            raise DojoError("The code has no such line. Reload the page.")
        cells = {"line": form["line"], "line_text": code, "comment": form["text"]}
        self.session.save(
            self.session.sharing_work(who),
            lambda row: row.line == form["line"] and row.work_id == work,
            ["line", "line_text", "comment"],
            cells if form["text"].strip() else None,
        )
        return SAVED

    def to_all(self, who: str, form: Form) -> str:
        """For all who share a failure. A score that differs from this student's is kept."""
        session, stage, score = self.session, form["stage"], form["score"].strip()
        students = list(dict.fromkeys(map(session.owner, session.sharing_failure(who, stage))))
        kept: list[str] = []
        if score:
            usual = (None, session.marks[who].by_hand.get(stage))
            kept = [
                each for each in students if session.marks[each].by_hand.get(stage) not in usual
            ]
            students = [each for each in students if each not in kept]
            self._set_score(students, stage, score)
        if form["text"].strip():
            cells = {"stage": stage, "comment": form["text"]}
            session.save(
                students, lambda row: row.stage == stage and not row.line, ["comment"], cells
            )
        elif not score:
            raise DojoError("Fill in a score, a comment or both.")
        others = f" Left out, as they have another score: {len(kept)}." if kept else ""
        return f"Saved for {plural(len(students), 'student')}.{others}"

    def days_late(self, who: str, form: Form) -> str:
        cells = {"days_late": form["days"]} if form["days"].strip() else None
        self.session.save(self.session.sharing_work(who), lambda row: True, ["days_late"], cells)
        return SAVED

    def excuse(self, who: str, form: Form) -> str:
        self.session.save([who], lambda row: True, ["excused"], {"excused": "yes"})
        return SAVED

    def accept(self, who: str, form: Form) -> str:
        for student in dict.fromkeys([who, *self.session.sharing_work(who)]):
            self.session.save([student], lambda row: False, [], {"seen": form["doubt"]})
        return SAVED

    def remove(self, who: str, form: Form) -> str:
        """One of this marker's rows."""
        students = list(dict.fromkeys([who, *self.session.sharing_work(who)]))
        rows = [row for each in students for row in self.session.own_rows(each)]
        self.session.write(students, lambda row: key_of(row) == form["row"], DECISIONS, [])
        if any(key_of(row) == form["row"] and (row.file or row.mend) for row in rows):
            return self._saved_and_graded()
        return "Removed."

    def choose_file(self, who: str, form: Form) -> str:
        cells = {"file": form["file"]}
        self.session.save(self.session.sharing_work(who), lambda row: True, ["file"], cells)
        return self._saved_and_graded()

    def try_mend(self, who: str, form: Form) -> str:
        _, result = self._judge_mended(who, form)
        scheme = self.session.scheme
        score = result.score
        failed = ", ".join(scheme.titles[stage.id] for stage in result.stages if not stage.passed)
        earned = f"This copy would earn {figure(score)} of {figure(sum(scheme.weights.values()))}."
        return f"{earned} Not passed: {failed}." if failed else earned

    def accept_mend(self, who: str, form: Form) -> str:
        edit, _ = self._judge_mended(who, form)
        cells = {"mend": edit, "deduction": form["deduction"].strip().removeprefix("-")}
        self.session.save(self.session.sharing_work(who), lambda row: True, cells.keys(), cells)
        return self._saved_and_graded()

    def _judge_mended(self, who: str, form: Form) -> tuple[str, Result]:
        session, request = self.session, self._request()
        texts = session.marks[who].listing.texts()
        edit = edit_between(texts, {label: form[f"code:{label}"] for label in texts})
        if not edit:
            raise DojoError("Change the code first.")
        who, finder = session.owner(who), AnswerFinder(request.task.kata)
        book = read_gradebook(request, self.platforms)
        with open_roster(request.source, request.out, finder, self.platforms, book) as roster:
            uploads = roster.uploads.get(who, [])
            if work_digest(uploads) != session.work(who):
                raise DojoError("This student's work has changed in the download. Grade again.")
            chosen = session.adjustments[who].file if who in session.adjustments else ""
            student = finder.student(uploads, chosen, edit)
        [(_, judgement)] = judge_all(request.task, iter([(who, student.answer)]), jobs=1)
        if judgement.result.status != "graded":
            raise DojoError(f"This copy cannot be marked. {' '.join(judgement.result.remarks)}")
        return edit, judgement.result

    def grade_again(self, who: str, form: Form) -> str:
        self.grade(self._request())
        self.session.refresh()
        return "The marks and the feedback are written. The terminal says what to upload."

    def _saved_and_graded(self) -> str:
        """Another file or an edit needs the judge."""
        try:
            self.grade_again("", Form())
        except DojoError as error:
            return f"Saved, but it counts only after dojo grade has run again. {error}"
        return SAVED

    def _request(self) -> Request:
        if not self.session.request.source.exists():
            raise DojoError(f"This needs the download, {self.session.request.source}.")
        return self.session.request

    def toggle_names(self, who: str, form: Form) -> str:
        self.session.hides_names = not self.session.hides_names
        return ""


def is_general_comment(row: Decision) -> bool:
    return bool(row.comment) and not (row.stage or row.line)


Action = Callable[[Actions, str, Form], str]
ON_ANY_PAGE: list[Action] = [Actions.grade_again, Actions.toggle_names]
ON_A_STUDENT: list[Action] = [
    *(Actions.score, Actions.full_marks, Actions.toggle_item, Actions.save_item),
    *(Actions.comment, Actions.line_comment, Actions.to_all, Actions.remove),
    *(Actions.days_late, Actions.excuse, Actions.accept, Actions.choose_file),
    *(Actions.try_mend, Actions.accept_mend),
]
