"""The party: each hero's row, and under it what must not be forgotten about them."""

from gm_console.rules.core.characters import Hero
from gm_console.text.party import conditions, counters
from gm_console.ui.drawing.spans import Line, Span, clickable, joined, width_of, wrap
from gm_console.ui.panes.pane import Pane
from gm_console.ui.panes.party_table import party_table
from gm_console.ui.requests import Choose

_INDENT = 4


class PartyPane(Pane):
    title_key = "ui.pane.party"
    action = "add_hero"

    alone = False
    """Whether the screen is too small for the Injuries and Supplies panes beside it."""

    def prepare(self, width: int) -> int:
        """Lay the table out, and return the height that shows all of it."""
        context = self.context
        heroes, selected = context.state.heroes, context.selected
        if not heroes:
            empty = Span(context.t("ui.empty.party"), "dim", context.request("add_hero"))
            self._header, self._blocks = wrap([empty], width), []
            return 2
        table = party_table(context.t, heroes, selected.id if selected else None, width, self.alone)
        self._header = table[:1]
        self._blocks = [
            (h, self._block(h, row, width)) for h, row in zip(heroes, table[1:], strict=True)
        ]
        return 1 + sum(len(block) for _, block in self._blocks)

    def lines(self, width: int, height: int) -> list[Line]:
        context = self.context
        body: list[Line] = []
        follow = None
        spare = max(0, height - 1 - len(self._blocks))
        for hero, (row, *below) in self._blocks:
            if below and not spare:
                # With no line to spare, a mark says that the sheet has more to tell.
                row = [Span(f"{row[0].text[:-1]}!", "warn bold"), *row[1:]]
            follow = len(body) if hero is context.selected else follow
            body += [clickable(line, Choose(hero.id)) for line in (row, *below[:spare])]
            spare -= len(below[:spare])
        return [*self._header, *self.window(body, height - 1, follow)]

    def _block(self, hero: Hero, row: Line, width: int) -> list[Line]:
        """Conditions stand at the end of the row if they fit there, and otherwise below it."""
        flags = [Span(*flag) for flag in conditions(self.context.t, self.context.state, hero)]
        flags += [] if self.alone else [Span(counter, "dim") for counter in counters(hero)]
        line = joined(flags)
        if width_of(row + line) + 2 <= width or not line:
            return [[*row, Span("  "), *line] if line else row]
        return [row, *wrap([Span(" " * _INDENT), *line], width, _INDENT)]
