"""The Camp tab: making camp, then the three questions as one grid."""

from collections.abc import Iterator, Sequence
from typing import Any

from gm_console.engine.outcome import Outcome
from gm_console.rules.core.characters import Hero
from gm_console.rules.core.command import Command
from gm_console.rules.core.state import Camp
from gm_console.rules.core.turn import LeftOut
from gm_console.rules.road.camp import JoinCamp, MakeCamp
from gm_console.rules.road.groups import manned_camps, tonight_at
from gm_console.rules.road.morning import (
    QUESTIONS,
    BreakCamp,
    CampBroken,
    Night,
    Rested,
    Unrested,
    usual_answers,
    yet_to_camp,
)
from gm_console.rules.road.rations import road_ration
from gm_console.rules.road.watch import WATCHES, night_in_shifts, shifts
from gm_console.ui.drawing.spans import Span, joined
from gm_console.ui.forms.cells import Cell, Label, Toggle
from gm_console.ui.forms.fields import Fields
from gm_console.ui.forms.layout import SPACE, Prose, Row, label, prose
from gm_console.ui.forms.page import Page
from gm_console.ui.forms.roster import Roster
from gm_console.ui.pages.group_row import camp_chosen, group_rows
from gm_console.ui.pages.moment import moment_rows
from gm_console.ui.pages.night_rows import night_rows
from gm_console.ui.pages.roll_card import afterthoughts, roll_rows
from gm_console.ui.requests import Do, OpenForm


