"""The names that learning platforms give to the files of a bulk download."""

import re
from dataclasses import dataclass
from datetime import datetime

MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
PATTERNS = {
    "blackboard": r".*_(?P<id>[^_]+)_attempt_(?P<stamp>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)",
    "moodle": r"(?P<name>.*?)_(?P<id>\d+)_assignsubmission_(?:file|onlinetext)_?(?P<file>.*)",
    "brightspace": (
        r"(?P<id>\d+)-\d+ - (?P<name>.+?) ?- (?P<month>[A-Za-z]{3})[a-z.]* (?P<day>\d\d?), "
        r"(?P<year>\d{4}) (?P<hour>\d\d?)[:_]?(?P<minute>\d\d)\s?(?P<half>[AP])M"
        r"(?: - (?P<file>.+))?"
    ),
    "canvas": (
        r"(?:(?P<early>LATE_)?anon|(?P<name>[^_\s]*)(?P<late>_LATE)?)"
        r"_(?P<id>(?(name)\d+|[^\W_]+))_(?:\d+_|(?=(?:text|link)\.html$))(?P<file>.+)"
    ),
}


@dataclass(frozen=True)
class Sender:
    """Who handed something in. `platform` is empty when the id is just a folder or file name."""

    id: str
    name: str = ""
    platform: str = ""
    late: bool | None = None
    submitted: str = ""  # As YYYY-MM-DD HH:MM:SS, so that later sorts last.


def parse(name: str) -> tuple[Sender, str] | None:
    """The sender and the file's own name (empty for a folder), if a platform made this name."""
    for platform, pattern in PATTERNS.items():
        if match := re.fullmatch(pattern, name, re.ASCII if platform == "blackboard" else 0):
            found = {key: value for key, value in match.groupdict().items() if value}
            try:
                submitted = when(found)
            except ValueError:
                continue
            late = bool(found.keys() & {"late", "early"}) if platform == "canvas" else None
            sender = Sender(found["id"], found.get("name", "").strip(), platform, late, submitted)
            return sender, found.get("file", "")
    return None


def when(found: dict[str, str]) -> str:
    if "stamp" in found:
        return str(datetime.strptime(found["stamp"], "%Y-%m-%d-%H-%M-%S"))
    if "month" in found:
        year, day, hour, minute = (int(found[key]) for key in ("year", "day", "hour", "minute"))
        month = MONTHS.index(found["month"].lower()) + 1
        return str(datetime(year, month, day, hour % 12 + 12 * (found["half"] == "P"), minute))
    return ""
