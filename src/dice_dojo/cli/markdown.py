"""Tasks and hints, laid out by rich. It is slow to import, so `terminal` loads this late."""

import io
import textwrap

from rich.console import Console, ConsoleOptions, RenderResult
from rich.markdown import CodeBlock, Markdown
from rich.text import Text
from rich.theme import Theme

# Only the terminal's own colours, which suit a light background as well as a dark one.
HEADINGS = {f"markdown.h{level}": "bold" for level in range(1, 7)}
THEME = Theme({"markdown.code": "cyan", "markdown.item.bullet": "none", **HEADINGS})
KEPT_SPACE = "\ue000"  # rich breaks lines even at a no-break space.


class IndentedCode(CodeBlock):
    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        yield Text(
            textwrap.indent(self.text.plain.rstrip(), "    "),
            "markdown.code",
            overflow="ignore",
            no_wrap=True,
        )


class Page(Markdown):
    elements = Markdown.elements | {"fence": IndentedCode, "code_block": IndentedCode}


def laid_out(text: str, width: int, backticks: bool) -> str:
    """With ANSI codes for its styles. Without colour, code in a sentence needs its `backticks`."""
    page = Page(text, hyperlinks=False)
    for token in (child for parent in page.parsed for child in parent.children or []):
        if token.type == "code_inline":
            if len(token.content) < width // 2:  # Keep it on one line.
                token.content = token.content.replace(" ", KEPT_SPACE)
            token.content = f"`{token.content}`" if backticks else token.content
    output = io.StringIO()
    console = Console(
        file=output, width=width, theme=THEME, color_system="standard", legacy_windows=False
    )
    console.print(page, crop=False)
    lines = output.getvalue().replace(" • ", " - ").split("\n")  # Not every console has a bullet.
    return "\n".join(line.rstrip() for line in lines).strip("\n").replace(KEPT_SPACE, " ")
