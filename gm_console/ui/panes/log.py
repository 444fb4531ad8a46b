"""The tail of the history, with the command line's preview or the last answer under it."""

from rich.cells import cell_len

from gm_console.engine.timeline import HistoryItem
from gm_console.rules.core.state import GameState
from gm_console.rules.core.time import CALENDAR
from gm_console.text.catalogue import Wording
from gm_console.text.sentences import day_tag, is_worth_dating
from gm_console.ui.command_line import CommandLine
from gm_console.ui.context import Context
from gm_console.ui.drawing.preview import told
from gm_console.ui.drawing.spans import Line, Span, cut_short, fit_line, wrap_clauses
from gm_console.ui.panes.pane import Pane


def entry_line(t: Wording, entry: HistoryItem, digits: int) -> Line:
    number = Span(f"{entry.number or '':>{digits}} ", "dim")
    if entry.undone:
        # Not every terminal can strike text through, so there is a sign as well.
        return [number, Span("✗ ", "dim"), *told(t, entry.events, "dim strike")]
    return [number, *told(t, entry.events)]


class LogPane(Pane):
    title_key = "ui.pane.log"
    action = "history"

    def __init__(self, context: Context, line: CommandLine) -> None:
        super().__init__(context)
        self._line = line
        self._entries: list[tuple[list[Line], str]] = []
        """The wrapped lines of the latest entries, newest first, each with its date."""
        self._state_shown: GameState | None = None
        self._drawn_as = ("", 0, 0)
        self._said: list[Line] = []

    def prepare(self, width: int) -> int:
        """Work out the preview or the last answer, and return the height that it needs."""
        line = self._line.answer
        if not line and self._line.is_open:
            line = self._line.preview()
        self._said = wrap_clauses(line, width, 2) if line else []
        return len(self._said)

    def latest_height(self, width: int) -> int:
        return len(self._read_tail(width, 1)[0][0])

    def lines(self, width: int, height: int) -> list[Line]:
        state, look = self.context.state, (self.context.t.language, width, height)
        self.caption()
        # Every action makes a new state object, even one that changes no value.
        if state is not self._state_shown or look != self._drawn_as:
            self._state_shown, self._drawn_as = state, look
            self._entries = self._read_tail(width, height)
        lines = self._said[:height]
        for entry, tag in self._entries:
            # Of an entry that does not fit, the beginning says the most.
            room = width - cell_len(tag)
            if shown := cut_short(entry, height - len(lines), room):
                lines = [[*fit_line(shown[0], room), Span(tag, "dim")], *shown[1:], *lines]
        return lines

    def _read_tail(self, width: int, height: int) -> list[tuple[list[Line], str]]:
        t = self.context.t
        entries: list[tuple[list[Line], str]] = []
        digits, is_dated = 0, is_worth_dating(CALENDAR.of(self.context.state))
        for entry in self.context.recent():
            digits = digits or len(str(entry.number or 0))
            line = entry_line(t, entry, digits)
            tag = f" {day_tag(t, entry.today)}" if is_dated and entry.today else ""
            room = width - cell_len(tag)
            lines = wrap_clauses(line, room, digits + 1, spare=int(height > 4))
            entries.append((lines, tag))
            if sum(len(lines) for lines, _ in entries) >= height:
                break
        return entries or [([[Span(t("ui.empty.log"), "dim")]], "")]
