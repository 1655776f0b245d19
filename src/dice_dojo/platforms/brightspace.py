"""Brightspace: `<user id>-<assignment id> - <name> - <time>`, with the time in the site's style."""

import re

from dice_dojo.grading.download.uploads import Items, Sender, Upload, renamed
from dice_dojo.grading.gradebook import Gradebook
from dice_dojo.grading.mark import Mark
from dice_dojo.grading.output.report import feedback_page
from dice_dojo.grading.platform import Platform
from dice_dojo.grading.task import Task
from dice_dojo.grading.times import stamp
from dice_dojo.kit.kata import Kata

WORDS = r"(?:(?! - ).)*"
NAME = re.compile(
    rf"(?P<folder>(?P<id>\d+)-\d+ - (?P<name>.+?)) ?- (?P<time>{WORDS}20\d\d{WORDS})"
    r"(?: - (?P<file>.+))?"
)
# A file's name cannot hold a colon, so 9:26 PM has become 926 PM.
CLOCK = re.compile(r"(?<=\s)(\d\d?)\s?[:_.h]?\s?(\d\d)\s?(?:([AP])\.?\s?M\.?)?$", re.IGNORECASE)


class Brightspace(Platform):
    name = "brightspace"
    feedback_goes = "Brightspace: the assignment's submissions, Add Feedback Files."

    def made(self, name: str) -> bool:
        return bool(NAME.fullmatch(name))

    def uploads(self, items: Items, kata: Kata, book: Gradebook | None) -> list[Upload]:
        uploads = []
        for item, entries in items.items():
            if match := NAME.fullmatch(item):
                submitted = stamp(CLOCK.sub(with_colon, match["time"]))
                sender = Sender(match["id"], match["name"].strip(), self.name, submitted=submitted)
                uploads.append(Upload(item, sender, renamed(entries, match["file"] or "")))
        return uploads

    def feedback_file(
        self, mark: Mark, uploads: list[Upload], task: Task
    ) -> tuple[str, str] | None:
        match = NAME.fullmatch(uploads[0].item) if uploads else None
        return (f"{match['folder']}/feedback.html", feedback_page(mark, task)) if match else None


def with_colon(clock: re.Match[str]) -> str:
    half = f" {clock[3]}M" if clock[3] else ""
    return f"{clock[1]}:{clock[2]}{half}"
