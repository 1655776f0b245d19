"""The list of platforms, and those of them that have no gradebook that we fill in."""

import re
from collections import Counter
from os.path import commonprefix
from typing import Any

from dice_dojo.errors import DojoError
from dice_dojo.grading.gradebook import Gradebook
from dice_dojo.grading.marks import Mark
from dice_dojo.grading.pages import feedback_page
from dice_dojo.grading.platform import Platform
from dice_dojo.grading.policy import Task
from dice_dojo.grading.sheet import sheets_in
from dice_dojo.grading.times import platform_time
from dice_dojo.grading.uploads import Items, Submitter, Upload, inside, is_file, renamed, small_text
from dice_dojo.kit.kata import Kata
from dice_dojo.platforms.canvas import Canvas
from dice_dojo.platforms.moodle import Moodle

BLACKBOARD_NAME = re.compile(
    r"(?P<label>.*_[^_]+)_attempt_(?P<day>\d{4}-\d\d-\d\d)-(?P<time>\d\d-\d\d-\d\d)"
    r"(?:_(?P<file>.+)|\.txt)",
    re.ASCII,
)
BLACKBOARD_DETAILS = re.compile(r"[^:\n]+: (?P<name>.+) \((?P<user>.+)\)")
WORDS = r"(?:(?! - ).)*"
BRIGHTSPACE_NAME = re.compile(
    rf"(?P<folder>(?P<id>\d+)-\d+ - (?P<name>.+?)) ?- (?P<time>{WORDS}20\d\d{WORDS})"
    r"(?: - (?P<file>.+))?"
)
# A file's name cannot hold a colon, so 9:26 PM has become 926 PM.
CLOCK = re.compile(r"(?<=\s)(\d\d?)\s?[:_.h]?\s?(\d\d)\s?(?:([AP])\.?\s?M\.?)?$", re.IGNORECASE)
GRADESCOPE_METADATA = "submission_metadata.yml"
TIMESTAMP = re.compile(r"(?P<time>\d{4}-\d\d-\d\d[ T][\d:.]+)(?P<zone>.*)")


class Blackboard(Platform):
    """`<assignment>_<user name>_attempt_<time>_<file>`, and a .txt file of details."""

    name = "blackboard"

    def named_it(self, name: str) -> bool:
        return bool(BLACKBOARD_NAME.fullmatch(name))

    def uploads(self, items: Items, kata: Kata, book: Gradebook | None) -> list[Upload]:
        found = {item: match for item in items if (match := BLACKBOARD_NAME.fullmatch(item))}
        users = user_names({match["label"] for match in found.values()})
        names = {}
        for item, match in found.items():
            label = match["label"]
            details = (
                None
                if match["file"]
                else BLACKBOARD_DETAILS.match(small_text(items[item][0]).strip())
            )
            if details and label.endswith(f"_{details['user']}"):
                users[label], names[label] = details["user"], details["name"]
        uploads = []
        for item, match in found.items():
            user, name = users[match["label"]], names.get(match["label"], "")
            submitted = f"{match['day']} {match['time'].replace('-', ':')}"
            submitter = Submitter(
                user, name, self.name, timed=True, submitted=submitted, logins=(user,)
            )
            uploads.append(Upload(item, submitter, renamed(items[item], match["file"] or "")))
        return uploads


def user_names(labels: set[str]) -> dict[str, str]:
    """An assignment and a user name may both hold "_". The assignment is what all labels share."""
    shared = commonprefix([label[: label.rfind("_") + 1] for label in labels])  # noqa: RUF071
    return {label: label[shared.rfind("_") + 1 :] for label in labels}


class Brightspace(Platform):
    """`<user id>-<assignment id> - <name> - <time>`, with the time in the site's style."""

    name = "brightspace"
    feedback_goes = "Brightspace: the assignment's submissions, Add Feedback Files."

    def named_it(self, name: str) -> bool:
        return bool(BRIGHTSPACE_NAME.fullmatch(name))

    def uploads(self, items: Items, kata: Kata, book: Gradebook | None) -> list[Upload]:
        uploads = []
        for item, entries in items.items():
            if match := BRIGHTSPACE_NAME.fullmatch(item):
                submitted = platform_time(CLOCK.sub(with_colon, match["time"]))
                submitter = Submitter(
                    match["id"], match["name"].strip(), self.name, timed=True, submitted=submitted
                )
                uploads.append(Upload(item, submitter, renamed(entries, match["file"] or "")))
        return uploads

    def feedback_file(
        self, mark: Mark, uploads: list[Upload], task: Task
    ) -> tuple[str, str] | None:
        match = BRIGHTSPACE_NAME.fullmatch(uploads[0].item) if uploads else None
        return (f"{match['folder']}/feedback.html", feedback_page(mark, task)) if match else None


def with_colon(clock: re.Match[str]) -> str:
    half = f" {clock[3]}M" if clock[3] else ""
    return f"{clock[1]}:{clock[2]}{half}"


