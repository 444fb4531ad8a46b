"""The Camp tab: making camp, then the three questions as one grid."""

from collections.abc import Iterator, Sequence

from gm_console.engine.outcome import Outcome
from gm_console.rules.core.characters import Hero
from gm_console.rules.core.command import Command
from gm_console.rules.core.state import Camp
from gm_console.rules.road.camp import (
    QUESTIONS,
    BreakCamp,
    CampBroken,
    JoinCamp,
    MakeCamp,
    Rested,
    Unrested,
    campers,
    open_camp,
    road_ration,
    usual_answers,
)
from gm_console.ui.drawing.spans import Span, joined
from gm_console.ui.forms.cells import Cell, Label, Toggle
from gm_console.ui.forms.fields import Fields
from gm_console.ui.forms.layout import SPACE, Prose, Row, label, prose
from gm_console.ui.forms.page import Page
from gm_console.ui.forms.roster import Roster
from gm_console.ui.pages.roll_card import afterthoughts, roll_rows
from gm_console.ui.requests import Do


class CampPage(Page):
    shown_elsewhere = (CampBroken, Rested, Unrested)

    def rows(self) -> Iterator[Row]:
        if self.state.camp:
            yield from self._questions(self.state.camp)
        elif self.state.party:
            yield from self._making()
        else:
            yield prose(self.t("ui.empty.party"), "dim")

    def _making(self) -> Iterator[Row]:
        t, party = self.t, self.state.party
        self._fields = Fields(self, MakeCamp, {})
        yield self._fields.cells(["at", "dangerous"])
        yield SPACE
        armored = [hero for hero in party if hero.protection and not hero.form]
        headings = [t("ui.camp.here"), *([t("forms.label.armored")] if armored else [])]
        roster = Roster(party, headings, self.width - 12)
        yield roster.header()
        for hero in party:
            cells: list[Cell] = [self.add(Toggle(f"party.{hero.id}", default=True))]
            if hero in armored:
                cells.append(
                    self.add(Toggle(f"armored.{hero.id}", default=False, hint=t("ui.camp.armored")))
                )
                cells.append(label(t("ui.camp.armor", armor=hero.protection), "dim"))
            yield roster.row(hero, cells)

    def _questions(self, camp: Camp) -> Iterator[Row]:
        t, state = self.t, self.state
        facts = [camp.at or t("moves.camp.name"), *([t("ui.camp.dangerous")] * camp.dangerous)]
        facts += [t("ui.camp.disturbed")] * camp.disturbed
        watchers = [state.hero(id).name for id in camp.watchers]
        watch = t("ui.camp.watchers", names=watchers) if watchers else t("ui.camp.set_watch")
        yield [
            Label("", line=joined(Span(fact, "bold") for fact in facts)),
            Label("", line=self.offer("watch", watch)),
        ]
        yield SPACE
        party = self._resting()
        roster = Roster(party, [t(f"forms.label.{q}") for q in QUESTIONS], self.width - 19, least=5)
        answers = {hero.id: self._answers(hero) for hero in party}
        after = self.dry_run()
        yield roster.header()
        for hero in party:
            hp = after.state.hero(hero.id).body.hp if isinstance(after, Outcome) else hero.body.hp
            gain = f" → {hp}" if hp != hero.body.hp else ""
            note = Label("", line=[Span(f"{hero.body.hp:>3}"), Span(gain, "good")])
            if isinstance(after, Outcome) and after.state.hero(hero.id).supplies < hero.supplies:
                note.line.append(Span(t("ui.camp.eats"), "dim"))
            yield roster.row(hero, answers[hero.id], note)
        yield [
            self.button(
                hero.id,
                t("ui.camp.join", name=hero.name),
                Do([JoinCamp(who=[hero.id])], by="button"),
            )
            for hero in state.party
            if hero.id not in camp.party
        ]
        if (roll := state.last_roll) and roll.verb == "watch" and watchers:
            yield SPACE
            yield from roll_rows(self, roll)
            yield from afterthoughts(self, roll)

    def _resting(self) -> list[Hero]:
        return [hero for hero in campers(self.state) if hero.status == "alive"]

    def _answers(self, hero: Hero) -> list[Cell]:
        usual = usual_answers(self.state, hero)
        usual["sleep"] &= not open_camp(self.state).disturbed
        return [
            self.add(
                Toggle(f"{question}.{hero.id}", default=yes, hint=self.t(f"ui.camp.{question}"))
            )
            for question, yes in usual.items()
        ]

    def _ticked(self, column: str) -> list[str]:
        return [hero.id for hero in self.state.party if self.value(f"{column}.{hero.id}")]

    def draft_is_for(self) -> object:
        return (camp := self.state.camp) and (camp.party, camp.armored, camp.at)

    def footnotes(self) -> Iterator[Prose]:
        if self.state.camp and any(road_ration(self.state, hero) for hero in self._resting()):
            yield prose(self.t("ui.camp.road_rations"), "dim")
        yield prose(self.t("moves.camp.rule"), "dim")

    def first_cell(self) -> str | None:
        armored = (f"armored.{hero.id}" for hero in self.state.party)
        return next((key for key in armored if self.value(key) is not None), "camp.dangerous")

    def commands(self) -> Sequence[Command]:
        if self.state.camp:
            return [BreakCamp(**{question: self._ticked(question) for question in QUESTIONS})]
        if not self.state.party:
            return []
        party = self._ticked("party")
        armored = [id for id in self._ticked("armored") if id in party]
        return [self._fields.build(party=party, armored=armored)]

    def commit_label(self) -> str:
        return self.t("forms.title.break" if self.state.camp else "ui.camp.make")
