"""Gradescope's export: a folder a submission, and a YAML file that says who made each."""

from typing import Any

from dice_dojo.errors import DojoError
from dice_dojo.grading.download.uploads import Items, Sender, Upload, inside
from dice_dojo.grading.gradebook import Gradebook
from dice_dojo.grading.platform import Platform
from dice_dojo.kit.kata import Kata

METADATA = "submission_metadata.yml"


class Gradescope(Platform):
    name = "gradescope"

    def made(self, name: str) -> bool:
        return name.startswith("submission_") and name.removeprefix("submission_").isdigit()

    def uploads(self, items: Items, kata: Kata, book: Gradebook | None) -> list[Upload]:
        if METADATA not in items:
            return []
        import yaml

        loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)  # Both read every value as text.
        try:
            submissions = yaml.load(items[METADATA][0].read(), loader)
            return [
                Upload(folder, sender, inside(items[folder]))
                for folder, details in submissions.items()
                if folder in items
                for sender in self._senders(folder, details)
            ]
        except (yaml.YAMLError, AttributeError, TypeError):
            raise DojoError(
                f"{METADATA} is damaged, so it is not known whose each folder is. "
                "Export the submissions from Gradescope again."
            ) from None

    def _senders(self, folder: str, details: dict[str, Any]) -> list[Sender]:
        people = details.get(":submitters") or []
        day, _, rest = details.get(":created_at", "").partition(" ")
        clock, _, zone = rest.partition(" ")
        senders = []
        for person in people:
            logins = tuple(filter(None, [person.get(":sid"), person.get(":email")]))
            name = person.get(":name", "")
            sender = Sender(
                logins[0] if logins else f"{name} {folder}",
                name,
                self.name,
                submitted=f"{day} {clock[:8]}".strip(),
                zone=zone,
                logins=logins,
                group=folder if len(people) > 1 else "",
            )
            senders.append(sender)
        return senders
