"""Every key and every typed command."""

from collections.abc import Iterable, Iterator

from rich.console import Group, RenderableType
from rich.table import Table
from textual.containers import VerticalScroll
from textual.widget import Widget
from textual.widgets import Static

from gm_console.language.usage import command_title, usage
from gm_console.language.vocabulary import TOPICS
from gm_console.ui.controller import Controller
from gm_console.ui.keys import ACTIONS
from gm_console.ui.screens.window import Window
from gm_console.ui.spans import Click, Span


class Help(Window):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller.t, controller.t("ui.action.help"))

    def body(self) -> Iterable[Widget]:
        yield VerticalScroll(Static(Group(*self._sections())))

    def keys(self) -> list[tuple[str, str, Click]]:
        return [
            (
                "↑↓",
                self.t("ui.key.scroll"),
                lambda: self.query_one(VerticalScroll).scroll_page_down(),
            )
        ]

    def _sections(self) -> Iterator[RenderableType]:
        t = self.t
        keys = [("1–9", t("help.seat")), ("↑ ↓", t("help.select")), ("← →", t("help.tabs"))]
        keys += [
            (action.key, t(f"ui.action.{action.id}")) for action in ACTIONS.values() if action.key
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

    def _section(
        self, title: str, rows: list[tuple[str, str]], columns: int = 1
    ) -> Iterator[RenderableType]:
        table = Table.grid(padding=(0, 2, 0, 0))
        for _ in range(columns):
            table.add_column(max_width=26, overflow="fold")
            table.add_column(overflow="fold")
        depth = -(-len(rows) // columns)
        for y in range(depth):
            cells = ((Span(key, "accent"), Span(text)) for key, text in rows[y::depth])
            table.add_row(*(self.rich([span]) for pair in cells for span in pair))
        yield from (self.rich([Span(title, "cool bold")]), table, "")
