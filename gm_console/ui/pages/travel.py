"""The Travel tab: setting out, then the road day by day."""

from collections.abc import Iterator, Sequence
from typing import Any

from gm_console.engine.outcome import Outcome
from gm_console.rules.core.command import Command
from gm_console.rules.core.state import Journey
from gm_console.rules.road.journey import Arrive, Delay, Departed, NextDay, RationsShort, SetOut
from gm_console.ui.drawing.gauges import road
from gm_console.ui.drawing.spans import Span
from gm_console.ui.forms.cells import Cell, Label, Toggle
from gm_console.ui.forms.fields import Fields, align
from gm_console.ui.forms.layout import SPACE, Prose, Row, label, prose
from gm_console.ui.forms.page import Page
from gm_console.ui.forms.roll_block import RollBlock
from gm_console.ui.forms.roster import Roster
from gm_console.ui.pages.roll_card import afterthoughts, roll_rows
from gm_console.ui.requests import Do, OpenWaiting


class TravelPage(Page):
    shown_elsewhere = (Departed, RationsShort)

    def rows(self) -> Iterator[Row]:
        if self.state.journey:
            yield from self._track(self.state.journey)
        elif self.state.party:
            yield from self._setting_out()
        else:
            yield prose(self.t("ui.empty.party"), "dim")

    def _setting_out(self) -> Iterator[Row]:
        t, party = self.t, self.state.party
        wisest = max(party, key=lambda hero: hero.stats["mind"])
        self._fields = Fields(self, SetOut, {"guide": wisest.id})
        self._block = RollBlock(self, self._journey)
        cells = self._fields.cells(["guide", "to", "days", "spirit"], aligned=False)
        cells += self._block.dice_cells()
        if self.roomy:
            align(cells, self.width)
        yield cells
        going = {hero.id: self.add(Toggle(f"party.{hero.id}", default=True)) for hero in party}
        shortfalls = self._shortfalls()
        for hero in party:
            short = shortfalls.get(hero.id)
            key = "ui.travel.short" if short else "ui.travel.carries"
            going[hero.id].label = t(key, name=hero.name, supplies=hero.supplies, short=short)
        yield SPACE
        yield list(going.values())
        yield SPACE
        yield from self._block.rows()

    def _journey(self, **words: Any) -> Command:
        party = [hero.id for hero in self.state.party if self.value(f"party.{hero.id}")]
        return self._fields.build(party=party, **words)

    def _shortfalls(self) -> dict[str, int]:
        result = self.dry_run()
        events = result.events if isinstance(result, Outcome) else []
        return {e.who.id: e.short for e in events if isinstance(e, RationsShort)}

    def _track(self, journey: Journey) -> Iterator[Row]:
        t, state = self.t, self.state
        key = "ui.travel.spirit" if journey.spirit else "ui.travel.road"
        title = [
            Span(t(key, to=journey.to), "bold"),
            Span(t("ui.travel.guide", name=journey.guide), "dim"),
        ]
        day = [Span(t("events.day", day=journey.day, days=journey.days), "accent")]
        if self.roomy:
            yield from (Prose(title), prose(""))
        track = [*road(journey, min(30, self.width - 18)), Span("  "), *day]
        yield [Label("", line=line) for line in ([track] if self.roomy else [track, title])]
        boons = [Span(f"✓ {t(f'moves.journey.{pick}')}  ", "good") for pick in journey.picked]
        if journey.twist:
            boons.append(Span(f"✗ {t(f'moves.journey.twist.{journey.twist}')}", "bad"))
        if any(choice.action == journey.action for choice in state.choices):
            answer = OpenWaiting("journey")
            boons += self.offer("waiting", t("ui.action.waiting"), answer)
        yield from [Prose(boons)] if boons else []
        roll = state.last_roll
        if roll and roll.action == journey.action and journey.day == 1 and not boons:
            yield from roll_rows(self, roll)
            yield from afterthoughts(self, roll)
        yield SPACE
        yield from self._rations(journey)
        yield SPACE
        steps = {
            "day": NextDay(),
            "longer": Delay(change=1),
            "shorter": Delay(change=-1),
            "arrive": Arrive(),
        }
        yield [
            self.button(
                name,
                self.commit_label() if name == "day" else t(f"ui.travel.{name}"),
                Do([command], by="button"),
            )
            for name, command in steps.items()
        ]

    def _rations(self, journey: Journey) -> Iterator[Row]:
        heroes = [self.state.hero(traveller.hero) for traveller in journey.travellers]
        roster = Roster(heroes, [], self.width - 26)
        cells: list[Cell] = []
        for traveller, hero in zip(journey.travellers, heroes, strict=True):
            fed = traveller.paid >= journey.days
            text = self.t("ui.travel.fed" if fed else "ui.travel.hungry", day=traveller.paid + 1)
            if self.roomy:
                yield roster.row(hero, [], label(text, "dim" if fed else "warn"))
            elif not fed:
                cells.append(label(f"{hero.name}: {text}", "warn"))
        yield cells

    def footnotes(self) -> Iterator[Prose]:
        if not self.state.journey:
            move = "spirit" if self.value("journey.spirit") else "journey"
            yield prose(self.t(f"moves.{move}.rule"), "dim")

    def first_cell(self) -> str | None:
        return "journey.days"

    def commands(self) -> Sequence[Command]:
        if self.state.journey:
            return [NextDay()]
        return [self._block.command()] if self.state.party else []

    def commit_label(self) -> str:
        if not (journey := self.state.journey):
            return self.t("ui.travel.set_out")
        return self.t("forms.title.day" if journey.day < journey.days else "ui.travel.last_day")
