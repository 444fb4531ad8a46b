"""A journey under way: today and tonight, the food, what lies ahead, and the next step."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from rich.cells import cell_len

from gm_console.rules.core.command import Command
from gm_console.rules.core.event import Event
from gm_console.rules.core.state import Journey
from gm_console.rules.road.days import Arrive, NextDay
from gm_console.rules.road.groups import Group, tonight_at
from gm_console.rules.road.journey import Delay
from gm_console.rules.road.morning import Night, QuietNight, Rested, yet_to_camp
from gm_console.rules.road.places import place_names
from gm_console.rules.road.rations import stock_of
from gm_console.rules.road.roads import ROADS, days_of
from gm_console.rules.road.watch import WATCHES, night_in_shifts
from gm_console.ui.drawing.gauges import road
from gm_console.ui.drawing.spans import Line, Span, fit, joined
from gm_console.ui.forms.cells import Label
from gm_console.ui.forms.layout import SPACE, Prose, Row
from gm_console.ui.forms.page import Page
from gm_console.ui.pages.due import due_rows
from gm_console.ui.pages.moment import moment_rows
from gm_console.ui.pages.road_rows import ahead_rows, road_links
from gm_console.ui.pages.roll_card import afterthoughts, roll_rows
from gm_console.ui.requests import Do, OpenForm, OpenTab, OpenWaiting, Request

_HOTKEYS = {"longer": "f2", "stop": "f3", "leave": "f4"}


class OnTheRoad:
    shown_elsewhere: tuple[type[Event], ...] = (QuietNight, Rested)

    def __init__(self, page: Page, group: Group, journey: Journey) -> None:
        self._page, self._group, self._journey = page, group, journey
        self._tonight = tonight_at(page.state, group.heroes[0])

    def rows(self) -> Iterator[Row]:
        page, journey = self._page, self._journey
        yield from self._track()
        yield from self._luck()
        yield from due_rows(page)
        yield from moment_rows(page, ("journey", "watch"))
        yield SPACE
        yield from self._facts()
        later = [each.place for each in journey.waypoints if each.day > journey.day]
        goal = page.state.places.named(journey.to)
        yield from ahead_rows(page, journey.days_left, [*later, goal.id if goal else None])
        yield SPACE
        yield from self._steps()

    def _track(self) -> Iterator[Row]:
        page, t, journey = self._page, self._page.t, self._journey
        key = "ui.travel.spirit" if journey.spirit else "ui.travel.road"
        title = [
            Span(t(key, to=journey.to), "bold"),
            Span(t("ui.travel.guide", name=journey.guide), "dim"),
        ]
        day = Span(t("ui.travel.day_of", day=journey.day, days=journey.days), "accent")
        track = [*road(journey, min(30, page.width - 18)), Span("  "), day]
        if page.roomy:
            yield from (Prose(title), Prose(track))
        else:
            yield [Label("", line=track), Label("", line=title)]

    def _luck(self) -> Iterator[Row]:
        """What the guide's roll brought."""
        page, t, journey = self._page, self._page.t, self._journey
        boons = [Span(f"✓ {t(f'moves.journey.{pick}')}  ", "good") for pick in journey.picked]
        if journey.twist:
            boons.append(Span(f"✗ {t(f'moves.journey.twist.{journey.twist}')}", "bad"))
        if any(choice.action == journey.action for choice in page.state.choices):
            boons += page.offer("waiting", t("ui.action.waiting"), OpenWaiting("journey"))
        yield from [Prose(boons)] if boons else []
        roll = page.state.last_roll
        if roll and roll.action == journey.action and journey.day == 1 and not boons:
            yield from roll_rows(page, roll)
            yield from afterthoughts(page, roll)

    def _facts(self) -> Iterator[Row]:
        t, state = self._page.t, self._page.state
        shifts = night_in_shifts(state, WATCHES.of(state), self._group.heroes)
        order = " → ".join(shift.hero.name for shift in shifts)
        facts = {
            "way": self._stops(),
            "watches": [Span(order, "", OpenForm("watches", returns=True))] if order else [],
            "food": self._food(),
        }
        names = {key: t(f"ui.travel.fact.{key}") for key, line in facts.items() if line}
        width = max(map(cell_len, names.values())) + 1
        for key, name in names.items():
            yield Prose([Span(fit(name, width), "dim"), *facts[key]], width)

    def _stops(self) -> Line:
        t, state, journey = self._page.t, self._page.state, self._journey
        facts = []
        if place := self._tonight:
            text = t("ui.travel.tonight", place=place.name, dangerous=place.dangerous)
            facts.append(Span(text, "warn bold" if place.dangerous else "bold"))
        for each in [each for each in journey.waypoints if each.day > journey.day][:2]:
            for name in place_names(state, [each.place]):
                facts.append(Span(t("ui.travel.later", place=name, day=each.day)))
        return joined(facts)

    def _food(self) -> Line:
        t, state, journey = self._page.t, self._page.state, self._journey
        heroes, facts = self._group.heroes, []
        unpaid: dict[tuple[int, bool], list[str]] = defaultdict(list)
        yet_to_eat = 0
        for hero in heroes:
            if (traveller := journey.traveller(hero.id)) and traveller.paid < journey.days:
                unpaid[traveller.paid, hero.supplies > 0].append(hero.name)
                yet_to_eat += min(
                    hero.supplies, journey.days - max(traveller.paid, journey.day - 1)
                )
        for (paid, has_own), names in sorted(unpaid.items()):
            if has_own:
                facts.append(Span(t("ui.travel.from_bag", names=names, day=paid + 1)))
            else:
                facts.append(Span(t("ui.travel.hungry", names=names, day=paid + 1), "warn"))
        facts = facts or [Span(t("ui.travel.fed"))]
        if back := self._days_back():
            food = sum(hero.supplies for hero in heroes) + stock_of(state.stashes_with(heroes))
            short = max(0, back * len(heroes) + yet_to_eat - food)
            key = "ui.travel.back_short" if short else "ui.travel.back_fed"
            facts.append(Span(t(key, short=short, days=back), "" if short else "dim"))
        return joined(facts)

    def _days_back(self) -> int:
        """From the goal to where the journey began, if that is a place."""
        state, journey = self._page.state, self._journey
        if not journey.origin or not (goal := state.places.named(journey.to)):
            return 0
        way = ROADS.of(state).way(journey.origin, goal.id, journey.spirit)
        return days_of(way) if way else journey.planned

    def _steps(self) -> Iterator[Row]:
        page, t = self._page, self._page.t
        party = self._group.ids if page.state.journeys[1:] else None
        yield [
            page.button("onward", self.commit_label(), page.commit),
            Label(
                "",
                line=page.offer(
                    "watch", t("ui.travel.stirs"), OpenForm("watch", {"party": self._group.ids})
                ),
            ),
            Label("", line=page.offer("camp", t("ui.hint.camp"))),
            *[Label("", line=page.offer("map", t("ui.hint.map")))] * bool(self._journey.origin),
        ]
        steps = {
            "day": NextDay(),
            "longer": Delay(change=1, party=party),
            "shorter": Delay(change=-1, party=party),
            "arrive": Arrive(party=party),
        }
        at = {"at": self._tonight.name} if self._tonight else {}
        forms = {
            "stop": OpenForm("stop", at | ({"party": party} if party else {})),
            "leave": OpenForm("leave", at | {"among": self._group.ids}),
        }
        asks: dict[str, Request] = {n: Do([c], by="button") for n, c in steps.items()}
        yield SPACE
        yield [
            *(
                page.button(n, t(f"ui.travel.{n}"), ask, hotkey=_HOTKEYS.get(n, ""))
                for n, ask in (asks | forms).items()
            ),
            *road_links(page, self._group),
        ]

    @property
    def _is_anyone_camped(self) -> bool:
        state = self._page.state
        return any(state.camp_of(h.id) and state.journey_of(h.id) for h in state.party)

    def commands(self) -> Sequence[Command]:
        if self._is_anyone_camped:
            return []
        tired = [hero.id for hero in yet_to_camp(self._page.state)]
        return [Night(party=tired) if tired else NextDay()]

    def onward(self) -> Request:
        return Do(commands, by="form") if (commands := self.commands()) else OpenTab("camp")

    def commit_label(self) -> str:
        t, commands = self._page.t, self.commands()
        if not commands:
            return t("ui.travel.to_camp")
        return t(f"forms.title.{commands[0].verb}")
