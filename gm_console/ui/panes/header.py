"""The top line: the campaign, the game session, and where the party is."""

from gm_console.text.party import whereabouts
from gm_console.ui.drawing.gauges import road
from gm_console.ui.drawing.spans import Line, Span, fit, joined, width_of
from gm_console.ui.panes.pane import Pane


class Header(Pane):
    def lines(self, width: int, height: int) -> list[Line]:
        context = self.context
        t, state, name = context.t, context.state, context.name
        saved = [Span(t("ui.saved") if width >= 100 else "✓", "good")]
        facts = joined(map(Span, ["", t("ui.where.game", n=state.session), *whereabouts(t, state)]))
        room = width - width_of(facts) - width_of(saved) - 1
        title = Span(fit(name, max(12, room)).rstrip(), "accent bold", context.request("campaigns"))
        line = [title, *facts]
        if state.journey:
            line += [Span("  "), *road(state.journey, min(24, room - width_of([title]) - 3))]
        line += [Span(" " * max(1, width - width_of(line + saved))), *saved]
        return [line]
