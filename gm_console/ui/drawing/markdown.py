"""Markdown as lines of spans, with `[[links]]` that can be followed."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from gm_console.engine.links import bare_target
from gm_console.packs.markdown import LINK, parser
from gm_console.ui.drawing.spans import Line, Span, wrap
from gm_console.ui.requests import Click

if TYPE_CHECKING:
    from markdown_it.token import Token as MarkdownToken

_TONES = {"strong": "bold", "em": "italic", "s": "strike", "link": "underline"}
_DEEPEST_INDENT = 12

LinkClick = Callable[[str], Click | None]


def markdown_lines(text: str, width: int, follow: LinkClick) -> list[Line]:
    """`follow` gives what a click on a link does, if it leads anywhere."""
    lines: list[Line] = []
    indents: list[str] = []
    bullet, tone = "", ""
    row: list[Line] | None = None

    def put(line: Line) -> None:
        nonlocal bullet
        margin = "".join(indents)[-_DEEPEST_INDENT:]
        for each in wrap(line, max(8, width - len(margin))):
            lines.append([Span(margin[: len(margin) - len(bullet)] + bullet, "dim"), *each])
            bullet = ""

    for token in parser().parse(text):
        lines += [[]] if token.level == 0 and token.nesting >= 0 and lines else []
        match token.type:
            case "list_item_open":
                bullet = f"{token.info}. " if token.info else "• "
                indents.append(" " * len(bullet))
            case "blockquote_open":
                indents.append("▏ ")
            case "list_item_close" | "blockquote_close":
                indents.pop()
            case "heading_open" | "thead_open":
                tone = "accent bold"
            case "heading_close" | "thead_close":
                tone = ""
            case "tr_open":
                row = []
            case "tr_close":
                put([span for cell in row or [] for span in (Span(" │ ", "line"), *cell)][1:])
                row = None
            case "inline" if row is not None:
                row += _inline(token, tone, follow)
            case "inline":
                for line in _inline(token, tone, follow):
                    put(line)
            case "fence" | "code_block":
                for code in token.content.expandtabs(4).splitlines():
                    put([Span(code, "cool")])
            case "hr":
                put([Span("─" * (width // 2), "line")])
    return lines


def _inline(block: "MarkdownToken", tone: str, follow: LinkClick) -> list[Line]:
    """A line break is kept, as note-taking programs keep it."""
    lines: list[Line] = [[]]
    tones = [tone]
    for token in block.children or []:
        if token.nesting > 0:
            tones.append(_TONES.get(token.type.removesuffix("_open"), ""))
        elif token.nesting < 0:
            tones.pop()
        elif token.type.endswith("break"):
            lines.append([])
        elif token.type == "text":
            lines[-1] += _linked(token.content.replace("\t", " "), " ".join(tones), follow)
        else:
            lines[-1].append(Span(token.content, "cool" if token.type == "code_inline" else "dim"))
    return lines


def _linked(text: str, tone: str, follow: LinkClick) -> Iterator[Span]:
    done = 0
    for link in LINK.finditer(text):
        click = follow(link[1])
        yield Span(text[done : link.start()], tone)
        yield Span(
            link[3] or bare_target(link[1]), f"{tone} {'cool' if click else 'dim'} underline", click
        )
        done = link.end()
    yield Span(text[done:], tone)
