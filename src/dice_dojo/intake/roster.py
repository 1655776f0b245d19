"""Sort the files of a download by student, and find each one's answer."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from os.path import commonprefix
from pathlib import Path

from dice_dojo.errors import DojoError, UnreadableError
from dice_dojo.intake import names, sizes
from dice_dojo.intake.answer import CODE, DAMAGED, OTHER_WORK, Answer, Search
from dice_dojo.intake.names import Sender
from dice_dojo.intake.tree import Entry, download, is_litter
from dice_dojo.kit.kata import Kata
from dice_dojo.kit.kit import Kit
from dice_dojo.text import decode

# Loose files of these kinds are the instructor's, unless they hold an answer.
NOT_A_STUDENT = re.compile(
    r"(readme|licen[cs]e|requirements|notes|conftest|__init__)(\.\w+)?|test_.*\.py"
    r"|.*\.(csv|tsv|xlsx?|md|html?|toml|ini|json|ya?ml|log|db)",
    re.IGNORECASE,
)
DETAILS = ".details"  # No student's file can have this name: it would be dropped as litter.
FEW_FILES = 5  # So many files in a lone folder may be one answer and its helpers.
NAME_LINE = re.compile(r"[^:\n]+: (.+) \((.+)\)")
Parsed = dict[str, tuple[Sender, str]]
Finder = Callable[[list[Entry]], Answer]
Attempts = dict[Sender, list[Entry]]


@dataclass(frozen=True)
class Student:
    sender: Sender
    answer: Answer


@dataclass(frozen=True)
class Roster:
    students: list[Student]
    ignored: list[str]


def read_roster(
    source: Path, kata: Kata, skip: Iterable[Path] = (), keep_cells: bool = False
) -> Roster:
    """`keep_cells` keeps each notebook's cells, which only an nbgrader course needs."""
    katas = Kit(kata.root).katas()

    def find(entries: list[Entry]) -> Answer:
        return Search(kata, katas, keep_cells).answer(entries)

    with download(source, skip) as entries:
        groups, ignored = by_student(unwrapped(entries, kata, find), find)
        students = [latest(attempts, kata, find) for attempts in groups.values()]
    if not students:
        raise DojoError(
            f"{source} holds no submissions. Give a folder or zip with a file or folder a student."
        )
    return Roster(sorted(students, key=lambda student: natural(student.sender.id)), ignored)


def natural(text: str) -> list[str | int]:
    return [int(part) if n % 2 else part for n, part in enumerate(re.split("([0-9]{1,18})", text))]


def inside(entries: list[Entry], folder: str) -> list[Entry]:
    return [e.at(*e.parts[1:]) for e in entries if e.parts[0] == folder and e.parts[1:]]


def unwrapped(entries: list[Entry], kata: Kata, find: Finder) -> list[Entry]:
    """Step into the folders that only wrap the class."""
    tops = {entry.parts[0] for entry in entries}
    if "submitted" in tops and tops & {"nbgrader_config.py", "source", "gradebook.db"}:
        return inside(entries, "submitted")
    tops = {top for top in tops if not NOT_A_STUDENT.fullmatch(top)}
    if len(tops) != 1 or names.parse(top := tops.pop()):
        return entries
    within = unwrapped(inside(entries, top), kata, find)
    children = {entry.parts[0] for entry in within if not NOT_A_STUDENT.fullmatch(entry.parts[0])}
    one_students_work = any(child.partition(".")[0] in (kata.name, "katas") for child in children)
    if top == "submitted" or any(map(names.parse, children)):
        return within
    if 1 < len(children) <= FEW_FILES and (program := find(within).program):
        one_students_work |= children <= program.texts.keys()
    return within if len(children) > 1 and not one_students_work else entries


def by_student(entries: list[Entry], find: Finder) -> tuple[dict[str, Attempts], list[str]]:
    parsed = platform_names({entry.parts[0] for entry in entries})
    parsed |= blackboard_names(parsed, entries)
    groups: dict[str, Attempts] = defaultdict(lambda: defaultdict(list))
    ignored = []
    for entry in entries:
        top, *rest = entry.parts
        if top in parsed:
            sender, filename = parsed[top]
            files = groups[sender.id][sender]
            if is_litter(filename):
                continue
            if filename or rest:
                files.append(entry.at(*filter(None, [filename, *rest])))
            elif sender.platform == "blackboard":
                files.append(entry.at(DETAILS))
        elif rest or entry.is_folder:
            groups[top][Sender(top)].extend([entry.at(*rest)] if rest else [])
        elif NOT_A_STUDENT.fullmatch(top) and not holds_answer(entry, find):
            ignored.append(top)
        else:
            stem = entry.stem
            stem = Path(stem).stem if Path(stem).suffix.lower() in {*CODE, ".tar"} else stem
            groups[stem][Sender(stem)].append(entry)
    return groups, ignored


