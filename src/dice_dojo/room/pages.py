"""Fill the room's templates. They use the styles and modules of the web page too."""

import gzip
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Any

from dice_dojo.kit.kata import Kata
from dice_dojo.room import limits
from dice_dojo.web import page

FOLDER = Path(__file__).with_name("page")


@dataclass(frozen=True)
class PairPage:
    """The web dojo with the room's controls. Python is apart from it, for a browser to cache."""

    html: bytes  # Gzipped.
    payload: dict[str, bytes]  # By a name that changes with the content.

    @classmethod
    def build(cls, kata: Kata, runtime: dict[str, bytes], code: str) -> "PairPage":
        payload, urls = {}, {}
        for name, data in page.payload([kata], runtime).items():
            payload[digest(data)] = data
            urls[name] = f"/{code}/python/{digest(data)}"
        values = page.page_values([kata], runtime, storage=f"room-{code}", in_room=True)
        values["modules"] |= page.modules_in(FOLDER, "#room/")
        html = render("pair.html", **values, urls=urls, kata=kata, code=code, limits=limits)
        return cls(gzip.compress(html.encode(), mtime=0), payload)


def digest(data: bytes) -> str:
    return sha256(data).hexdigest()[:16]


def render(template: str, **values: Any) -> str:
    modules = page.modules_in(FOLDER, "#room/") | {"#dom": page.modules_in(page.PAGE)["#dom"]}
    return page.templates(FOLDER).get_template(template).render({"modules": modules} | values)
