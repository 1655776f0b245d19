"""Everyone whom a run concerns: those in the download, in the gradebook, and in earlier runs."""

from dataclasses import replace

from dice_dojo.grading.download.uploads import Sender
from dice_dojo.grading.gradebook import Gradebook, Line


class People:
    """`current` are in the download or the gradebook. `lines` has their gradebook rows."""

    def __init__(
        self, senders: list[Sender], book: Gradebook | None, earlier: list[Sender]
    ) -> None:
        self.current = {sender.id: sender for sender in senders}
        self.lines: dict[str, Line] = {}
        if book:
            self._add_gradebook(book)
        self.everyone = {sender.id: sender for sender in earlier} | self.current

    def _add_gradebook(self, book: Gradebook) -> None:
        self.lines = book.match(list(self.current.values()))
        taken = {line.id for line in self.lines.values()}
        for line in book.lines:
            if line.id not in taken and line.id not in self.current:
                self.current[line.id] = Sender(line.id, platform=book.platform)
                self.lines[line.id] = line
        for who, line in self.lines.items():
            self.current[who] = replace(self.current[who], name=line.name or self.current[who].name)

    def take_names(self, typed: dict[str, str]) -> None:
        """A name in adjustments.csv serves for those whom the gradebook does not name."""
        for who, name in typed.items():
            if who not in self.lines or not self.lines[who].name:
                self.everyone[who] = replace(self.everyone[who], name=name)
