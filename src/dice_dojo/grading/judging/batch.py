"""Judge a whole class, going on from what an earlier run finished."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass

from dice_dojo.grading.download.attempts import Student
from dice_dojo.grading.judging.journal import Journal
from dice_dojo.grading.judging.pool import Judgement, judge_all
from dice_dojo.grading.task import Task
from dice_dojo.intake.answer import Answer


@dataclass(frozen=True)
class Judged:
    student: Student
    judgement: Judgement
    reused: bool = False


def judge_class(
    students: Iterable[Student],
    task: Task,
    journal: Journal,
    jobs: int,
    advance: Callable[[], None],
) -> dict[str, Judged]:
    """`advance` is called once for each student finished."""
    judged: dict[str, Judged] = {}
    waiting: dict[str, Student] = {}

    def new_answers() -> Iterator[tuple[str, Answer]]:
        for student in students:
            who = student.sender.id
            if known := journal.recall(who, student.answer):
                judged[who] = Judged(student.light(), known, reused=known.result.status == "graded")
                advance()
            else:
                waiting[who] = student
                yield who, student.answer

    with closing(judge_all(task, new_answers(), jobs)) as judgements:
        for who, judgement in judgements:
            student = waiting.pop(who)
            journal.keep(who, student.answer, judgement)
            judged[who] = Judged(student.light(), judgement)
            advance()
    return judged
