"""Canvas's names: `<name>[_LATE]_<user id>_<file id>_<file>`, or `[LATE_]anon_<id>_...`.

A group's name may end in a number and a file's may start with one, so a name can have several
readings. The other files and the gradebook decide, and otherwise it is left in doubt.
"""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace

from dice_dojo.grading.download.uploads import Items, Sender, Upload, renamed
from dice_dojo.intake.tree import Entry
from dice_dojo.kit.kata import Kata
from dice_dojo.platforms.pasted import as_plain_text

REST = r"_(?:(?P<file_id>[1-9][0-9]*)_|(?=(?:text|link)\.html$))(?P<file>.+)"
ANONYMOUS = re.compile(rf"(?P<late>LATE_)?anon_(?P<user>[^\W_]+){REST}")
AFTER_THE_NAME = re.compile(rf"(?P<late>_LATE)?_(?P<user>[1-9][0-9]*){REST}")
# What Canvas adds to a name that the student has uploaded before.
REPEAT = re.compile(r"-(\d{1,3}|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})(?=\.\w+$)")


@dataclass(frozen=True)
class Reading:
    name: str
    late: bool
    user: str
    file_id: str  # A text entry has none.
    file: str

    @classmethod
    def of(cls, name: str, rest: re.Match[str]) -> "Reading":
        return cls(name, bool(rest["late"]), rest["user"], rest["file_id"] or "", rest["file"])


def readings(item: str) -> list[Reading]:
    if anonymous := ANONYMOUS.fullmatch(item):
        return [Reading.of("", anonymous)]
    found = []
    for underscore in re.finditer("_", item):
        name = item[: underscore.start()]
        if re.search(r"\s|_LATE", name) or ("_" in name and "." not in item):
            break
        if rest := AFTER_THE_NAME.fullmatch(item, underscore.start()):
            found.append(Reading.of(name, rest))
    late = [reading for reading in found if reading.late]  # Names are in lower case.
    return late or found


def uploads(items: Items, kata: Kata, names: dict[str, str]) -> list[Upload]:
    """`names` has the gradebook's name for each user id."""
    possible = {item: found for item in items if (found := readings(item))}
    sure = [found[0] for found in possible.values() if len(found) == 1]
    if not is_canvas(sure or [found[0] for found in possible.values()], len(possible), len(items)):
        return []
    evidence = Evidence(sure, names)
    by_student: dict[str, list[Upload]] = {}
    for item, found in possible.items():
        left = evidence.narrowed(found)
        files = renamed(items[item], left[0].file)
        if not left[0].file_id and left[0].file == "text.html":
            files = [as_plain_text(entry) for entry in files]
        sender = sender_of(item, left)
        by_student.setdefault(sender.id, []).append(Upload(item, sender, files))
    return [upload for own in by_student.values() for upload in with_first_names(own, kata)]


def is_canvas(found: list[Reading], fitting: int, items: int) -> bool:
    """The form also fits names such as s01_2026_12_yacht.py. Where it fits only a few, or would
    give two people one id, the names are not Canvas's."""
    people = {(reading.user, reading.name) for reading in found}
    return len(people) == len({user for user, _ in people}) and 2 * fitting >= items - 2


class Evidence:
    def __init__(self, sure: list[Reading], names: dict[str, str]) -> None:
        self.names = names
        self.owners = {reading.user: reading.name for reading in sure}
        self.file_id_lengths = {len(reading.file_id) for reading in sure}

    def narrowed(self, found: list[Reading]) -> list[Reading]:
        """The readings that fit best, by the strongest evidence first."""
        tests: list[Callable[[Reading], bool]] = [
            lambda reading: self.owners.get(reading.user) == reading.name,
            lambda reading: reading.user not in self.owners,
            lambda reading: squashed(self.names.get(reading.user, "")) == reading.name,
            lambda reading: len(reading.file_id) in self.file_id_lengths,
            lambda reading: reading.user in self.names,
        ]
        for test in tests:
            found = [reading for reading in found if test(reading)] or found
        return found


def squashed(name: str) -> str:
    """As Canvas puts a student's name into a file's."""
    return re.sub(r"\W", "", name).lower()


def sender_of(item: str, left: list[Reading]) -> Sender:
    first = left[0]
    if len(left) == 1:
        return Sender(first.user, first.name, "canvas", first.late)
    doubt = (
        f"{item} could be from user {' or '.join(reading.user for reading in left)}. Give "
        "--gradebook, and if that does not settle it, write this id under `group` in their row."
    )
    return Sender(f"{first.name}_{first.user}", "", "canvas", first.late, doubt=doubt)


def with_first_names(own: list[Upload], kata: Kata) -> list[Upload]:
    """Let the answer find shapes-1.py as shapes.py, unless that could be either of two files."""
    wanted = Counter(REPEAT.sub("", entry.name) for upload in own for entry in upload.files)

    def restored(entry: Entry) -> list[Entry]:
        name = REPEAT.sub("", entry.name)
        is_answer = name == kata.filename or entry.suffix in (".ipynb", ".zip")
        if name == entry.name or wanted[name] > 1 or is_answer or len(entry.parts) > 1:
            return [entry]
        if entry.suffix == ".py":
            return [entry.at(name)]
        return [entry, entry.at(name)]  # A data file may really be called points-1.json.

    return [replace(u, files=[new for e in u.files for new in restored(e)]) for u in own]
