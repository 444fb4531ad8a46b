"""Every key and every typed command."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice

from rich.cells import cell_len
from textual.containers import VerticalScroll
from textual.widget import Widget
from textual.widgets import Static

from gm_console.language.usage import command_title, usage
from gm_console.language.vocabulary import TOPICS
from gm_console.text.catalogue import Wording
from gm_console.ui.drawing.spans import Line, Span, fit_line, wrap
from gm_console.ui.screens.window import Window, WindowKey

_WIDEST_NAME = 26
_FRAME_AND_SCROLLBAR = 6


class Help(Window):
    def __init__(self, t: Wording) -> None:
        super().__init__(t, t("ui.action.help"))
        self._lines = self._sections()

    def body(self) -> Iterable[Widget]:
        yield VerticalScroll(self._text(islice(self._lines, self.app.size.height)))

    def on_mount(self) -> None:
        """What is out of sight is laid out after the first frame."""
        self.call_after_refresh(
            lambda: self.query_one(VerticalScroll).mount(self._text(self._lines))
        )

    def _text(self, lines: Iterable[Line]) -> Static:
        return Static(self.rich([span for line in lines for span in (*line, Span("\n"))][:-1]))

    def keys(self) -> list[WindowKey]:
        return [WindowKey("↑↓", self.t("ui.key.scroll"), partial(self.action_turn, "page_down"))]

    def _sections(self) -> Iterator[Line]:
        t = self.t
        keys = [("1–9", t("help.seat")), ("↑ ↓", t("help.select")), ("← →", t("help.tabs"))]
        keys += [
            (self.keymap.shown(t, id), t(f"ui.action.{id}"))
            for id in self.keymap.actions
            if self.keymap.keys_of(id)
        ]
        yield from self._section(
            t("help.keys"), keys, columns=max(1, min(3, self.frame_width() // 38))
        )
        for name in ("forms", "signs", "typing", "roll_words"):
            rows = (row.partition(" = ")[::2] for row in t(f"help.{name}_rows").split("|"))
            yield from self._section(t(f"help.{name}"), list(rows))
        for topic, commands in TOPICS.items():
            rows = (
                (command_title(t, verb), usage(t, command)) for verb, command in commands.items()
            )
            yield from self._section(t(f"ui.topic.{topic}"), list(rows))

    def _section(self, title: str, rows: list[tuple[str, str]], columns: int = 1) -> Iterator[Line]:
        """Plain lines rather than a table, so that the text can be selected."""
        width = (self.frame_width() - _FRAME_AND_SCROLLBAR) // columns
        names = min(_WIDEST_NAME, width // 2, max(cell_len(name) for name, _ in rows)) + 2
        depth = -(-len(rows) // columns)
        yield [Span(title, "cool bold")]
        for y in range(depth):
            cells = [
                (wrap([Span(text, tone)], room - 1), room)
                for name, about in rows[y::depth]
                for text, tone, room in ((name, "accent", names), (about, "", width - names))
            ]
            for at in range(max(len(lines) for lines, _ in cells)):
                parts = (fit_line(lines[at] if lines[at:] else [], room) for lines, room in cells)
                yield [span for part in parts for span in part]
        yield []
