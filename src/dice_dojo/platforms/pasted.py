"""Code that a student pasted into a platform's text box, which arrives as HTML."""

import io
import textwrap
from html.parser import HTMLParser

from dice_dojo.grading.uploads import small_text
from dice_dojo.intake.tree import Entry

NEW_LINE = {"br", "div", "li", "p", "pre", "tr"}
NOT_THE_STUDENTS = {"title", "h1", "script", "style"}


class PageText(HTMLParser):
    """Gathers the page's text, and apart from it that of its blocks of code."""

    def __init__(self) -> None:
        super().__init__()
        self.inside: set[str] = set()
        self.text: list[str] = []
        self.code: list[str] = []

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.inside.add(tag)
        if tag in NEW_LINE:
            self._add("\n")

    def handle_endtag(self, tag: str) -> None:
        self.inside.discard(tag)

    def handle_data(self, data: str) -> None:
        if self.inside & NOT_THE_STUDENTS:
            return
        if "pre" not in self.inside:
            if "\n" in data and not data.strip(" \t\n"):
                return  # It only lays out the HTML.
            data = data.strip("\n")
        self._add(data.replace("\xa0", " "))

    def _add(self, text: str) -> None:
        self.text.append(text)
        if "pre" in self.inside:
            self.code.append(text)


def as_plain_text(page: Entry) -> Entry:
    """The page's blocks of code, or else all its text, in a .txt file of the same name."""
    parser = PageText()
    parser.feed(small_text(page))
    parser.close()
    text = textwrap.dedent("".join(parser.code or parser.text)).strip()
    if not text:
        return page
    content = f"{text}\n".encode()
    return Entry((f"{page.stem}.txt",), len(content), lambda: io.BytesIO(content))
