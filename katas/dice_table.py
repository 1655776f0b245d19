"""What the three games share: rolling dice, drawing them, and reading a choice of them."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from dice_dojo.suite import Table

WIDTH = 79
PIPS = {
    1: ("     ", "  o  ", "     "),
    2: ("o    ", "     ", "    o"),
    3: ("o    ", "  o  ", "    o"),
    4: ("o   o", "     ", "o   o"),
    5: ("o   o", "  o  ", "o   o"),
    6: ("o   o", "o   o", "o   o"),
}


def roll(table: Table, n: int) -> list[int]:
    return sorted(table.random.randint(1, 6) for _ in range(n))


def whole(answer: Any) -> int:
    """The number that a passing answer equals. It may be 30.0, or a member of a learner's enum."""
    return range(10**6).index(answer)


def drawn(dice: list[int]) -> str:
    edge = " ".join("+-------+" for _ in dice)
    rows = [" ".join(f"| {PIPS[die][row]} |" for die in dice) for row in range(3)]
    return "\n".join([edge, *rows, edge, " ".join(f"{die:^9}" for die in dice).rstrip()])


def spelt(dice: list[int] | tuple[int, ...]) -> str:
    return " ".join(map(str, dice)) or "none"


def chosen(reply: str, dice: list[int], how: str = "") -> list[int]:
    """Read faces such as "1 5 5", "155", "all" or "none". `how` answers any other reply."""
    if reply in ("a", "all", "n", "none"):
        return list(dice) if reply.startswith("a") else []
    digits = reply.replace(",", "").replace(" ", "")
    if not digits or not set(digits) <= set("123456"):
        raise ValueError(how or f"Type faces, such as {spelt(dice[-2:])}, or type all or none.")
    faces = sorted(map(int, digits))
    if not Counter(faces) <= Counter(dice):
        raise ValueError(f"You can choose only from {spelt(dice)}.")
    return faces


def standings(heading: str, totals: Mapping[str, int]) -> str:
    lines = [heading]
    for entry in (f"   {name}: {total:,}" for name, total in totals.items()):
        if len(lines[-1] + entry) > WIDTH:
            lines.append("")
        lines[-1] += entry
    return "\n".join(lines)


def announce(table: Table, totals: Mapping[str, int]) -> None:
    best = [name for name, total in totals.items() if total == max(totals.values())]
    table.say("\n" + standings("Final score", totals))
    table.say(f"Winner: {best[0]}" if len(best) == 1 else f"A draw: {' and '.join(best)}")
