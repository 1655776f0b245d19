"""What earlier runs saw: each student's work, the rows typed about it, and the doubts listed.

From that a run tells which rows are out of date, which have vanished, and which doubts the
instructor had in view when they filled in `seen`.
"""

from dataclasses import asdict, dataclass, field, replace

from dice_dojo.grading.adjustments import Adjustment, Decision, RowRules
from dice_dojo.grading.doubts import Doubt
from dice_dojo.grading.judging import digest
from dice_dojo.grading.output_folder import OutputFolder
from dice_dojo.grading.uploads import NO_WORK, Submitter
from dice_dojo.text import figure

NEW_WORK = Doubt("changed", "The work has changed since you adjusted its mark.")
LEFT = Doubt(
    "other",
    "You adjusted this student's mark, and their work is no longer in the download. "
    "If its file was renamed, write the new id in their rows.",
)


@dataclass(frozen=True)
class Basis:
    """What a row was typed for: a digest of the work, and the most that its score could be."""

    work: str
    out_of: list[float]


@dataclass
class StudentHistory:
    name: str
    work: str
    handed_in: bool = False  # In any run so far.
    rows: dict[str, Basis] = field(default_factory=dict)  # By a digest of the row.
    decisions: list[str] = field(default_factory=list)  # What the rows say, in words.
    seen: list[str] = field(default_factory=list)  # The cells under `seen`.
    listed: list[str] | None = None  # The keys of the doubts, or None before the first run.
    accepted: list[str] = field(default_factory=list)


class History:
    """Everyone whom an output folder has known, so that their rows stay valid when they go."""

    def __init__(self, output: OutputFolder, rules: RowRules) -> None:
        self.output, self.rules = output, rules
        self.before: dict[str, StudentHistory] = {}
        self.now: dict[str, StudentHistory] = {}
        self.basis_of_all_rows: dict[str, Basis] = {}
        for who, stored in output.recall("decisions", "students").items():
            rows = {key: Basis(**basis) for key, basis in stored["rows"].items()}
            self.before[who] = StudentHistory(**stored | {"rows": rows})
        if not self.before:
            self._read_history_json()

    def _read_history_json(self) -> None:
        """Version 0.1 kept one basis for all of a student's rows, in another file."""
        for who, stored in self.output.recall("history", "students").items():
            handed_in = stored["adjusted_work"] != NO_WORK
            self.before[who] = StudentHistory(stored["name"], stored["work"], handed_in)
            self.basis_of_all_rows[who] = Basis(stored["adjusted_work"], stored["out_of"])

    def submitters(self) -> list[Submitter]:
        return [Submitter(who, each.name) for who, each in self.before.items()]

    def note(self, submitter: Submitter, work: str, adjustment: Adjustment) -> list[Doubt]:
        """Take in a student's present state, and say why their rows may be out of date."""
        before = self.before.get(submitter.id, StudentHistory(submitter.name, work))
        now = StudentHistory(submitter.name, work, before.handed_in or work != NO_WORK)
        self.now[submitter.id] = now
        doubts = []
        for row in adjustment.rows:
            now.decisions += row.in_words()
            basis = now.rows[key_of(row)] = self._basis(submitter.id, before, row)
            if now.handed_in and work == NO_WORK:
                doubts.append(LEFT)
            elif row.is_about_the_work and basis.work != work:
                doubts.append(NEW_WORK)
            for most in self.rules.out_of(row):
                if basis.out_of and most not in basis.out_of:
                    text = f"The points have changed to {figure(most)} since you typed a score."
                    doubts.append(Doubt("changed", text))
        return list(dict.fromkeys(doubts))

    def _basis(self, who: str, before: StudentHistory, row: Decision) -> Basis:
        """A new or edited row was typed after the last run, so it is about that run's work."""
        known = before.rows.get(key_of(row)) or self.basis_of_all_rows.get(who)
        return known or Basis(row.work_id or before.work, self.rules.out_of(row))

    def is_current(self, who: str, row: Decision, work: str) -> bool:
        """Whether the row was typed for this work."""
        return self._basis(who, self.before.get(who, StudentHistory("", work)), row).work == work

    def still_open(self, who: str, doubts: list[Doubt], seen: list[str]) -> list[Doubt]:
        """A new entry under `seen` accepts what the last run listed, and no later doubt."""
        now = self.now[who]
        before = self.before.get(who, StudentHistory(now.name, now.work))
        keys = {doubt: doubt_key(now.work, doubt) for doubt in doubts}
        accepted = set(before.accepted if seen else []) - set(before.seen)
        accepted |= set(seen)  # `dojo mark` writes the key of the one doubt that it accepts.
        if any(cell not in before.seen and not cell.startswith("doubt-") for cell in seen):
            accepted |= set(keys.values() if before.listed is None else before.listed)
        self.now[who] = replace(now, seen=seen, listed=[*keys.values()], accepted=sorted(accepted))
        return [each for each in doubts if not (each.can_be_accepted and keys[each] in accepted)]

    def vanished(self) -> dict[str, list[str]]:
        """For each student, what the last run read in their rows and this one did not."""
        lost = {}
        for who, before in self.before.items():
            if gone := [each for each in before.decisions if each not in self.now[who].decisions]:
                lost[who] = gone
        return lost

    def save(self) -> None:
        students = {who: asdict(each) for who, each in self.now.items()}
        self.output.remember("decisions", "students", students)


def key_of(row: Decision) -> str:
    """The same however a spreadsheet respells the row's numbers."""
    return digest([*row.in_words(), row.work_id])[:16]


def doubt_key(work: str, doubt: Doubt) -> str:
    return f"doubt-{digest([work, doubt.text])[:12]}"
