"""Notice that work has changed since the instructor adjusted its mark."""

from dataclasses import asdict, dataclass
from typing import Any

from dice_dojo.grading.download.uploads import Sender
from dice_dojo.grading.judging.journal import digest
from dice_dojo.grading.marks.adjustments import Adjustment


@dataclass(frozen=True)
class Seen:
    """A student as a run left them. All but the name are digests."""

    name: str
    work: str
    adjustment: str
    adjusted_work: str  # The work that the instructor had seen when they typed the adjustment.


class History:
    """Everyone whom an output folder has known, so that their rows stay valid when they go."""

    def __init__(self, stored: dict[str, Any]) -> None:
        self.seen = {who: Seen(**seen) for who, seen in stored.items()}

    def senders(self) -> list[Sender]:
        return [Sender(who, seen.name) for who, seen in self.seen.items()]

    def note(self, sender: Sender, work: str, adjustment: Adjustment) -> bool:
        """Take in a student's present state, and tell whether their adjustment is out of date.

        A new or edited row was typed after the last run, so it is about that run's work.
        """
        row = digest([repr(adjustment)])[:16]
        before = self.seen.get(sender.id, Seen(sender.name, work, row, work))
        adjusted_work = before.adjusted_work if before.adjustment == row else before.work
        self.seen[sender.id] = Seen(sender.name, work, row, adjusted_work)
        return adjustment.is_about_the_work and adjusted_work != work

    def stored(self) -> dict[str, Any]:
        return {who: asdict(seen) for who, seen in self.seen.items()}
