"""Everyone whom a run concerns, and the groups in which they share a submission."""

from dataclasses import dataclass, field, replace

from dice_dojo.grading.adjustments import Adjustment
from dice_dojo.grading.adjustments_file import normalized_id
from dice_dojo.grading.gradebook import Gradebook, Line
from dice_dojo.grading.judging import Judged
from dice_dojo.grading.uploads import Submitter
from dice_dojo.text import some


class People:
    """`current` are in the download or the gradebook. `lines` has their gradebook rows."""

    def __init__(
        self, submitters: list[Submitter], book: Gradebook | None, earlier: list[Submitter]
    ) -> None:
        self.current = {submitter.id: submitter for submitter in submitters}
        self.lines: dict[str, Line] = {}
        if book:
            self._add_gradebook(book)
        self.everyone = {submitter.id: submitter for submitter in earlier} | self.current

    def _add_gradebook(self, book: Gradebook) -> None:
        self.lines = book.match(list(self.current.values()))
        taken = {line.id for line in self.lines.values()}
        for line in book.lines:
            if line.id not in taken and line.id not in self.current:
                self.current[line.id] = Submitter(line.id, platform=book.platform)
                self.lines[line.id] = line
        for who, line in self.lines.items():
            self.current[who] = replace(self.current[who], name=line.name or self.current[who].name)

    def take_names(self, typed: dict[str, str]) -> None:
        """A name in adjustments.csv serves for those whom the gradebook does not name."""
        for who, name in typed.items():
            if who not in self.lines or not self.lines[who].name:
                self.everyone[who] = replace(self.everyone[who], name=name)


@dataclass
class Groups:
    """By student: their group's name, whose submission counts, or why that is not known."""

    names: dict[str, str] = field(default_factory=dict)
    leaders: dict[str, str] = field(default_factory=dict)
    doubts: dict[str, str] = field(default_factory=dict)


def find_groups(
    adjustments: dict[str, Adjustment], judged: dict[str, Judged], work: dict[str, str]
) -> Groups:
    """`work` has a digest of each student's files."""
    handed_in = {who for who, each in judged.items() if each.judgement.result.status != "missing"}
    groups = Groups()
    for name, members in members_by_group(adjustments, handed_in).items():
        groups.names |= dict.fromkeys(members, name)
        authors = [who for who in members if who in handed_in]
        chosen = [who for who in authors if who in adjustments and adjustments[who].file]
        authors = chosen or authors
        if len({work[who] for who in authors}) == 1:
            first = min(authors, key=lambda who: judged[who].student.submitter.submitted)
            groups.leaders |= dict.fromkeys(members, first)
        elif not authors:
            doubt = f"Nobody in group {name} handed in. Check how each row spells the group."
            groups.doubts |= dict.fromkeys(members, doubt)
        else:
            doubt = (
                f"In group {name}, {some(authors)} handed in different work, so no mark is "
                "shared. Fill in `file` for the one that counts."
            )
            groups.doubts |= dict.fromkeys(members, doubt)
    return groups


def members_by_group(
    adjustments: dict[str, Adjustment], handed_in: set[str]
) -> dict[str, list[str]]:
    """A group that is named for a student who handed in includes that student."""
    members: dict[str, list[str]] = {}
    spellings: dict[str, str] = {}
    for who, adjustment in adjustments.items():
        if adjustment.group:
            name = spellings.setdefault(normalized_id(adjustment.group), adjustment.group)
            members.setdefault(name, []).append(who)
    for who in sorted(handed_in):
        if normalized_id(who) in spellings and not adjustments.get(who, Adjustment()).group:
            members[spellings[normalized_id(who)]].append(who)
    return members
