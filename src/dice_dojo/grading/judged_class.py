"""A class as the judge left it. With the adjustments, that is all that the final marks need.

A run saves it in the output folder, so that `dojo mark` works there without the download.
"""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import Any

from dice_dojo.feedback.results import Result
from dice_dojo.grading.adjustments import Adjustment
from dice_dojo.grading.doubts import Doubt
from dice_dojo.grading.download import natural_key
from dice_dojo.grading.history import History
from dice_dojo.grading.judging import Judged
from dice_dojo.grading.listing import LineComment
from dice_dojo.grading.marks import CourseShare, Mark, Scheme
from dice_dojo.grading.people import Groups, find_groups
from dice_dojo.grading.pool import Judgement
from dice_dojo.grading.uploads import Student, Submitter
from dice_dojo.intake.answer import Answer

NOTHING = Answer("missing", reason="Nothing was handed in.")


@dataclass
class JudgedClass:
    """Each dictionary is by student. `work` has a digest of their files."""

    scheme: Scheme
    everyone: dict[str, Submitter]
    work: dict[str, str]
    judged: dict[str, Judged] = field(default_factory=dict)
    shares: dict[str, CourseShare] = field(default_factory=dict)

    def groups(self, adjustments: dict[str, Adjustment]) -> Groups:
        """Whoever has an adjustment joins the class, even if they handed in nothing."""
        task = self.scheme.task
        for who in adjustments.keys() - self.judged.keys():
            result = Result.ungraded(task.kata.name, task.stages, NOTHING.status, NOTHING.reason)
            self.judged[who] = Judged(Student(self.everyone[who], NOTHING), Judgement(result))
        return find_groups(adjustments, self.judged, self.work)

    def marks(
        self,
        adjustments: dict[str, Adjustment],
        history: History,
        only: Collection[str] | None = None,
    ) -> list[Mark]:
        groups = self.groups(adjustments)
        students = sorted(self.judged if only is None else only, key=natural_key)
        return [self._mark(who, groups, adjustments, history) for who in students]

    def _mark(
        self, who: str, groups: Groups, adjustments: dict[str, Adjustment], history: History
    ) -> Mark:
        leader = groups.leaders.get(who, who)
        own, leaders = (adjustments.get(each, Adjustment()) for each in (who, leader))
        adjustment = own if who == leader else own.following(leaders)
        submitter = self.everyone[who]
        if who in groups.names:
            submitter = replace(submitter, group=groups.names[who])
        share = self.shares.get(who, CourseShare())
        mark = self.scheme.mark(submitter, self.judged[leader], adjustment, share)

        others = [groups.doubts.get(who, "")]
        if who not in groups.leaders and not adjustment.excused:
            others.append(submitter.doubt)
        doubts = history.note(submitter, self.work[who], own)
        doubts += [Doubt("other", text) for text in others if text]
        doubts = history.still_open(who, [*doubts, *mark.doubts], own.seen + leaders.seen)

        comments = []
        for author, rows in {leader: leaders.rows, who: own.rows}.items():
            for row in (row for row in rows if row.line and row.comment):
                is_current = history.is_current(author, row, self.work[leader])
                comments.append(LineComment(*row.place, row.comment, row.line_text, is_current))
        return replace(
            mark,
            doubts=tuple(doubts),
            line_comments=mark.listing.placed(comments),
            group_comment=leaders.shared_comment(Adjustment()),
        )

    def stored(self) -> dict[str, Any]:
        """The students, as JSON."""
        students: dict[str, Any] = {}
        for who, submitter in self.everyone.items():
            students[who] = {"submitter": vars(submitter), "work": self.work[who]}
            if who in self.shares:
                students[who]["share"] = vars(self.shares[who])
            if judged := self.judged.get(who):
                student = vars(judged.student) | {"submitter": vars(judged.student.submitter)}
                del student["answer"], student["unreadable"]
                students[who] |= {"student": student, "judgement": judged.judgement.to_json()}
        return students

    @classmethod
    def from_stored(cls, scheme: Scheme, students: dict[str, Any]) -> "JudgedClass":
        loaded = cls(scheme, {}, {})
        for who, stored in students.items():
            loaded.everyone[who] = Submitter(**stored["submitter"])
            loaded.work[who] = stored["work"]
            if "share" in stored:
                loaded.shares[who] = CourseShare(**stored["share"])
            if "student" in stored:
                judgement = Judgement.from_json(stored["judgement"])
                rebuilt = {
                    "submitter": Submitter(**stored["student"]["submitter"]),
                    "answer": Answer(judgement.result.status, judgement.result.file),
                }
                loaded.judged[who] = Judged(Student(**stored["student"] | rebuilt), judgement)
        return loaded
