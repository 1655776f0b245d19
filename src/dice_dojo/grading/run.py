"""One run of `dojo grade`: read and check everything, judge, work out the marks, and write."""

import json
import os
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import asdict, dataclass, field
from pathlib import Path

from dice_dojo import files
from dice_dojo.core.limits import Limits
from dice_dojo.errors import DojoError
from dice_dojo.grading.adjustments import Adjustment
from dice_dojo.grading.download import Roster, open_roster
from dice_dojo.grading.gradebook import Gradebook
from dice_dojo.grading.history import History
from dice_dojo.grading.judged_class import JudgedClass
from dice_dojo.grading.judging import ResultCache, judge_class
from dice_dojo.grading.markers import open_files, read_all
from dice_dojo.grading.marks import Mark, Scheme
from dice_dojo.grading.output_folder import OutputFolder, check_place, locked
from dice_dojo.grading.people import People
from dice_dojo.grading.platform import Course, Platform
from dice_dojo.grading.policy import TESTS, Policy, PolicyFlags, Task
from dice_dojo.grading.publishing import Publisher, RunReport
from dice_dojo.grading.sheet import read_sheets
from dice_dojo.grading.tests_part import with_wrong_programs
from dice_dojo.grading.uploads import AnswerFinder, Student, work_digest
from dice_dojo.kit.kit import Kit
from dice_dojo.text import figure

# Given the number of students, it opens a function to call as each one is finished.
Progress = Callable[[int], AbstractContextManager[Callable[[], None]]]


@dataclass(frozen=True)
class Request:
    source: Path
    out: Path
    task: Task
    jobs: int = 1
    policy: PolicyFlags = field(default_factory=PolicyFlags)
    gradebook: Path | None = None
    column: str | None = None
    overwrite: bool = False
    course: Path | None = None  # The folder of the `Course`.


def grade(
    request: Request,
    platforms: Sequence[Platform],
    course: Course | None = None,
    progress: Progress = lambda _: nullcontext(lambda: None),
) -> RunReport:
    task = request.task
    check_place(request.out, request.source)
    book = read_gradebook(request, platforms)
    reader = AnswerFinder(task.kata, keep_cells=course is not None)
    busy = f"Another run is writing to {request.out}. Wait until it ends, and grade again."
    with (
        open_roster(request.source, request.out, reader, platforms, book) as roster,
        locked(request.out / ".dojo" / "run.lock", busy),
    ):
        output = OutputFolder(request.out, task.kata.name)
        scheme = scheme_for(request, output, course)
        run = Run(scheme, output, roster, reader, book)
        run.begin()
        with progress(len(roster.uploads)) as advance:
            run.judge(request.jobs, advance)
        outcome = RunReport(scheme, roster.ignored, run.notices(), marks=run.marks())
        if course:
            run.judged_class.shares = course.enter(outcome.marks)
            outcome.marks, outcome.entered = run.marks(), set(run.judged_class.shares)
            course.enter_final(outcome.marks)
        outcome.reused = sum(each.reused for each in run.judged_class.judged.values())
        outcome.vanished = run.vanished()
        publisher = Publisher(output, outcome, platforms)
        publisher.write_pages()
        if book:
            publisher.fill(book, run.people.lines, request.overwrite)
        publisher.return_feedback(roster, book)
        save_run(request, output, run.judged_class)
        run.history.save()
        output.finish()
    return outcome


def scheme_for(request: Request, output: OutputFolder, course: Course | None) -> Scheme:
    task = request.task
    policy = request.policy.applied_to(Policy(**output.recall("policy", "policy")), task)
    weights, parts, other_points = policy.weights(task), policy.parts(task), 0.0
    if policy.tests and course:
        raise DojoError(
            "An nbgrader course has no question for the student's tests, so their points cannot be "
            "entered there. Grade without --nbgrader, or leave the part out with --tests 0"
        )
    if policy.tests:
        task, parts = with_wrong_programs(task), {TESTS: policy.tests} | parts
    if course:
        for part, points in parts.items():
            if course.parts.get(part) != points:
                raise DojoError(
                    f"The course has no question {part} that is worth {figure(points)}. Add it to "
                    f"the course's notebook, or leave it out with --by-hand {part}=0"
                )
        weights, parts, other_points = course.points, course.parts, course.other_points
        for stage, points in weights.items():
            if policy.points.get(stage, points) != points:
                raise DojoError(
                    f"The course gives {stage} other points than --points does. Change them in "
                    f"the course's notebook, or give --points {stage}={figure(points)}"
                )
    max_score = round(sum(weights.values()) + sum(parts.values()) + other_points, 6)
    return Scheme(task, policy, weights, max_score, parts)


def read_gradebook(request: Request, platforms: Sequence[Platform]) -> Gradebook | None:
    if request.gradebook is None:
        return None
    for sheet in read_sheets(request.gradebook):
        for platform in platforms:
            if book := platform.gradebook(sheet, request.task.kata, request.column):
                return book
    raise DojoError(
        f"{request.gradebook} is neither a Canvas gradebook export nor a Moodle grading worksheet "
        "in English. Export it again. For Moodle in another language, name the grade's column "
        "with --column."
    )