def holds_answer(entry: Entry, find: Finder) -> bool:
    answer = find([entry])
    return answer.weight >= OTHER_WORK and answer.status == "graded"


def platform_names(tops: set[str]) -> Parsed:
    """Canvas's pattern also fits names such as s01_2026_12_yacht.py. Where it fits only a
    few, or would give two people one id, the names are not Canvas's."""
    parsed = {top: found for top in tops if (found := names.parse(top))}
    canvas = {(s.id, s.name) for s, _ in parsed.values() if s.platform == "canvas"}
    if len(canvas) > len({number for number, _ in canvas}) or 2 * len(parsed) < len(tops) - 2:
        return {top: found for top, found in parsed.items() if found[0].platform != "canvas"}
    return parsed


def blackboard_names(parsed: Parsed, entries: list[Entry]) -> Parsed:
    """Both an assignment and a user name may hold "_". A details file tells them apart, and
    failing that the start that all the names share."""
    ours = {top: found for top, found in parsed.items() if found[0].platform == "blackboard"}
    labels = {top: re.split(r"_attempt_\d{4}-", top)[0] for top in ours}
    distinct = set(labels.values())
    shared = commonprefix([label[: label.rfind("_") + 1] for label in distinct])  # noqa: RUF071
    users = {label: label[shared.rfind("_") + 1 :] for label in distinct}
    for entry in entries:
        if entry.name in ours and not ours[entry.name][1]:
            label, line = labels[entry.name], NAME_LINE.match(small_text(entry))
            if line and label.endswith(f"_{line[2]}"):
                users[label] = line[2]
    return {top: (replace(s, id=users[labels[top]]), file) for top, (s, file) in ours.items()}


def latest(attempts: Attempts, kata: Kata, find: Finder) -> Student:
    """The latest attempt that holds an answer. Attempts without a time count as one."""
    found = []
    for submitted in sorted({sender.submitted for sender in attempts}, reverse=True):
        senders = [sender for sender in attempts if sender.submitted == submitted]
        sender = max(senders, key=lambda sender: bool(sender.late))
        entries = [entry for each in senders for entry in attempts[each]]
        sender, entries = with_details(sender, entries, kata)
        found.append(Student(sender, find(entries)))
        if found[-1].answer.weight >= DAMAGED:
            break
    student = max(found, key=lambda student: student.answer.weight)
    if student is found[0] or not (program := student.answer.program):
        return student
    note = f"The latest attempt holds no answer, so that of {student.sender.submitted} was marked."
    program = replace(program, remarks=(*program.remarks, note), doubts=(*program.doubts, note))
    return replace(student, answer=replace(student.answer, program=program))


def with_details(sender: Sender, entries: list[Entry], kata: Kata) -> tuple[Sender, list[Entry]]:
    """Take in Blackboard's details file and nbgrader's timestamp, and leave the student's files."""
    stamps = [e for e in entries if e.parts[1:] == ("timestamp.txt",)]
    own = [stamp for stamp in stamps if stamp.parts[0] == kata.name]
    if own:  # The student's other folders are other assignments.
        entries = [entry for entry in entries if entry.parts[0] == kata.name]
    if len(own or stamps) == 1:
        stamp = re.match(r"\d{4}-\d\d-\d\d[ T][\d:.]+", small_text((own or stamps)[0]))
        sender = replace(sender, platform="nbgrader", submitted=stamp[0] if stamp else "")
    for entry in entries:
        if entry.name == DETAILS and (line := NAME_LINE.match(small_text(entry))):
            sender = replace(sender, name=line[1])
    return sender, [e for e in entries if e.name != DETAILS and e not in stamps]


def small_text(entry: Entry) -> str:
    try:
        return decode(entry.read(sizes.CODE)).strip()
    except UnreadableError:
        return ""
