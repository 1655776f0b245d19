"""A student's code as highlighted HTML."""

from html import escape

from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers.python import PythonLexer

from dice_dojo.judge.program import Program
from dice_dojo.text import printable

LONGEST = 100_000
LEXER = PythonLexer(stripnl=False)
FORMATTER = HtmlFormatter(nowrap=True)


def listing(program: Program) -> str:
    parts, room = [], LONGEST
    for label, text in program.texts.items():
        if not text.strip() or room <= 0:
            continue
        cut = "\n# The rest is not shown." if len(text) > room else ""
        code = highlight(printable(text[:room].rstrip()) + cut, LEXER, FORMATTER)
        room -= len(text)
        lines = "".join(f'<span class="line">{line}\n</span>' for line in code.split("\n")[:-1])
        parts.append(
            f'<h3>{escape(printable(label))}</h3><pre class="code" tabindex="0">{lines}</pre>'
        )
    return "".join(parts)
