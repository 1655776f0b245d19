"""One run of `dojo grade`: read and check everything, judge, work out the marks, and write."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from dice_dojo.errors import DojoError
from dice_dojo.feedback.results import Result
from dice_dojo.grading import adjustments_file
from dice_dojo.grading.adjustments import Adjustment, RowRules
from dice_dojo.grading.adjustments_file import AdjustmentsFile
from dice_dojo.grading.doubts import Doubt
from dice_dojo.grading.download import Roster, natural_key, open_roster
from dice_dojo.grading.gradebook import Gradebook
from dice_dojo.grading.history import History
from dice_dojo.grading.judging import Judged, ResultCache, judge_class
from dice_dojo.grading.marks import CourseShare, Mark, Scheme
from dice_dojo.grading.output_folder import OutputFolder, check_place, locked
from dice_dojo.grading.people import People, find_groups
from dice_dojo.grading.platform import Course, Platform
from dice_dojo.grading.policy import Policy, PolicyFlags, Task
from dice_dojo.grading.pool import Judgement
from dice_dojo.grading.publishing import Publisher, RunReport
from dice_dojo.grading.sheet import read_sheets
from dice_dojo.grading.uploads import AnswerFinder, Student, work_digest
from dice_dojo.intake.answer import Answer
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
            judged = run.judge(request.jobs, advance)
        marks = run.marks(judged, {})
        outcome = RunReport(scheme, roster.ignored, run.file.notices(), run.vanished())
        if course:
            shares = course.enter(marks)
            marks = run.marks(judged, shares)
            course.enter_final(marks)
            outcome.entered = set(shares)
        outcome.marks, outcome.reused = marks, sum(each.reused for each in judged.values())
        publisher = Publisher(output, outcome, platforms)
        publisher.write_pages()
        if book:
            publisher.fill(book, run.people.lines, request.overwrite)
        publisher.return_feedback(roster, book)
        run.finish()
    return outcome


def scheme_for(request: Request, output: OutputFolder, course: Course | None) -> Scheme:
    task = request.task
    policy = request.policy.applied_to(Policy(**output.recall("policy", "policy")), task)
    weights, other_points = policy.weights(task), 0.0
    if course:
        weights, other_points = course.points, course.other_points
        for stage, points in weights.items():
            if policy.points.get(stage, points) != points:
                raise DojoError(
                    f"The course gives {stage} other points than --points does. Change them in "
                    f"the course's notebook, or give --points {stage}={figure(points)}"
                )
    return Scheme(task, policy, weights, round(sum(weights.values()) + other_points, 6))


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
        self.file = AdjustmentsFile(output.folder / adjustments_file.NAME)
        if output.last_kata != output.kata and self.file.has_decisions:
            raise DojoError(
                f"{self.file.path} holds your adjustments for {output.last_kata}. "
                f"Give --out another folder for {output.kata}."
            )
        rules = RowRules(scheme.task, scheme.weights, scheme.max_score, scheme.policy.deadline)
        self.history = History(output, rules)
        self.people = People(roster.submitters, book, self.history.submitters())
        self.adjustments = self.file.read(list(self.people.everyone), rules)
        self.people.take_names(self.file.names(list(self.people.current.values())))
        self.work: dict[str, str] = {}
        self.outdated: dict[str, list[Doubt]] = {}
        for who, submitter in self.people.everyone.items():
            self.work[who] = work_digest(roster.uploads.get(who, []))
            self.outdated[who] = self.history.note(submitter, self.work[who], self._adjustment(who))
        self.chosen = self._chosen_files()

    def _adjustment(self, who: str) -> Adjustment:
        return self.adjustments.get(who, Adjustment())

    def _chosen_files(self) -> dict[str, Student]:
        """A file that is not there is a typing error, unless new work has replaced it."""
        chosen = {}
        for who, uploads in self.roster.uploads.items():
            if name := self._adjustment(who).file:
                student = self.reader.student(uploads, name)
                if student.answer.status != "missing":
                    chosen[who] = student
                elif not self.outdated[who]:
                    cause = f"file '{name}' cannot be marked. {student.answer.reason}"
                    raise self.file.refuse_file(who, f"{cause} Correct the name, or clear it.")
        return chosen

    def begin(self) -> None:
        """Rows are added now, so that what is typed during a long run is never written over."""
        self.output.remember("policy", "policy", asdict(self.scheme.policy))
        if self.file.has_decisions:
            self.output.back_up_each_version(self.file.path)
        self.file.add_rows(list(self.people.current.values()))

    def judge(self, jobs: int, advance: Callable[[], None]) -> dict[str, Judged]:
        """Everyone who handed in or has an adjustment."""
        task = self.scheme.task
        students = (
            self.chosen.get(who) or self.reader.student(uploads)
            for who, uploads in self.roster.uploads.items()
        )
        cache = ResultCache(self.output.folder / ".dojo" / "journal", task)
        judged = judge_class(students, task, cache, jobs, advance)
        nothing = Answer("missing", reason="Nothing was handed in.")
        no_result = Result.ungraded(task.kata.name, task.stages, nothing.status, nothing.reason)
        for who in self.adjustments.keys() - judged.keys():
            judged[who] = Judged(
                Student(self.people.everyone[who], nothing), Judgement.of(no_result)
            )
        return judged

    def marks(self, judged: dict[str, Judged], shares: dict[str, CourseShare]) -> list[Mark]:
        groups = find_groups(self.adjustments, judged, self.work)
        marks = []
        for who in sorted(judged, key=natural_key):
            submitter, leader = self.people.everyone[who], groups.leaders.get(who, who)
            submitter = replace(submitter, group=groups.names.get(who, submitter.group))
            adjustment = self._adjustment(who).following(self._adjustment(leader))
            mark = self.scheme.mark(
                submitter, judged[leader], adjustment, shares.get(who, CourseShare())
            )
            others = [groups.doubts.get(who, "")]
            if who not in groups.leaders and not adjustment.excused:
                others.append(submitter.doubt)
            doubts = [*self.outdated[who], *(Doubt("other", text) for text in others if text)]
            seen = [*adjustment.seen, *self._adjustment(leader).seen]
            doubts = self.history.still_open(who, [*doubts, *mark.doubts], seen)
            marks.append(replace(mark, doubts=tuple(doubts)))
        return marks

    def vanished(self) -> list[str]:
        lost = self.history.vanished().items()
        return [f"{self.people.everyone[who].label}: {'; '.join(gone)}" for who, gone in lost]

    def finish(self) -> None:
        self.history.save()
        self.output.finish()
