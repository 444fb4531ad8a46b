"""What stands around a pane's lines."""

from collections.abc import Sequence
from enum import Enum
from functools import cached_property

from textual.geometry import Size

from gm_console.ui.drawing.spans import Line, Span, fit_line, width_of

_LEFT, _RIGHT, _MARGIN = Span("│ ", "line"), Span(" │", "line"), Span(" ")


class Frame(Enum):
    """Each is the room that it takes."""

    BOX = Size(4, 2)
    RULE = Size(2, 1)
    NONE = Size(2, 0)

    @cached_property
    def width(self) -> int:
        return self.value.width

    @cached_property
    def height(self) -> int:
        return self.value.height

    def around(
        self,
        lines: list[Line],
        inside: Size,
        title: str,
        subtitle: str,
        bar: Sequence[Span] = (),
        is_marked: bool = False,
    ) -> list[Line]:
        """`bar` is a scrollbar, which takes the place of the right edge."""
        left, right = (_LEFT, _RIGHT) if self is Frame.BOX else (_MARGIN, _MARGIN)
        left = Span("▌".ljust(len(left.text)), "good bold") if is_marked else left
        filled = [*lines[: inside.height], *[[]] * (inside.height - len(lines))]
        edges = [each._replace(text=each.text.rjust(len(right.text))) for each in bar]
        edges += [right] * (len(filled) - len(edges))
        body = [
            [left, *fit_line(line, inside.width), edge]
            for line, edge in zip(filled, edges, strict=False)
        ]
        width = inside.width + self.width
        heading = [Span(f" {title} ", "accent bold")] if title else []
        if self is Frame.RULE:
            return [_edge("─", heading, [], "─", width), *body]
        if self is Frame.NONE:
            return body
        ending = [Span(f" {subtitle} ", "cool")] if subtitle else []
        return [_edge("╭─", heading, [], "─╮", width), *body, _edge("╰─", [], ending, "─╯", width)]


def _edge(start: str, first: Line, last: Line, end: str, width: int) -> Line:
    room = width - len(start + end)
    rule = Span("─" * (room - width_of(first + last)), "line")
    return [Span(start, "line"), *fit_line([*first, rule, *last], room), Span(end, "line")]
