"""Something stirs in the night: who is on watch, and their roll. It makes the camp if need be."""

from collections.abc import Iterator, Sequence
from functools import partial
from random import Random
from typing import Any

from pydantic import Field

from gm_console.engine.standing import Asks
from gm_console.rules.core.characters import Ally, Hero, Member
from gm_console.rules.core.command import Command
from gm_console.rules.core.time import CALENDAR
from gm_console.rules.road.camp import MakeCamp
from gm_console.rules.road.groups import groups
from gm_console.rules.road.watch import (
    WATCHES,
    SetWatches,
    Watch,
    WatchShift,
    able_to_watch,
    night_in_shifts,
    possible_watchers,
)
from gm_console.text.catalogue import signed
from gm_console.ui.context import Context
from gm_console.ui.drawing.offers import MOST_NUMBERED, digit_of
from gm_console.ui.entries import Entries
from gm_console.ui.forms.cells import (
    Bound,
    Button,
    Cell,
    CellKey,
    Tickable,
    Toggle,
    attribute,
    item,
)
from gm_console.ui.forms.layout import SPACE, Prose, Row, prose, title
from gm_console.ui.forms.page import Page
from gm_console.ui.forms.roll_block import RollBlock, RollEntries
from gm_console.ui.forms.roster import seat_ticks, toggle
from gm_console.ui.keyboard import Key
from gm_console.ui.pages.core.sent import sent_by, sent_rows, take_roll
from gm_console.ui.pages.road.group_row import camp_options, campmates, group_rows, likely_camper
from gm_console.ui.pages.road.night_rows import night_rows
from gm_console.ui.requests import Do, OpenForm, Presets, Reply

_DECLINING = 9
"""8 is for the next group."""


class WatchEntries(Entries):
    order: list[str] | None = None
    armored: dict[str, bool] = Field(default_factory=dict)
    roll: RollEntries = Field(default_factory=RollEntries)


class WatchPage(Page[WatchEntries]):
    model, tab = WatchEntries, "camp"

    def __init__(
        self, context: Context, command: type[Command], presets: Presets, hero: str = ""
    ) -> None:
        super().__init__(context)
        self._hero = hero or likely_camper(context, camps_first=False)
        self.subject = f"{self._hero} {CALENDAR.of(self.state).day}"

    @property
    def _heroes(self) -> list[Hero]:
        return campmates(self.state, self._hero)

    @property
    def _shifts(self) -> list[WatchShift]:
        return night_in_shifts(self.state, WATCHES.of(self.state), self._heroes)

    def _order(self) -> Bound:
        state, camp = self.state, self.state.camp_of(self._hero)
        able = [hero.id for hero in possible_watchers(state, self._heroes)]
        if self._shifts:
            # The same until something is rolled or a day passes, so leaving is no second draw.
            moment = CALENDAR.of(state).day, state.last_roll and state.last_roll.action
            return attribute(
                self.entries, "order", [Random(f"{self.context.name} {moment}").choice(able)]
            )
        # Watchers already set keep their order, but whoever is selected takes the next turn.
        hero, earlier = self.context.hero, camp.watchers if camp else []
        first = [hero.id] if hero and hero.id in able else able[:1]
        later = [id for id in earlier if id in able] if set(first) <= set(earlier) else []
        return attribute(self.entries, "order", list(dict.fromkeys([*first, *later])))

    def suggestion(self) -> tuple[str, Any] | None:
        """From the player who rolls for the one on watch."""
        if not (order := self._order().value) or (
            self.entries.roll.dice and not self.entries.sent_as
        ):
            return None
        found = sent_by(self.context, self.state.leader(order[0]).id, "move", Watch.verb)
        return found if found and found[1].filled["who"] == order[0] else None

    def take(self, hero: str, sent: Any) -> None:
        take_roll(self.entries.roll, sent)
        if sent and self._order().value[:1] != [sent.filled["who"]]:
            self.entries.order = [sent.filled["who"]]

    def asks(self) -> Asks:
        watchers = self._order().value[:1]
        return {self.state.leader(id).id: {"form": Watch.verb, "way": id} for id in watchers}

    def _block(self) -> RollBlock:
        ids, first = [hero.id for hero in self._heroes], []
        if not self.state.camp_of(self._hero):
            armored = [id for id in ids if self.entries.armored.get(id)]
            first.append(MakeCamp(party=ids, armored=armored, dangerous=True))
        return RollBlock(
            self.context, self.entries.roll, partial(Watch, who=self._order().value), first
        )

    def rows(self) -> Iterator[Row]:
        t, state, order, block = self.t, self.state, self._order(), self._block()
        yield from sent_rows(self, _DECLINING)
        yield from group_rows(
            camp_options(state), self._hero, partial(WatchPage, command=Watch, presets={})
        )
        names = [state.anyone(id).name for id in order.value]
        yield title(t("ui.watch.falls_on", names=names) if self._shifts else t("ui.watch.order"))
        yield from night_rows(self, self._shifts, order.value)
        yield from (
            [self._watcher(who, order) for who in able_to_watch(state, self._heroes)],
            SPACE,
        )
        armor = [
            Toggle(
                ("armored", h.id),
                t("ui.watch.armored", name=h.name),
                item(self.entries.armored, h.id),
            )
            for h in self._heroes
            if block.first and h.protection and not h.form
        ]
        yield from ([*block.dice_cells(), *armor], *block.rows())
        if not self._shifts:
            yield SPACE
            yield [
                Button(
                    "watches", t("forms.title.watches"), action=OpenForm(SetWatches, returns=True)
                )
            ]

    def _watcher(self, hero: Member, order: Bound) -> Cell:
        """With standing shifts, only one is on watch."""
        on_watch, has_shifts = hero.id in order.value, bool(self._shifts)
        turn = f"{order.value.index(hero.id) + 1}. " if on_watch and not has_shifts else ""
        stat = signed(hero.stats["instinct"]) if isinstance(hero, Hero) else ""
        return Tickable(
            hero.id,
            f"{turn}{hero.name} {stat}".strip(),
            action=partial(toggle, order._replace(value=[]) if has_shifts else order, hero.id),
            is_ticked=on_watch,
            hint=self.t("ui.watch.other" if has_shifts else "ui.watch.hint"),
        )

    def is_stale(self) -> bool:
        return not self._heroes

    def footnotes(self) -> Iterator[Prose]:
        yield prose(self.t("moves.watch.rule"), "dim")

    def first_cell(self) -> CellKey:
        return "dice"

    def commands(self) -> Sequence[Command]:
        block = self._block()
        return [*block.first, block.command()]

    def commit_label(self) -> str:
        return self.t("forms.roll.commit")