class Run:
    """A class with its adjustments. Making one checks them, and writes nothing."""

    def __init__(
        self,
        scheme: Scheme,
        output: OutputFolder,
        roster: Roster,
        reader: AnswerFinder,
        book: Gradebook | None,
    ) -> None:
        self.scheme, self.output, self.roster, self.reader = scheme, output, roster, reader
        self.files = open_files(output.folder)
        for file in self.files:
            if output.last_kata != output.kata and file.has_decisions:
                raise DojoError(
                    f"{file.path} holds your adjustments for {output.last_kata}. "
                    f"Give --out another folder for {output.kata}."
                )
        self.history = History(output, scheme.row_rules)
        self.people = People(roster.submitters, book, self.history.submitters())
        everyone = self.people.everyone
        self.adjustments = read_all(self.files, list(everyone), scheme.row_rules)
        for file in reversed(self.files):
            self.people.take_names(file.names(list(self.people.current.values())))
        work = {who: work_digest(roster.uploads.get(who, [])) for who in everyone}
        self.judged_class = JudgedClass(scheme, everyone, work)
        for who, submitter in everyone.items():
            self.history.note(submitter, work[who], self.adjustments.get(who, Adjustment()))
        self.chosen = {
            who: self._as_adjusted(who, adjustment)
            for who, adjustment in self.adjustments.items()
            if who in roster.uploads and (adjustment.file or adjustment.mend)
        }

    def _as_adjusted(self, who: str, adjustment: Adjustment) -> Student:
        """A file that is not there is a typing error, unless new work has replaced it."""
        work, uploads = self.judged_class.work[who], self.roster.uploads[who]
        current = [row for row in adjustment.rows if self.history.is_current(who, row, work)]
        mend = adjustment.mend if any(row.mend for row in current) else ""
        student = self.reader.student(uploads, adjustment.file, mend)
        if student.answer.status != "missing" or not adjustment.file:
            return student
        if any(row.file for row in current):
            cause = f"file '{adjustment.file}' cannot be marked. {student.answer.reason}"
            for file in self.files:
                file.refuse_file(who, f"{cause} Correct the name, or clear it.")
        return self.reader.student(uploads)

    def begin(self) -> None:
        """Rows are added now, so that what is typed during a long run is never written over."""
        self.output.remember("policy", "policy", asdict(self.scheme.policy))
        for file in self.files:
            if file.has_decisions:
                self.output.back_up_each_version(file.path)
        self.files[0].add_rows(list(self.people.current.values()))

    def judge(self, jobs: int, advance: Callable[[], None]) -> None:
        task = self.scheme.task
        students = (
            self.chosen.get(who) or self.reader.student(uploads)
            for who, uploads in self.roster.uploads.items()
        )
        cache = ResultCache(self.output.folder / ".dojo" / "journal", task)
        self.judged_class.judged = judge_class(students, task, cache, jobs, advance)

    def marks(self) -> list[Mark]:
        return self.judged_class.marks(self.adjustments, self.history)

    def notices(self) -> list[str]:
        return [notice for file in self.files for notice in file.notices()]

    def vanished(self) -> list[str]:
        lost = self.history.vanished().items()
        return [f"{self.people.everyone[who].label}: {'; '.join(gone)}" for who, gone in lost]


def save_run(request: Request, output: OutputFolder, judged_class: JudgedClass) -> None:
    """What `dojo mark` needs: the judged class, and how to grade it again."""
    task, scheme, kit = request.task, judged_class.scheme, Kit(request.task.kata.root)
    paths = {
        "kit": None if kit.built_in else kit.root,
        "source": request.source,
        "gradebook": request.gradebook,
        "course": request.course,
    }
    run = {
        "paths": {name: path and seen_from(request.out, path) for name, path in paths.items()},
        "column": request.column,
        "stages": [stage.id for stage in task.stages],
        "limits": asdict(task.limits),
        "scheme": {name: getattr(scheme, name) for name in ("weights", "max_score", "parts")},
        "students": judged_class.stored(),
    }
    state = {"format": 1, "kata": output.kata, "run": run}
    files.write(request.out / ".dojo" / "class.json", json.dumps(state))  # Too large to indent.


def seen_from(folder: Path, path: Path) -> str:
    """A relative path still holds where a shared folder has another place on each computer."""
    folder, path = folder.resolve(), path.resolve()
    if folder.anchor != path.anchor:
        return str(path)
    return Path(os.path.relpath(path, folder)).as_posix()


def load_run(out: Path, kit: Kit | None) -> tuple[Request, JudgedClass]:
    """The last run into this folder. `kit` is for a kit that is somewhere else now."""
    state = files.read_state(out / ".dojo" / "class.json", kata=str, run=dict)
    if not state:
        raise DojoError(f"{out} holds no graded class. First run dojo grade with --out {out}")
    run = state["run"]
    paths = {name: path and (out / path).resolve() for name, path in run["paths"].items()}
    kata = (kit or (Kit(paths["kit"]) if paths["kit"] else Kit())).kata(state["kata"])
    stages = tuple(map(kata.stage, run["stages"]))
    task = Task(kata, stages, Limits(**run["limits"]), (paths["source"], out.resolve()))
    policy = Policy(**OutputFolder(out, kata.name).recall("policy", "policy"))
    try:
        judged = JudgedClass.from_stored(Scheme(task, policy, **run["scheme"]), run["students"])
    except (LookupError, TypeError):
        raise DojoError(f"Another version of Dice Dojo graded {out}. Grade it again.") from None
    request = Request(
        paths["source"],
        out,
        task,
        gradebook=paths["gradebook"],
        column=run["column"],
        course=paths["course"],
    )
    return request, judged