class CampPage(Page):
    shown_elsewhere = (CampBroken, Rested, Unrested, LeftOut)

    _camp: Camp | None = None

    def rows(self) -> Iterator[Row]:
        self._camp = None
        if not self.state.party:
            yield prose(self.t("ui.empty.party"), "dim")
            return
        options, at = camp_chosen(self)
        self._heroes, self._camp = options[at], self.state.camp_of(options[at][0].id)
        yield from group_rows(self, options, at)
        yield from self._questions(self._camp) if self._camp else self._making()

    def _making(self) -> Iterator[Row]:
        t, state = self.t, self.state
        party = [hero for hero in state.party if not state.camp_of(hero.id)]
        place = tonight_at(state, self._heroes[0])
        self._fields = Fields(self, MakeCamp, {"dangerous": bool(place and place.dangerous)})
        yield self._fields.cells(["at", "dangerous"])
        if self.value("camp.dangerous"):
            here = [
                hero
                for hero in party
                if self.memory.values.get(f"party.{hero.id}", hero in self._heroes)
            ]
            yield from night_rows(self, night_in_shifts(state, WATCHES.of(state), here), [])
        yield SPACE
        armored = [hero for hero in party if hero.protection and not hero.form]
        headings = [t("ui.camp.here"), *([t("forms.label.armored")] if armored else [])]
        roster = Roster(party, headings, self.width - 12)
        yield roster.header()
        for hero in party:
            cells: list[Cell] = [self.add(Toggle(f"party.{hero.id}", default=hero in self._heroes))]
            if hero in armored:
                cells.append(
                    self.add(Toggle(f"armored.{hero.id}", default=False, hint=t("ui.camp.armored")))
                )
                cells.append(label(t("ui.camp.armor", armor=hero.protection), "dim"))
            yield roster.row(hero, cells)

    def _questions(self, camp: Camp) -> Iterator[Row]:
        t, state = self.t, self.state
        place = tonight_at(state, self._heroes[0])
        facts = [camp.at or (place.name if place else t("moves.camp.name"))]
        facts += [t("ui.camp.dangerous")] * camp.dangerous
        facts += [t("ui.camp.disturbed")] * camp.disturbed
        watchers = [state.hero(id).name for id in camp.watchers]
        watch = t("ui.camp.watchers", names=watchers) if watchers else t("ui.camp.set_watch")
        yield [
            Label("", line=joined(Span(fact, "bold") for fact in facts)),
            Label("", line=self.offer("watch", watch, OpenForm("watch", {"party": camp.party}))),
        ]
        roll = state.last_roll
        if roll and roll.verb == "watch" and roll.hero in camp.watchers:
            yield from roll_rows(self, roll)
            yield from afterthoughts(self, roll)
        yield from moment_rows(self, ("watch",))
        yield from [SPACE] if roll and roll.verb == "watch" else []
        yield from night_rows(
            self, shifts(state, camp), camp.watchers, camp.disturbed, bool(camp.watchers)
        )
        yield SPACE
        party = self._resting()
        roster = Roster(party, [t(f"forms.label.{q}") for q in QUESTIONS], self.width - 19, least=5)
        answers = {hero.id: self._answers(camp, hero) for hero in party}
        morning = self._morning_cells()
        after = self.dry_run()
        yield roster.header()
        for hero in party:
            hp = after.state.hero(hero.id).body.hp if isinstance(after, Outcome) else hero.body.hp
            gain = f" → {hp}" if hp != hero.body.hp else ""
            note = Label("", line=[Span(f"{hero.body.hp:>3}"), Span(gain, "good")])
            if isinstance(after, Outcome) and after.state.hero(hero.id).supplies < hero.supplies:
                note.line.append(Span(t("ui.camp.eats"), "dim"))
            yield roster.row(hero, answers[hero.id], note)
        yield morning + [
            self.button(
                hero.id,
                t("ui.camp.join", name=hero.name),
                Do([JoinCamp(who=[hero.id], party=camp.party)], by="button"),
            )
            for hero in state.party
            if not state.camp_of(hero.id)
            and state.journey_of(hero.id) in (None, state.journey_of(self._heroes[0].id))
        ]

    def _resting(self) -> list[Hero]:
        return [hero for hero in self._heroes if hero.status == "alive"]

    def _answers(self, camp: Camp, hero: Hero) -> list[Cell]:
        usual = usual_answers(self.state, camp, hero)
        usual["sleep"] &= not camp.disturbed
        return [
            self.add(
                Toggle(f"{question}.{hero.id}", default=yes, hint=self.t(f"ui.camp.{question}"))
            )
            for question, yes in usual.items()
        ]

    def _morning_cells(self) -> list[Cell]:
        """A camp in which nobody sleeps is a halt. The day turns with the last open camp."""
        t, state = self.t, self.state
        is_night = bool(self._ticked("sleep")) or bool(
            self._camp and (self._camp.dangerous or self._camp.disturbed)
        )
        morning = Toggle(
            "morning", t("ui.camp.morning"), default=is_night and not manned_camps(state)[1:]
        )
        cells: list[Cell] = [self.add(morning)]
        if morning.value and (others := yet_to_camp(state)):
            text = t("ui.camp.others", names=[hero.name for hero in others])
            cells.append(self.add(Toggle("others", text, default=True)))
        return cells

    def _ticked(self, column: str) -> list[str]:
        return [hero.id for hero in self.state.party if self.value(f"{column}.{hero.id}")]

    def draft_is_for(self) -> object:
        return [(camp.party, camp.armored, camp.at) for camp in self.state.camps] or None

    def footnotes(self) -> Iterator[Prose]:
        if self._camp and any(road_ration(self.state, hero) for hero in self._resting()):
            yield prose(self.t("ui.camp.road_rations"), "dim")
        yield prose(self.t("moves.camp.rule"), "dim")

    def first_cell(self) -> str | None:
        armored = (f"armored.{hero.id}" for hero in self.state.party)
        keys = (*armored, "camp.dangerous", *(f"rest.{hero.id}" for hero in self.state.party))
        return next((key for key in keys if self.value(key) is not None), None)

    def commands(self) -> Sequence[Command]:
        if self._camp:
            answers: dict[str, Any] = {question: self._ticked(question) for question in QUESTIONS}
            answers["party"] = self._camp.party if self.state.camps[1:] else None
            if self.value("morning") and self.value("others"):
                return [BreakCamp(**answers), Night(party=[h.id for h in yet_to_camp(self.state)])]
            return [BreakCamp(**answers, morning=self.value("morning"))]
        if not self.state.party:
            return []
        party = self._ticked("party")
        armored = [id for id in self._ticked("armored") if id in party]
        return [self._fields.build(party=party, armored=armored)]

    def commit_label(self) -> str:
        if not self._camp:
            return self.t("ui.camp.make")
        return self.t("ui.camp.to_morning" if self.value("morning") else "forms.title.break")
