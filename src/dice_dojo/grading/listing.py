"""A student's code as highlighted HTML.

Python's own tokenizer does the reading: Pygments would add a twentieth to the time of grading.
"""

import contextlib
import io
import keyword
import tokenize
from collections import defaultdict
from collections.abc import Iterator
from html import escape

from dice_dojo.sandbox.program import Program
from dice_dojo.text import printable

LONGEST = 100_000
KINDS = {"STRING": "string", "FSTRING_MIDDLE": "string", "COMMENT": "comment", "NUMBER": "number"}


def coloured_tokens(text: str) -> Iterator[tuple[tokenize.TokenInfo, str]]:
    previous = ""
    with contextlib.suppress(tokenize.TokenError, SyntaxError):  # The rest then stays plain.
        for token in tokenize.generate_tokens(io.StringIO(text).readline):
            if kind := KINDS.get(tokenize.tok_name[token.type]):
                yield token, kind
            elif keyword.iskeyword(token.string):
                yield token, "keyword"
            elif previous in ("def", "class"):
                yield token, "defined"
            previous = token.string


def html_lines(text: str) -> Iterator[str]:
    spans = defaultdict(list)
    for token, kind in coloured_tokens(text):
        (first, start), (last, end) = token.start, token.end
        for number in range(first, last + 1):
            spans[number].append(
                (start * (number == first), end if number == last else LONGEST, kind)
            )
    for number, line in enumerate(text.split("\n"), 1):
        parts, at = [], 0
        for start, end, kind in spans[number]:
            parts += [
                escape(line[at:start]),
                f'<span class="{kind}">{escape(line[start:end])}</span>',
            ]
            at = end
        yield f'<span class="line">{"".join(parts)}{escape(line[at:])}\n</span>'


def listing(program: Program) -> str:
    parts, room = [], LONGEST
    for label, text in program.texts.items():
        if text.strip() and room > 0:
            cut = "\n# The rest is not shown." * (len(text) > room)
            lines = "".join(html_lines(printable(text[:room].rstrip()) + cut))
            parts.append(f"<h3>{escape(printable(label))}</h3>")
            parts.append(f'<pre class="code" tabindex="0">{lines}</pre>')
            room -= len(text)
    return "".join(parts)
