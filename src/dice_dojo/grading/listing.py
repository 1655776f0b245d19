"""A student's code as highlighted HTML."""

from html import escape

from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers.python import PythonLexer

from dice_dojo.sandbox.program import Program
from dice_dojo.text import printable

LONGEST = 50_000
LEXER = PythonLexer(stripnl=False)
FORMATTER = HtmlFormatter(nowrap=True)


def html_lines(text: str) -> list[str]:
    """Each line of the text. page.html has the colours."""
    lines = highlight(text + "\n", LEXER, FORMATTER).split("\n")[:-1]
    return [f'<span class="line">{line}\n</span>' for line in lines]


def listing(program: Program) -> str:
    parts, room = [], LONGEST
    texts = {piece.label: piece.shown for piece in program.pieces}
    texts |= {name: text for name, text in program.files.items() if name not in texts}
    for label, text in texts.items():
        if text.strip() and room > 0:
            shown = printable(text[:room].rstrip())
            if len(text) > room:
                shown += "\n# The rest is not shown."
            parts.append(f"<h3>{escape(printable(label))}</h3>")
            parts.append(f'<pre class="code" tabindex="0">{"".join(html_lines(shown))}</pre>')
            room -= len(text)
    return "".join(parts)
