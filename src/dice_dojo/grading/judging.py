"""Judge a whole class. Each result is cached, so that a later run redoes only what changed."""

import contextlib
import json
import site
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from hashlib import sha256
from pathlib import Path

from dice_dojo import files
from dice_dojo.errors import DojoError
from dice_dojo.feedback.results import Result
from dice_dojo.grading.listing import Listing
from dice_dojo.grading.policy import Task
from dice_dojo.grading.pool import Judgement, judge_all
from dice_dojo.grading.uploads import Student
from dice_dojo.intake.answer import Answer
from dice_dojo.kit.kit import PACKAGE
from dice_dojo.sandbox.launchers import confines

REFERENCE = "/reference"  # No student has this id.


def digest(parts: Iterable[str | bytes]) -> str:
    return sha256(b"".join(sha256(files.as_bytes(part)).digest() for part in parts)).hexdigest()


def fingerprint(task: Task) -> str:
    """All that a mark depends on, apart from the submission."""
    tool = [path for path in sorted(PACKAGE.rglob("*.py")) if "_kit" not in path.parts]
    shared = sorted(task.kata.suites.parent.glob("*.py"))
    folders = [*site.getsitepackages(), site.getusersitepackages()]
    packages = sorted(path.name for folder in folders for path in Path(folder).glob("*.dist-info"))
    settings = [task.kata.name, task.stages, task.limits, sys.version, packages, confines()]
    settings.append(task.wrong_programs)
    return digest([repr(settings), *(p.read_bytes() for p in [*tool, *shared, *task.kata.files()])])


class ResultCache:
    """A file a student, each replaced in one step. It is only a cache: a bad one is redone."""

    def __init__(self, folder: Path, task: Task) -> None:
        self.folder, self.fingerprint = folder, fingerprint(task)

    def _path(self, student: str) -> Path:
        return self.folder / f"{digest([student])[:24]}.json"

    def _key(self, answer: Answer) -> str:
        return digest([self.fingerprint, answer.digest])

    def recall(self, student: str, answer: Answer) -> Judgement | None:
        with contextlib.suppress(OSError, ValueError, LookupError, TypeError):
            entry = json.loads(self._path(student).read_bytes())
            if entry["key"] == self._key(answer):
                return Judgement.from_json(entry)
        return None

    def keep(self, student: str, answer: Answer, judgement: Judgement) -> None:
        """A program that could not be judged is not kept: the trouble may pass."""
        if judgement.result.status == "unreadable" and answer.program is not None:
            return
        entry = {"key": self._key(answer), **judgement.to_json()}
        files.write(self._path(student), json.dumps(entry))


@dataclass(frozen=True)
class Judged:
    student: Student
    judgement: Judgement
    reused: bool = False

    @classmethod
    def of(cls, student: Student, judgement: Judgement, cached: bool = False) -> "Judged":
        if student.unreadable:
            judgement = replace(judgement, listing=Listing.of(student.unreadable))
        return cls(student.light(), judgement, cached and judgement.result.status == "graded")


def judge_class(
    students: Iterable[Student],
    task: Task,
    cache: ResultCache,
    jobs: int,
    advance: Callable[[], None],
) -> dict[str, Judged]:
    """The reference solution goes first. `advance` is called for each student finished."""
    judged: dict[str, Judged] = {}
    waiting: dict[str, Student] = {}

    reference = Answer("graded", task.kata.filename, task.kata.reference_program)

    def new_answers() -> Iterator[tuple[str, Answer]]:
        if not cache.recall(REFERENCE, reference):
            yield REFERENCE, reference
        for student in students:
            who = student.submitter.id
            if known := cache.recall(who, student.answer):
                judged[who] = Judged.of(student, known, cached=True)
                advance()
            else:
                waiting[who] = student
                yield who, student.answer

    with closing(judge_all(task, new_answers(), jobs)) as judgements:
        for who, judgement in judgements:
            if who == REFERENCE:
                require_full_marks(judgement.result, task)
                cache.keep(who, reference, judgement)
                continue
            student = waiting.pop(who)
            cache.keep(who, student.answer, judgement)
            judged[who] = Judged.of(student, judgement)
            advance()
    return judged


def require_full_marks(result: Result, task: Task) -> None:
    """Where the reference solution loses a point, a student's right answer may lose it too."""
    if result.passed:
        return
    if stage := result.first_unmet:
        cause = f"fails the stage {stage.id}:\n\n{stage.message}"
    else:
        cause = f"cannot be marked:\n\n{' '.join(result.remarks)}"
    raise DojoError(
        f"No marks were written, because the reference solution of {task.kata.name} {cause}\n\n"
        "A student's right answer could fail in the same way. If a limit stopped it, raise that "
        f"limit. Otherwise find the fault in the kata with: dojo verify {task.kata.name}"
    )
