"""The top line: the campaign, the game session, the day, and where the party is."""

from rich.cells import cell_len

from gm_console.rules.core.time import CALENDAR
from gm_console.rules.core.whereabouts import outward
from gm_console.rules.road.almanac import SetDate
from gm_console.rules.road.groups import Group, groups, manned_camps
from gm_console.text.party import when_text, where_text
from gm_console.ui.drawing.gauges import road
from gm_console.ui.drawing.spans import Line, Span, fit, fit_line, joined, width_of
from gm_console.ui.panes.pane import Pane
from gm_console.ui.requests import OpenForm, OpenTab

_LEAST_NAME = 12
_WHOLE, _SHORT_ROAD, _SHORT_DATE, _NO_GAME = range(4)
"""What gives way as the line grows too long, in this order."""


class Header(Pane):
    def lines(self, width: int, height: int) -> list[Line]:
        context, party = self.context, groups(self.context.state)
        saved = [Span(context.t("ui.saved") if width >= 100 else "✓", "good")]
        saved = [*self._phones(), *saved]
        room, whole = width - width_of(saved) - 1, cell_len(context.name)
        for brevity in (_WHOLE, _SHORT_ROAD, _SHORT_DATE, _NO_GAME):
            facts = self._facts(party, brevity)
            spare = room - width_of(facts)
            if spare >= (whole if brevity < _SHORT_DATE else min(whole, _LEAST_NAME)):
                name = fit(context.name, spare).rstrip()
                line = [Span(name, "accent bold", context.request("palette")), *facts]
                break
        else:
            line = facts[1:]
        journey = party[0].journey if len(party) == 1 else None
        if track := journey and road(journey, min(24, room - width_of(line) - 3)):
            line += [Span("  "), *track]
        return [[*fit_line(line, room), Span(" "), *saved]]

    def _phones(self) -> Line:
        """How many seats are connected, and how many suggestions wait."""
        context = self.context
        if not (phones := context.phones):
            return []
        key = "ui.phones.broken" if phones.problem else "ui.phones.header"
        text, click = context.t(key, count=len(phones.connected)), context.request("phones")
        line = [Span(f"{text} ", "bad" if phones.problem else "dim", click)]
        if count := sum(slot not in ("end", "camp", "armor") for _, slot in phones.waiting):
            line += [
                Span(f"»{count}", "accent reverse bold", context.request("waiting")),
                Span(" "),
            ]
        return line

    def _facts(self, party: list[Group], brevity: int) -> Line:
        t, state = self.context.t, self.context.state
        facts = [Span(t("ui.where.game", n=state.session))] if brevity < _NO_GAME else []
        when = when_text(t, CALENDAR.of(state), short=brevity >= _SHORT_DATE)
        journey, calendar = party[0].journey if len(party) == 1 else None, CALENDAR.of(state)
        if not (
            journey and journey.day == calendar.day and not (calendar.date or calendar.weather)
        ):
            facts.append(Span(when, click=OpenForm(SetDate)))  # Else the road's day says the same.
        if where := self._where(party, brevity):
            facts.append(Span(where, click=self.context.request("map")))
        if camps := manned_camps(state):
            at = camps[0].at if brevity == _WHOLE and not camps[1:] else ""
            facts.append(Span(t("ui.where.camp", at=at), click=OpenTab("camp")))
        return joined([Span(""), *facts])

    def _where(self, party: list[Group], brevity: int) -> str:
        t = self.context.t
        if len(party) != 1:
            return t("ui.where.groups", count=len(party)) if party else ""
        _, journey, place = party[0]
        if journey and brevity > _WHOLE:
            return t("ui.where.road_short", to=journey.to, day=journey.day, days=journey.days)
        names = [each.name for each in outward(self.context.state, place)] if place else []
        return where_text(t, journey, " › ".join(reversed(names[: 1 if brevity > _WHOLE else 2])))
