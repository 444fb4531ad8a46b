"""The Camp tab: making camp, then the three questions as one grid."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, cast

from pydantic import Field

from gm_console.engine.outcome import Outcome
from gm_console.engine.standing import Asks
from gm_console.rules.core.characters import Ally, Hero, Member
from gm_console.rules.core.command import Command
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.state import Camp
from gm_console.rules.core.time import CALENDAR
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
    campers,
    likely_answers,
    yet_to_camp,
)
from gm_console.rules.road.rations import road_ration
from gm_console.rules.road.watch import WATCHES, Watch, has_watched, night_in_shifts, shifts
from gm_console.ui.context import Context
from gm_console.ui.drawing.offers import Offer
from gm_console.ui.drawing.spans import Span, joined
from gm_console.ui.entries import Entries
from gm_console.ui.forms.cells import Bound, Button, Cell, CellKey, Toggle, attribute, item
from gm_console.ui.forms.fields import FieldEntries, Fields, align
from gm_console.ui.forms.layout import SPACE, Prose, Row, inset, label, prose
from gm_console.ui.forms.page import AnyPage, Page
from gm_console.ui.forms.roster import Roster
from gm_console.ui.pages.core.moment import moment_rows
from gm_console.ui.pages.core.roll_card import afterthoughts, roll_rows
from gm_console.ui.pages.road.group_row import camp_options, campmates, group_rows, likely_camper
from gm_console.ui.pages.road.night_rows import night_rows
from gm_console.ui.requests import Do, OpenPage


class CampEntries(Entries):
    fields: FieldEntries = Field(default_factory=dict)
    ticks: dict[tuple[str, str], bool] = Field(default_factory=dict)
    """By column and hero."""
    morning: bool | None = None
    others_sleep: bool = True


def camp_tab(context: Context, hero: str = "") -> AnyPage:
    hero = hero or likely_camper(context, camps_first=True)
    return (CampPage if context.state.camp_of(hero) else MakingCampPage)(context, hero)


def camp_answers_waiting(context: Context) -> Iterator[Offer]:
    if heroes := [hero for hero, slot in context.sent() if slot in ("camp", "armor")]:
        text = context.t("ui.phones.camp", names=[context.state.hero(id).name for id in heroes])
        yield Offer(text, OpenPage(partial(camp_tab, hero=heroes[0])))


class _CampTab(Page[CampEntries]):
    model, tab, is_tab = CampEntries, "camp", True
    shown_elsewhere = (CampBroken, Rested, Unrested, LeftOut)

    def __init__(self, context: Context, hero: str) -> None:
        super().__init__(context)
        self._hero, self._was_camped = hero, self.state.camp_of(hero) is not None
        self.subject = f"{hero} {self._was_camped} {CALENDAR.of(self.state).day}"

    @property
    def _heroes(self) -> list[Hero]:
        return campmates(self.state, self._hero)

    def is_stale(self) -> bool:
        return not self._heroes or (self.state.camp_of(self._hero) is not None) != self._was_camped

    @property
    def _form(self) -> str:
        """The one that the phones have for this page."""
        return "camp" if self._was_camped else "armor"

    def _sent(self, who: Member) -> Any:
        return self.context.sent().get((who.id, self._form))

    def _sent_rows(self) -> Iterator[Row]:
        if names := [hero.name for hero in self._heroes if self._sent(hero)]:
            yield prose(self.t("ui.phones.filled", name=names), "accent")

    def asks(self) -> Asks:
        return {hero.id: {"form": self._form} for hero in self._heroes}

    def _tick(self, column: str, hero: Member, usual: bool, hint: str = "") -> Toggle:
        key, sent = (column, hero.id), self._sent(hero)
        usual = sent.answers.get(column, usual) if sent else usual
        return Toggle(key, "", item(self.entries.ticks, key, usual), hint=hint)

    def footnotes(self) -> Iterator[Prose]:
        yield prose(self.t("moves.camp.rule"), "dim")


class MakingCampPage(_CampTab):
    def _fields(self) -> Fields:
        place = tonight_at(self.state, self._heroes[0])
        presets = {"dangerous": bool(place and place.dangerous)}
        return Fields(self.context, MakeCamp, self.entries.fields, ["at", "dangerous"], presets)

    def _grid(self) -> list[tuple[Hero, Toggle, Toggle | None]]:
        """Each hero who could camp, whether they do, and whether in armour if they have any."""
        heroes, hint = self._heroes, self.t("ui.camp.armored")
        return [
            (
                hero,
                self._tick("here", hero, hero in heroes),
                self._tick("armored", hero, False, hint)
                if hero.protection and not hero.form
                else None,
            )
            for hero in self.state.party
            if not self.state.camp_of(hero.id)
        ]

    def rows(self) -> Iterator[Row]:
        t, state, fields, grid = self.t, self.state, self._fields(), self._grid()
        yield from group_rows(camp_options(state), self._hero, camp_tab)
        yield align(fields.cells(), self.width)
        if fields.value("dangerous"):
            here = [hero for hero, is_here, _ in grid if is_here.value]
            yield from night_rows(self, night_in_shifts(state, WATCHES.of(state), here), [])
        yield SPACE
        headings = [
            t("ui.camp.here"),
            *([t("forms.label.armored")] if any(a for *_, a in grid) else []),
        ]
        roster = Roster((hero for hero, *_ in grid), headings, self.width - 12)
        yield roster.header()
        for hero, is_here, armored in grid:
            armor = label(t("ui.camp.armor", armor=hero.protection), "dim")
            yield roster.row(hero, [is_here, armored, armor] if armored else [is_here])
        yield from self._sent_rows()

    def first_cell(self) -> CellKey:
        return next((armored.key for *_, armored in self._grid() if armored), "dangerous")

    def commands(self) -> Sequence[Command]:
        here = {hero.id: armored for hero, is_here, armored in self._grid() if is_here.value}
        armored = [id for id, tick in here.items() if tick and tick.value]
        return [self._fields().build(party=list(here), armored=armored)]

    def commit_label(self) -> str:
        return self.t("ui.camp.make")


class CampPage(_CampTab):
    takes_letters = False

    @property
    def _camp(self) -> Camp:
        return cast(Camp, self.state.camp_of(self._hero))

    @property
    def _resting(self) -> list[Hero]:
        return [hero for hero in self._heroes if hero.status == "alive"]

    def _answers(self, hero: Hero) -> dict[str, Toggle]:
        usual = likely_answers(self.state, self._camp, hero)
        return {q: self._tick(q, hero, yes, self.t(f"ui.camp.{q}")) for q, yes in usual.items()}

    def _said_yes(self, question: str) -> list[str]:
        return [hero.id for hero in self._resting if self._answers(hero)[question].value]

    def _morning(self) -> Bound:
        """A camp in which nobody sleeps is a halt. The day turns with the last open camp."""
        is_night = bool(self._said_yes("sleep")) or self._camp.dangerous or self._camp.disturbed
        return attribute(self.entries, "morning", is_night and not manned_camps(self.state)[1:])

    def rows(self) -> Iterator[Row]:
        t, state, camp = self.t, self.state, self._camp
        yield from group_rows(camp_options(state), self._hero, camp_tab)
        yield self._heading()
        roll = state.last_roll
        if roll and roll.verb == Watch.verb and has_watched(state, camp, roll.hero):
            yield from (*roll_rows(self, roll), *afterthoughts(self, roll))
        yield from moment_rows(self, [Watch])
        yield from [SPACE] if roll and roll.verb == Watch.verb else []
        yield from night_rows(
            self, shifts(state, camp), camp.watchers, camp.disturbed, bool(camp.watchers)
        )
        yield SPACE
        roster = Roster(
            campers(state, camp),
            [t(f"forms.label.{q}") for q in QUESTIONS],
            self.width - 19,
            least=5,
        )
        yield roster.header()
        outcome = self.outcome()
        for hero in self._resting:
            yield roster.row(hero, [*self._answers(hero).values()], self._gain(hero, outcome))
            for ally in state.allies_with([hero.id]):
                yield roster.row(ally, self._ally_ticks(ally, outcome), self._gain(ally, outcome))
        yield list(self._last_cells())
        yield from self._sent_rows()

    def _gain(self, who: Member, outcome: Outcome | Refusal | None) -> Cell:
        after = outcome.state.member(who.id) if isinstance(outcome, Outcome) else who
        gain = f" → {after.body.hp}" if after.body.hp != who.body.hp else ""
        eaten = who.supplies - after.supplies
        eats = self.t("ui.camp.eats", count=eaten) if eaten > 0 else ""
        return inset([Span(f"{who.body.hp:>3}"), Span(gain, "good"), Span(eats, "dim")])

    def _ally_ticks(self, ally: Ally, outcome: Outcome | Refusal | None) -> list[Cell]:
        """As the dry run has them, since a meal depends on what the heroes leave."""
        events = outcome.events if isinstance(outcome, Outcome) else []
        yeses = [
            q for e in events if isinstance(e, Rested) and e.who.id == ally.id for q in e.yeses
        ]
        return [self._tick(q, ally, q in yeses, self.t(f"ui.camp.{q}")) for q in QUESTIONS]

    def _heading(self) -> list[Cell]:
        t, state, camp = self.t, self.state, self._camp
        place = tonight_at(state, self._heroes[0])
        facts = [camp.at or (place.name if place else t("moves.camp.name"))]
        facts += [
            t(f"ui.camp.{fact}") for fact in ("dangerous", "disturbed") if getattr(camp, fact)
        ]
        watchers = [state.anyone(id).name for id in camp.watchers]
        watch = t("ui.camp.watchers", names=watchers) if watchers else t("ui.camp.set_watch")
        return [
            inset(joined(Span(fact, "bold") for fact in facts)),
            inset(self.context.chip("watch", watch)),
        ]

    def _last_cells(self) -> Iterator[Cell]:
        t, state, morning = self.t, self.state, self._morning()
        yield Toggle("morning", t("ui.camp.morning"), morning)
        if morning.value and (others := yet_to_camp(state)):
            text = t("ui.camp.others", names=[hero.name for hero in others])
            yield Toggle("others", text, attribute(self.entries, "others_sleep"))
        for hero in (hero for hero in state.party if not state.camp_of(hero.id)):
            if state.journey_of(hero.id) in (None, state.journey_of(self._hero)):
                joining = Do([JoinCamp(who=[hero.id], party=self._camp.party)], by="aside")
                yield Button(("join", hero.id), t("ui.camp.join", name=hero.name), action=joining)

    def footnotes(self) -> Iterator[Prose]:
        if any(road_ration(self.state, hero) for hero in self._resting):
            yield prose(self.t("ui.camp.road_rations"), "dim")
        yield from super().footnotes()

    def first_cell(self) -> CellKey:
        return next(((QUESTIONS[0], hero.id) for hero in self._resting), None)

    def commands(self) -> Sequence[Command]:
        answers: dict[str, Any] = {question: self._said_yes(question) for question in QUESTIONS}
        is_short = {"sleep": False} if self._camp.disturbed or not answers["sleep"] else {}
        answers["allies"] = {
            ally.id: is_short
            | {q: yes for (q, id), yes in self.entries.ticks.items() if id == ally.id}
            for ally in self.state.allies_with(self._camp.party)
        }
        answers["party"] = self._camp.party if self.state.camps[1:] else None
        morning, others = self._morning().value, yet_to_camp(self.state)
        if morning and others and self.entries.others_sleep:
            return [BreakCamp(**answers), Night(party=[hero.id for hero in others])]
        return [BreakCamp(**answers, morning=morning)]

    def commit_label(self) -> str:
        return self.t("ui.camp.to_morning" if self._morning().value else "forms.title.break")