class WatchesPage(Page[WatchEntries]):
    """The standing order. Seat numbers, typed in turn, give a new one."""

    model, tab = WatchEntries, "camp"

    def __init__(self, context: Context, command: type[Command], presets: Presets) -> None:
        super().__init__(context)

    @property
    def _allies(self) -> list[Ally]:
        """Their numbers follow the heroes' seats."""
        return [ally for ally in self.state.allies if ally.status == "alive"]

    def _order(self) -> Bound:
        usual = list(WATCHES.of(self.state)) or [hero.id for hero in self.state.party]
        return attribute(self.entries, "order", usual)

    def rows(self) -> Iterator[Row]:
        t, state, order = self.t, self.state, self._order()
        allies: list[Cell] = [
            Tickable(
                ally.id,
                ally.name,
                action=partial(toggle, order, ally.id),
                is_ticked=ally.id in order.value,
                digit=digit_of(seat) if seat <= MOST_NUMBERED else "",
            )
            for seat, ally in enumerate(self._allies, len(state.heroes) + 1)
        ]
        yield title(t("forms.title.watches"))
        yield from ([*seat_ticks(state, state.heroes, order), *allies], SPACE)
        for group in groups(state):
            yield from night_rows(self, night_in_shifts(state, order.value, group.heroes), [])
        yield prose(t("ui.watch.by_seat"), "dim")
        if WATCHES.of(state):
            yield [Button("none", t("ui.watch.none"), action=Do([SetWatches(who=[])], by="form"))]

    def press(self, key: Key, cell: Cell | None) -> Reply:
        ids = [one.id for one in self.state.heroes] + [one.id for one in self._allies]
        seats = {digit_of(seat): id for seat, id in enumerate(ids[:MOST_NUMBERED], 1)}
        if is_first := key.char in seats and self.entries.order is None:
            self.entries.order = [seats[key.char]]
        return is_first

    def commands(self) -> Sequence[Command]:
        living = [hero.id for hero in self.state.fighters if hero.status != "dead"]
        return [SetWatches(who=[id for id in self._order().value if id in living])]

    def commit_label(self) -> str:
        return self.t("forms.save")
