"""Whose submission counts for the groups that adjustments.csv names."""

from dataclasses import dataclass, field

from dice_dojo.grading.judging.batch import Judged
from dice_dojo.grading.marks.adjustments import Adjustment
from dice_dojo.grading.marks.adjustments_file import loosely
from dice_dojo.text import some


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
            first = min(authors, key=lambda who: judged[who].student.sender.submitted)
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
            name = spellings.setdefault(loosely(adjustment.group), adjustment.group)
            members.setdefault(name, []).append(who)
    for who in sorted(handed_in):
        if loosely(who) in spellings and not adjustments.get(who, Adjustment()).group:
            members[spellings[loosely(who)]].append(who)
    return members
