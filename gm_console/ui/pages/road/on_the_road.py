"""A journey under way: today and tonight, the food, what lies ahead, and the next step."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import cast

from rich.cells import cell_len

from gm_console.engine.outcome import Outcome
from gm_console.rules.combat.foes import after_the_fight
from gm_console.rules.core.command import Command
from gm_console.rules.core.state import Journey
from gm_console.rules.core.subjects import Place
from gm_console.rules.road.days import Arrive, NextDay
from gm_console.rules.road.groups import Group, groups, tonight_at
from gm_console.rules.road.journey import Delay, SetOut
from gm_console.rules.road.morning import Night, QuietNight, Rested, yet_to_camp
from gm_console.rules.road.parting import Leave, Stop
from gm_console.rules.road.places import place_names
from gm_console.rules.road.rations import eaters, stock_of
from gm_console.rules.road.roads import ROADS, days_of
from gm_console.rules.road.watch import WATCHES, SetWatches, Watch, night_in_shifts
from gm_console.ui.context import Context
from gm_console.ui.drawing.gauges import road
from gm_console.ui.drawing.spans import Line, Span, fit, joined
from gm_console.ui.entries import Entries
from gm_console.ui.forms.cells import Button, CellKey
from gm_console.ui.forms.layout import SPACE, Prose, Row, inset
from gm_console.ui.forms.page import Page
from gm_console.ui.pages.core.due import due_rows
from gm_console.ui.pages.core.moment import moment_rows
from gm_console.ui.pages.core.roll_card import afterthoughts, roll_rows
from gm_console.ui.pages.road.group_row import group_of, travellers_rows
from gm_console.ui.pages.road.road_rows import ahead_rows, road_links
from gm_console.ui.requests import Do, OpenForm, OpenTab, Request

_DIGITS = {"longer": 5, "stop": 6, "leave": 7}
"""After those of the console's suggestions."""


