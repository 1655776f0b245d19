"""What a check found, and the words that its kinds share."""

from dataclasses import dataclass
from textwrap import indent
from typing import Literal

RIGHT_SO_FAR = ("right", "partly checked")
NONE_ADVICE = "A function gives None when it ends without a return. Use return, not print."


@dataclass(frozen=True)
class Outcome:
    state: Literal["right", "partly checked", "not written yet", "wrong", "not run"]
    text: str

    @property
    def passed(self) -> bool:
        return self.state in RIGHT_SO_FAR


def paragraphs(headline: str, lines: list[str], advice: str) -> str:
    block = indent("\n".join(lines), "    ")
    return f"{headline}\n\n{block}\n\n{advice}".rstrip()


def wrong(headline: str, lines: list[str], advice: str = "") -> Outcome:
    return Outcome("wrong", paragraphs(headline, lines, advice))


def unwritten(title: str, call: str) -> Outcome:
    headline = f"{title} is not written yet. It stopped at:"
    advice = "Write your code in place of `raise NotImplementedError`."
    return Outcome("not written yet", paragraphs(headline, [call], advice))
