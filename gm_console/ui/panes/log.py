"""The tail of the history, with the command line's preview or the last answer under it."""

from rich.cells import cell_len

from gm_console.engine.timeline import HistoryItem
from gm_console.rules.core.state import GameState
from gm_console.rules.core.time import CALENDAR
from gm_console.text.catalogue import Wording
from gm_console.text.sentences import day_tag, is_worth_dating
from gm_console.ui.command_line import CommandLine
from gm_console.ui.context import Context, kept
from gm_console.ui.drawing.preview import told
from gm_console.ui.drawing.spans import Line, Span, cut_short, fit_line, wrap_clauses
from gm_console.ui.panes.pane import Pane


def entry_line(t: Wording, entry: HistoryItem, digits: int) -> Line:
    number = Span(f"{entry.number or '':>{digits}} ", "dim")
    if entry.undone:
        # Not every terminal can strike text through, so there is a sign as well.
        return [number, Span("✗ ", "dim"), *told(t, entry.events, "dim strike")]
    return [number, *told(t, entry.events)]


@kept()
def _tail(
    context: Context, width: int, height: int, spare: int
) -> list[tuple[list[Line], str, int]]:
    """Enough of the latest entries to fill a height, newest first: lines, date and number."""
    t, entries = context.t, []
    digits, is_dated = 0, is_worth_dating(CALENDAR.of(context.state))
    for entry in context.recent():
        digits = digits or len(str(entry.number or 0))
        tag = f" {day_tag(t, entry.today)}" if is_dated and entry.today else ""
        lines = wrap_clauses(entry_line(t, entry, digits), width - cell_len(tag), digits + 1, spare)
        entries.append((lines, tag, entry.number or 1))
        if (height := height - len(lines)) <= 0:
            break
    return entries or [([[Span(t("ui.empty.log"), "dim")]], "", 1)]


class LogPane(Pane):
    ALLOW_SELECT = True
    title_key = "ui.pane.log"
    action = "history"

    def __init__(self, context: Context, line: CommandLine) -> None:
        super().__init__(context)
        self._line = line
        self._said: list[Line] = []
        self._scrolled_in: GameState | None = None

    def prepare(self, width: int) -> int:
        """Work out the preview or the last answer, and return the height that it needs."""
        line = self._line.answer
        if not line and self._line.is_open:
            line = self._line.preview()
        self._said = wrap_clauses(line, width, 2) if line else []
        return len(self._said)

    def latest_height(self, width: int) -> int:
        return len(_tail(self.context, width, 1, 0)[0][0])

    def lines(self, width: int, height: int) -> list[Line]:
        """Here `top` counts back from the end, to which each action returns."""
        self.caption()
        back = max(0, -self.top) if self.context.state is self._scrolled_in else 0
        entries = _tail(self.context, width, height + back, int(height > 4))
        lines: list[Line] = []
        room = height + back - len(self._said[:height])
        for entry, tag, _ in entries:
            # Of an entry that does not fit, the beginning says the most.
            if shown := cut_short(entry, room - len(lines), width - cell_len(tag)):
                first = [*fit_line(shown[0], width - cell_len(tag)), Span(tag, "dim")]
                lines = [first, *shown[1:], *lines]
        back = min(back, max(0, len(lines) - room + back))
        self.top, self._scrolled_in = -back, self.context.state
        total = len(lines) + entries[-1][2] - 1  # Each action not yet read counts as a line.
        if total > (seen := len(lines) - back) > 0:
            self.shown_part = (total - len(lines)) / total, (total - len(lines) + seen) / total
        return lines[: len(lines) - back] + self._said[:height]