class OnTheRoadPage(Page[Entries]):
    tab, is_tab, takes_letters = "travel", True, False
    shown_elsewhere = (QuietNight, Rested)

    def __init__(self, context: Context, hero: str) -> None:
        super().__init__(context)
        self._hero = hero

    @property
    def _group(self) -> Group:
        return group_of(self.state, self._hero)

    @property
    def _journey(self) -> Journey:
        return cast(Journey, self.state.journey_of(self._hero))

    @property
    def _tonight(self) -> Place | None:
        return tonight_at(self.state, self.state.hero(self._hero))

    def is_stale(self) -> bool:
        return not any(self._hero in each.ids and each.journey for each in groups(self.state))

    def rows(self) -> Iterator[Row]:
        journey = self._journey
        yield from travellers_rows(self.state, self._hero)
        yield from self._track()
        yield from self._luck()
        yield from due_rows(self)
        yield from moment_rows(self, [SetOut, Watch])
        yield SPACE
        yield from self._facts()
        later = [each.place for each in journey.waypoints if each.day > journey.day]
        goal = self.state.places.named(journey.to)
        yield from ahead_rows(self, journey.days_left, [*later, goal.id if goal else None])
        yield SPACE
        yield from self._steps()

    def _track(self) -> Iterator[Row]:
        t, journey = self.t, self._journey
        key = "ui.travel.spirit" if journey.spirit else "ui.travel.road"
        title = [
            Span(t(key, to=journey.to), "bold"),
            Span(t("ui.travel.guide", name=journey.guide), "dim"),
        ]
        day = Span(t("ui.travel.day_of", day=journey.day, days=journey.days), "accent")
        track = [*road(journey, min(30, self.width - 18)), Span("  "), day]
        if self.roomy:
            yield from (Prose(title), Prose(track))
        else:
            yield [inset(track), inset(title)]

    def _luck(self) -> Iterator[Row]:
        """What the guide's roll brought."""
        t, journey = self.t, self._journey
        boons = [Span(f"✓ {t(f'moves.journey.{pick}')}  ", "good") for pick in journey.picked]
        if journey.twist:
            boons.append(Span(f"✗ {t(f'moves.journey.twist.{journey.twist}')}", "bad"))
        yield from [Prose(boons)] if boons else []
        roll = self.state.last_roll
        if roll and roll.action == journey.action and journey.day == 1 and not boons:
            yield from roll_rows(self, roll)
            yield from afterthoughts(self, roll)

    def _facts(self) -> Iterator[Row]:
        t, state = self.t, self.state
        shifts = night_in_shifts(state, WATCHES.of(state), self._group.heroes)
        order = " → ".join(shift.watcher.name for shift in shifts)
        facts = {
            "way": self._stops(),
            "watches": [Span(order, "", OpenForm(SetWatches, returns=True))] if order else [],
            "food": self._food(),
        }
        names = {key: t(f"ui.travel.fact.{key}") for key, line in facts.items() if line}
        width = max(map(cell_len, names.values())) + 1
        for key, name in names.items():
            yield Prose([Span(fit(name, width), "dim"), *facts[key]], width)

    def _stops(self) -> Line:
        t, state, journey = self.t, self.state, self._journey
        facts = []
        if place := self._tonight:
            text = t("ui.travel.tonight", place=place.name, dangerous=place.dangerous)
            facts.append(Span(text, "warn bold" if place.dangerous else "bold"))
        for each in [each for each in journey.waypoints if each.day > journey.day][:2]:
            for name in place_names(state, [each.place]):
                facts.append(Span(t("ui.travel.later", place=name, day=each.day)))
        return joined(facts)

    def _food(self) -> Line:
        t, state, journey = self.t, self.state, self._journey
        heroes, facts = eaters(state, self._group.heroes), []
        unpaid: dict[tuple[int, bool], list[str]] = defaultdict(list)
        yet_to_eat = 0
        for hero in heroes:
            if (traveller := journey.traveller(hero.id)) and traveller.paid < journey.days:
                unpaid[traveller.paid, hero.supplies + state.leader(hero.id).supplies > 0].append(
                    hero.name
                )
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
            food = sum(hero.supplies for hero in heroes) + stock_of(
                state.stashes_with(self._group.heroes)
            )
            short = max(0, back * len(heroes) + yet_to_eat - food)
            key = "ui.travel.back_short" if short else "ui.travel.back_fed"
            facts.append(Span(t(key, short=short, days=back), "" if short else "dim"))
        return joined(facts)

    def _days_back(self) -> int:
        """From the goal to where the journey began, if that is a place."""
        state, journey = self.state, self._journey
        if not journey.origin or not (goal := state.places.named(journey.to)):
            return 0
        way = ROADS.of(state).way(journey.origin, goal.id, journey.spirit)
        return days_of(way) if way else journey.planned

    def _steps(self) -> Iterator[Row]:
        t, context, group = self.t, self.context, self._group
        ways = [
            context.chip("watch", t("ui.travel.stirs")),
            context.chip("camp", t("ui.hint.camp")),
        ]
        if self._journey.origin:
            ways.append(context.chip("map", t("ui.hint.map")))
        yield [
            Button("onward", self.commit_label(), action=self.commit, is_commit=True),
            *map(inset, ways),
        ]
        party = group.ids if self.state.journeys[1:] else None
        at = {"at": self._tonight.name} if self._tonight else {}
        steps: dict[str, Request] = {
            "day": Do([NextDay()], by="form"),
            "longer": Do([Delay(change=1, party=party)], by="form"),
            "shorter": Do([Delay(change=-1, party=party)], by="form"),
            "arrive": Do([Arrive(party=party)], by="form"),
            "stop": OpenForm(Stop, at | ({"party": party} if party else {})),
            "leave": OpenForm(Leave, at | {"who": group.ids}),
        }
        yield SPACE
        buttons = (
            Button(n, t(f"ui.travel.{n}"), action=ask, number=_DIGITS.get(n, 0))
            for n, ask in steps.items()
        )
        yield [*buttons, *road_links(self, group)]

    def first_cell(self) -> CellKey:
        return "onward"

    def commands(self) -> Sequence[Command]:
        state = self.state
        if any(state.camp_of(hero.id) and state.journey_of(hero.id) for hero in state.party):
            return []
        tired = [hero.id for hero in yet_to_camp(state)]
        return after_the_fight(state, Night(party=tired) if tired else NextDay())

    def commit(self) -> Request | None:
        return super().commit() or OpenTab("camp")

    def commit_label(self) -> str:
        commands = self.commands()
        return self.t(f"forms.title.{commands[-1].verb}" if commands else "ui.travel.to_camp")

    def preview(self, outcome: Outcome) -> Line:
        """A night's healing is told in brief, so that the morning's news has room."""
        line = super().preview(outcome)
        healed = [e for e in outcome.events if isinstance(e, Rested) and e.after > e.before]
        gains = ", ".join(f"{each.who.name} {each.before}→{each.after}" for each in healed)
        return [*line[:1], *joined([Span(gains, "good"), Span("")]), *line[1:]] if gains else line
