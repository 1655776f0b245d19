"""Read text as people really save it, and show it safely."""

import re
from collections.abc import Iterable

UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def encoding_of(data: bytes) -> str:
    """The codec for these bytes. It drops a byte-order mark on reading and writes one back."""
    import chardet

    found = chardet.detect(
        data,
        # Plain code can resemble UTF-7, HZ or ISO-2022, which are spelt in ASCII.
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        exclude_encodings=["iso2022_jp_2", "iso2022_jp_2004", "iso2022_jp_ext"],
        max_bytes=len(data) + 1,  # The only accent may be in the last line.
        prefer_superset=True,
        compat_names=False,
    )
    return found["encoding"] or "utf-8"  # chardet names none for what it takes to be binary.


def decode(data: bytes) -> str:
    """The text, with plain line ends and without a DOS end-of-file mark."""
    text = data.decode(encoding_of(data), "replace").rstrip("\x1a\x00")
    return re.sub(r"\r+\n|\r", "\n", text)


def printable(text: str) -> str:
    """Spell out the characters that would steer a terminal or reorder a line."""
    return UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def shorten(text: str, most: int = 200) -> str:
    return text if len(text) <= most else text[: most - 3] + "..."


def plural(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def title_of(name: str) -> str:
    return name.replace("_", " ").strip().capitalize()


def figure(number: float | None) -> str:
    """A score without needless decimals. No score gives no text."""
    return "" if number is None else f"{number:.6f}".rstrip("0").rstrip(".")


def some(names: Iterable[str], most: int = 8) -> str:
    """A list for a message, cut short when it is long."""
    listed = list(names)
    more = f" and {len(listed) - most:,} more" if len(listed) > most else ""
    return ", ".join(listed[:most]) + more
