"""Read a time as people, spreadsheets and platforms write it, or say that it is unclear."""

import re
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

from dateutil import parser

ZONE = re.compile(
    r"\s*(?:(?P<place>\b[A-Za-z_]+(?:/[A-Za-z][\w+-]*)+)|(?P<utc>UTC|GMT|(?<![A-Z])Z))?"
    r"(?:\s*(?P<sign>[+-])(?P<hours>\d\d?):?(?P<minutes>\d\d)?)?$",
    re.IGNORECASE,
)
# Whatever a text leaves out differs between these two, and so shows.
DEFAULTS = (datetime(2000, 1, 1), datetime(2004, 3, 3, 1))


class UnclearTimeError(ValueError):
    """Its text says what is wrong, and follows the quoted value in a message."""


class Words(parser.parserinfo):
    """The months in English, Dutch, French, German, Italian, Portuguese and Spanish."""

    MONTHS = [  # noqa: RUF012
        tuple(names.split())  # type: ignore[misc]
        for names in (
            "jan january januari janvier janv januar gennaio janeiro enero ene",
            "feb february februari février févr februar febbraio fevereiro febrero fev",
            "mar march maart mrt mars märz marzo março",
            "apr april avril avr aprile abril abr",
            "may mei mai maggio maio mayo",
            "jun june juni juin giugno junho junio",
            "jul july juli juillet juil luglio julho julio",
            "aug august augustus août agosto ago",
            "sep sept september septembre settembre setembro septiembre set",
            "oct october oktober okt octobre ottobre outubro octubre out",
            "nov november novembre novembro noviembre",
            "dec december décembre déc dezember dez dicembre dezembro diciembre dic",
        )
    ]


PARSER = parser.parser(Words())


def read_time(text: str, *, skip_words: bool = False) -> datetime:
    """A date alone means the end of that day. The zone is None unless the text names one.

    `skip_words` passes over unknown words, such as a weekday in another language.
    """
    text, zone = split_zone(" ".join(text.split()))
    if re.match(r"\d{4}", text):
        day_first = [False]
    elif re.match(r"\d\d?\.\d\d?\.", text):
        day_first = [True]
    else:
        day_first = [False, True]
    readings = {reading(text, order, skip_words) for order in day_first}
    if len(readings) > 1:
        one, other = (f"{time.day} {time:%B %Y}" for time in sorted(readings))
        raise UnclearTimeError(f"could be {one} or {other}")
    return readings.pop().replace(tzinfo=zone)


def reading(text: str, day_first: bool, skip_words: bool) -> datetime:
    try:
        one, other = (
            PARSER.parse(text, default, dayfirst=day_first, fuzzy=skip_words, tzinfos=no_zone)
            for default in DEFAULTS
        )
    except UnclearTimeError:
        raise
    except (ValueError, ArithmeticError):
        raise UnclearTimeError("is not a date") from None
    if one.date() != other.date() or not 2000 <= one.year < 2100:
        raise UnclearTimeError("is not a whole date, with its day, month and year")
    if one.hour != other.hour:
        return one.replace(hour=23, minute=59, second=59)
    return one


def no_zone(name: str | None, offset: int | None) -> None:
    """A zone that is left in the text is an abbreviation, and those are not unique."""
    if name or offset is not None:
        raise UnclearTimeError("has a time zone that could be several")


def split_zone(text: str) -> tuple[str, tzinfo | None]:
    found = ZONE.search(text)
    assert found, "Every part of the pattern is optional."
    rest = text[: found.start()]
    if found["place"]:
        try:
            return rest, ZoneInfo(found["place"])
        except (LookupError, ValueError, OSError):
            raise UnclearTimeError("has an unknown time zone") from None
    if found["sign"] and (found["utc"] or ":" in rest) and int(found["hours"]) < 15:
        offset = timedelta(hours=int(found["hours"]), minutes=int(found["minutes"] or 0))
        return rest, timezone(-offset if found["sign"] == "-" else offset)
    if found["utc"] and not found["sign"]:
        return rest, UTC
    return text, None


def platform_time(text: str) -> str:
    """A platform's time in the form of `Submitter.submitted`, or "" if it is unclear."""
    try:
        return str(read_time(text, skip_words=True)) if ":" in text else ""
    except UnclearTimeError:
        return ""


def in_zone(time: datetime, zone: tzinfo | None) -> datetime:
    """The time in this zone, or in this computer's. A time without a zone is already in it."""
    if time.tzinfo is None and zone is not None:
        return time.replace(tzinfo=zone)
    local = time.astimezone(zone)
    return local if zone else local.replace(tzinfo=timezone(local.utcoffset() or timedelta()))


def format_time(time: datetime) -> str:
    """As `read_time` reads it back."""
    clock = f"{time:%H:%M:%S}".removesuffix(":00")
    return f"{time:%Y-%m-%d} {clock} {time.tzinfo}"
