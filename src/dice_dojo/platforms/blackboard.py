"""Blackboard: `<assignment>_<user name>_attempt_<time>_<file>`, and a .txt file of details."""

import re
from os.path import commonprefix

from dice_dojo.grading.download.uploads import Items, Sender, Upload, renamed, small_text
from dice_dojo.grading.gradebook import Gradebook
from dice_dojo.grading.platform import Platform
from dice_dojo.kit.kata import Kata

NAME = re.compile(
    r"(?P<label>.*_[^_]+)_attempt_(?P<day>\d{4}-\d\d-\d\d)-(?P<time>\d\d-\d\d-\d\d)"
    r"(?:_(?P<file>.+)|\.txt)",
    re.ASCII,
)
DETAILS = re.compile(r"[^:\n]+: (?P<name>.+) \((?P<user>.+)\)")


class Blackboard(Platform):
    name = "blackboard"

    def made(self, name: str) -> bool:
        return bool(NAME.fullmatch(name))

    def uploads(self, items: Items, kata: Kata, book: Gradebook | None) -> list[Upload]:
        found = {item: match for item in items if (match := NAME.fullmatch(item))}
        users = user_names({match["label"] for match in found.values()})
        names = {}
        for item, match in found.items():
            label = match["label"]
            details = None if match["file"] else DETAILS.match(small_text(items[item][0]).strip())
            if details and label.endswith(f"_{details['user']}"):
                users[label], names[label] = details["user"], details["name"]
        uploads = []
        for item, match in found.items():
            user, name = users[match["label"]], names.get(match["label"], "")
            submitted = f"{match['day']} {match['time'].replace('-', ':')}"
            sender = Sender(user, name, self.name, submitted=submitted, logins=(user,))
            uploads.append(Upload(item, sender, renamed(items[item], match["file"] or "")))
        return uploads


def user_names(labels: set[str]) -> dict[str, str]:
    """An assignment and a user name may both hold "_". The assignment is what all labels share."""
    shared = commonprefix([label[: label.rfind("_") + 1] for label in labels])  # noqa: RUF071
    return {label: label[shared.rfind("_") + 1 :] for label in labels}
