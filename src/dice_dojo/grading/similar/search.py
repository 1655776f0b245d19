"""Search a class for look-alikes, and say in a sentence what each one rests on."""

from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import sha256

from dice_dojo.feedback.results import Result
from dice_dojo.grading.similar.code import Code
from dice_dojo.grading.similar.fragments import Cutter
from dice_dojo.grading.similar.known_solutions import handed_in, known_solutions
from dice_dojo.grading.similar.pairs import Entry, Pair, find_pairs
from dice_dojo.grading.similar.tables import TableFinder
from dice_dojo.kit.kata import Kata
from dice_dojo.sandbox.program import Program

REFERENCE = "reference"


@dataclass(frozen=True)
class Work:
    """Students with the same `group` may share their code."""

    student: str
    name: str
    program: Program
    result: Result
    group: str = ""


@dataclass(frozen=True)
class Side:
    title: str
    program: Program

    @classmethod
    def of(cls, work: Work) -> "Side":
        return cls(f"{work.name} ({work.student})" if work.name else work.student, work.program)


@dataclass(frozen=True)
class LookAlike:
    """`other` is a student, or REFERENCE."""

    student: str
    other: str
    reason: str
    left: Side
    right: Side

    @property
    def anchor(self) -> str:
        """Its id in the page of look-alikes."""
        return sha256(ascii((self.student, self.other, self.reason)).encode()).hexdigest()[:12]


def look_alikes(works: Iterable[Work], kata: Kata) -> list[LookAlike]:
    """First those that are like the reference or a table, then the pairs, the closest first."""
    by_student = {work.student: work for work in works}
    cutter = Cutter(kata)
    solutions, tables = known_solutions(kata, cutter), TableFinder(kata, cutter.given_names)
    found, entries = [], []
    for work in by_student.values():
        code = Code(work.program)
        fragments = cutter.fragments(code)
        if solution := handed_in(fragments, solutions):
            reason = f"The code holds {solution.share_in(fragments):.0%} of {solution.title}."
            shown = Side(solution.title, solution.program)
            found.append(LookAlike(work.student, REFERENCE, reason, Side.of(work), shown))
            fragments -= solution.fragments  # What they added to it may be a classmate's.
        if reason := tables.reason(code, work.result):
            shown = Side("the reference solution", Program.of_reference(kata))
            found.append(LookAlike(work.student, REFERENCE, reason, Side.of(work), shown))
        entries.append(Entry(work.student, work.group, fragments, work.result))
    for pair in find_pairs(entries):
        left, right = Side.of(by_student[pair.student]), Side.of(by_student[pair.other])
        found.append(LookAlike(pair.student, pair.other, pair_reason(pair, kata), left, right))
    return found


def pair_reason(pair: Pair, kata: Kata) -> str:
    reason = f"They share {pair.share:.0%} of the code that sets them apart from the class"
    if pair.slips:
        titles = ", ".join(stage.title for stage in kata.stages if stage.id in pair.slips)
        reason += f", and give the same rare wrong answers in: {titles}"
    return reason + "."
