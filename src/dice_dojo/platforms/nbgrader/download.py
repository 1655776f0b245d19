"""nbgrader's submitted/ folder: `<student>/<assignment>/`, each with a timestamp.txt."""

import re

from dice_dojo.grading.download.uploads import Items, Sender, Upload, inside, small_text
from dice_dojo.grading.gradebook import Gradebook
from dice_dojo.grading.platform import Platform
from dice_dojo.kit.kata import Kata

TIMESTAMP = re.compile(r"(?P<time>\d{4}-\d\d-\d\d[ T][\d:.]+)(?P<zone>.*)")


class Nbgrader(Platform):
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
            sender = Sender(student, "", self.name, submitted=time, zone=zone, logins=(student,))
            uploads.append(Upload(student, sender, [e for e in files if e not in stamps]))
        return uploads