class GitHubClassroom(Platform):
    """A clone for each student, and beside them the roster or the file of grades."""

    name = "classroom"

    def uploads(self, items: Items, kata: Kata, book: Gradebook | None) -> list[Upload]:
        identifiers = read_roster(items)
        if not identifiers:
            return []
        folders = [item for item, entries in items.items() if not is_file(entries)]
        prefix = assignment_prefix(folders, identifiers)
        uploads = []
        for folder in folders:
            # A GitHub login may be someone else's login in the gradebook, so it is never used.
            identifier = identifiers.get(folder.casefold().removeprefix(prefix), "")
            submitter = Submitter(folder, identifier, self.name, logins=(identifier,))
            uploads.append(Upload(folder, submitter, inside(items[folder])))
        return uploads


def read_roster(items: Items) -> dict[str, str]:
    """What the school calls each GitHub user."""
    identifiers = {}
    for item, entries in items.items():
        if not item.lower().endswith(".csv") or not is_file(entries):
            continue
        for sheet in sheets_in(item, small_text(entries[0]).encode()):
            if table := sheet.table("github username"):
                header, rows = table
                login = header.column("github username")
                columns = header.column("identifier"), header.column("roster identifier")
                for row in rows:
                    identifiers[row[login].casefold()] = row[columns[0]] or row[columns[1]]
    return {login: identifier for login, identifier in identifiers.items() if login}


def assignment_prefix(folders: list[str], identifiers: dict[str, str]) -> str:
    """Clones are called `<assignment>-<login>`, and both parts may hold hyphens."""
    prefixes: Counter[str] = Counter()
    for folder in map(str.casefold, folders):
        starts = [0, *(at + 1 for at, letter in enumerate(folder) if letter == "-")]
        prefixes.update(folder[:start] for start in starts if folder[start:] in identifiers)
    return prefixes.most_common(1)[0][0] if prefixes else ""


class Gradescope(Platform):
    """A folder for each submission, and a YAML file that says who made each."""

    name = "gradescope"

    def named_it(self, name: str) -> bool:
        return name.startswith("submission_") and name.removeprefix("submission_").isdigit()

    def uploads(self, items: Items, kata: Kata, book: Gradebook | None) -> list[Upload]:
        if GRADESCOPE_METADATA not in items:
            return []
        import yaml

        loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)  # Both read every value as text.
        try:
            submissions = yaml.load(items[GRADESCOPE_METADATA][0].read(), loader)
            return [
                Upload(folder, submitter, inside(items[folder]))
                for folder, details in submissions.items()
                if folder in items
                for submitter in self._submitters(folder, details)
            ]
        except (yaml.YAMLError, AttributeError, TypeError):
            raise DojoError(
                f"{GRADESCOPE_METADATA} is damaged, so it is not known whose each folder is. "
                "Export the submissions from Gradescope again."
            ) from None

    def _submitters(self, folder: str, details: dict[str, Any]) -> list[Submitter]:
        people = details.get(":submitters") or []
        day, _, rest = details.get(":created_at", "").partition(" ")
        clock, _, zone = rest.partition(" ")
        submitters = []
        for person in people:
            logins = tuple(filter(None, [person.get(":sid"), person.get(":email")]))
            name = person.get(":name", "")
            submitter = Submitter(
                logins[0] if logins else f"{name} {folder}",
                name,
                self.name,
                timed=True,
                submitted=f"{day} {clock[:8]}".strip(),
                zone=zone,
                logins=logins,
                group=folder if len(people) > 1 else "",
            )
            submitters.append(submitter)
        return submitters


class Nbgrader(Platform):
    """The submitted/ folder: `<student>/<assignment>/`, each with a timestamp.txt."""

    name = "nbgrader"

    def uploads(self, items: Items, kata: Kata, book: Gradebook | None) -> list[Upload]:
        uploads = []
        for student, entries in items.items():
            files = inside(entries)
            stamps = [entry for entry in files if entry.parts[1:] == ("timestamp.txt",)]
            if not stamps:
                continue
            if own := [stamp for stamp in stamps if stamp.parts[0] == kata.name]:
                stamps = own  # The student's other folders are other assignments.
                files = [entry for entry in files if entry.parts[0] == kata.name]
            found = TIMESTAMP.search(small_text(stamps[0])) if len(stamps) == 1 else None
            time, zone = (found["time"], found["zone"].strip() or "UTC") if found else ("", "")
            submitter = Submitter(
                student, "", self.name, timed=True, submitted=time, zone=zone, logins=(student,)
            )
            uploads.append(Upload(student, submitter, [e for e in files if e not in stamps]))
        return uploads


# An earlier platform has the first choice of a download's files.
PLATFORMS = (
    Gradescope(),
    GitHubClassroom(),
    Blackboard(),
    Moodle(),
    Brightspace(),
    Canvas(),
    Nbgrader(),
)
