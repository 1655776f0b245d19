"""Read text as people really save it, and show it safely."""

import codecs
import re
from collections.abc import Iterable

# UTF-32 comes first: its little-endian mark begins with that of UTF-16.
MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
}
CODING_LINE = re.compile(rb"(?:.*\n)?[ \t]*#.*?coding[:=][ \t]*([-\w.]+)")
UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def encoding_of(data: bytes) -> str:
    """Name an encoding that reads these bytes. A byte-order mark then reads as U+FEFF."""
    guesses = [encoding for mark, encoding in MARKS.items() if data.startswith(mark)]
    head = data[:400]
    if head[1::2].count(0) > len(head) // 4:
        guesses.append("utf-16-le")
    elif head[::2].count(0) > len(head) // 4:
        guesses.append("utf-16-be")
    guesses.append("utf-8")
    if declared := CODING_LINE.match(head):
        guesses.append(declared[1].decode("ascii"))
    for guess in [*guesses, "cp1252"]:
        try:
            data.decode(guess)
        except (ValueError, LookupError):
            continue
        return guess
    return "latin-1"


def decode(data: bytes) -> str:
    """The text, with plain line ends and without a byte-order mark or a DOS end-of-file mark."""
    text = data.decode(encoding_of(data)).lstrip("\ufeff").rstrip("\x1a\x00")
    return re.sub(r"\r+\n|\r", "\n", text)


def printable(text: str) -> str:
    """Spell out the characters that would steer a terminal or reorder a line."""
    return UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def shorten(text: str, most: int = 200) -> str:
    return text if len(text) <= most else text[: most - 3] + "..."


def plural(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def figure(number: float | None) -> str:
    """A score without needless decimals. No score gives no text."""
    return "" if number is None else f"{number:.6f}".rstrip("0").rstrip(".")


def some(names: Iterable[str], most: int = 8) -> str:
    """A list for a message, cut short when it is long."""
    listed = list(names)
    more = f" and {len(listed) - most:,} more" if len(listed) > most else ""
    return ", ".join(listed[:most]) + more
