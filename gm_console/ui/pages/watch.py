"""Something stirs in the night: who is on watch, and their roll. It makes the camp if need be."""

from collections.abc import Iterator, Sequence
from functools import partial
from random import Random
from typing import Any

from gm_console.rules.core.characters import Hero
from gm_console.rules.core.command import Command
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.time import CALENDAR
from gm_console.rules.road.camp import MakeCamp
from gm_console.rules.road.groups import groups
from gm_console.rules.road.watch import (
    WATCHES,
    SetWatches,
    Watch,
    night_in_shifts,
    possible_watchers,
)
from gm_console.text.catalogue import signed
from gm_console.ui.context import Context
from gm_console.ui.forms.cells import Cell, Toggle
from gm_console.ui.forms.layout import SPACE, Prose, Row, prose
from gm_console.ui.forms.page import Page
from gm_console.ui.forms.roll_block import RollBlock
from gm_console.ui.keyboard import Key
from gm_console.ui.pages.group_row import camp_chosen, camp_options, choose_group, group_rows
from gm_console.ui.pages.night_rows import night_rows
from gm_console.ui.requests import Do, OpenForm, Reply


class WatchPage(Page):
    tab = "camp"

    def __init__(self, context: Context, party: list[str] | None = None) -> None:
        """Raises a `Refusal` if nobody could keep watch."""
        super().__init__(context)
        if party:
            choose_group(self, party[0])
        if not camp_options(self.state):
            raise Refusal("no_party")
        self._is_for: list[str] = []
        self._order: list[str] = []

    def rows(self) -> Iterator[Row]:
        t, state = self.t, self.state
        options, at = camp_chosen(self, camps_first=False)
        heroes, self._camp = options[at], state.camp_of(options[at][0].id)
        self._shifts = night_in_shifts(state, WATCHES.of(state), heroes)
        if self._is_for != (ids := [hero.id for hero in heroes]):
            self._is_for, self._order = ids, self._likely_watchers(heroes)
        yield from group_rows(self, options, at)
        names = [state.hero(id).name for id in self._order]
        title = t("ui.watch.falls_on", names=names) if self._shifts else t("ui.watch.order")
        yield prose(title, "accent bold")
        yield from night_rows(self, self._shifts, self._order)
        yield [self._watcher(hero) for hero in heroes]
        yield SPACE
        dice = RollBlock(self, self._watch).dice_cells()
        armor = [
            self.add(Toggle(f"armored.{hero.id}", t("ui.watch.armored", name=hero.name)))
            for hero in heroes
            if not self._camp and hero.protection and not hero.form
        ]
        self._block = RollBlock(self, self._watch, self._pitching())
        yield [*dice, *armor]
        yield from self._block.rows()
        if not self._shifts:
            yield SPACE
            yield [
                self.button("watches", t("forms.title.watches"), OpenForm("watches", returns=True))
            ]

    def _likely_watchers(self, heroes: list[Hero]) -> list[str]:
        state = self.state
        able = [hero.id for hero in possible_watchers(state, heroes)]
        if self._shifts:
            # The same until something is rolled or a day passes, so leaving is no second draw.
            moment = CALENDAR.of(state).day, state.last_roll and state.last_roll.action
            return [Random(f"{self.context.name} {moment}").choice(able)]
        # Watchers already set keep their order, but whoever is selected takes the next turn.
        hero, earlier = self.context.hero, self._camp.watchers if self._camp else []
        first = [hero.id] if hero and hero.id in able else able[:1]
        later = earlier if set(first) <= set(earlier) else []
        return list(dict.fromkeys([*first, *(id for id in later if id in able)]))

    def _watcher(self, hero: Hero) -> Cell:
        on_watch = hero.id in self._order
        turn = f"{self._order.index(hero.id) + 1}. " if on_watch and not self._shifts else ""
        text = f"{turn}{hero.name} {signed(hero.stats['instinct'])}"
        hint = self.t("ui.watch.other" if self._shifts else "ui.watch.hint")
        return self.button(
            hero.id, text, partial(self._toggle, hero.id), ticked=on_watch, hint=hint
        )

    def _toggle(self, id: str) -> None:
        self._order = [id] if self._shifts else _toggled(self._order, id)

    def _pitching(self) -> list[Command]:
        armored = [id for id in self._is_for if self.value(f"armored.{id}")]
        return [] if self._camp else [MakeCamp(party=self._is_for, armored=armored, dangerous=True)]

    def _watch(self, **words: Any) -> Command:
        return Watch(who=self._order, **words)

    def is_stale(self) -> bool:
        return not camp_options(self.state)

    def footnotes(self) -> Iterator[Prose]:
        yield prose(self.t("moves.watch.rule"), "dim")

    def first_cell(self) -> str | None:
        return "dice"

    def commands(self) -> Sequence[Command]:
        return [*self._pitching(), self._block.command()]

    def commit_label(self) -> str:
        return self.t("forms.roll.commit")


class WatchesPage(Page):
    """The standing order. Seat numbers, typed in turn, give a new one."""

    tab = "camp"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._order = list(WATCHES.of(self.state)) or [hero.id for hero in self.state.party]
        self._is_retyped = False

    def rows(self) -> Iterator[Row]:
        t, state = self.t, self.state
        yield prose(t("forms.title.watches"), "accent bold")
        yield [
            self.button(
                hero.id,
                hero.name,
                partial(self._toggle, hero.id),
                hotkey=str(seat),
                ticked=hero.id in self._order,
            )
            for seat, hero in enumerate(state.heroes, 1)
            if hero.status != "dead"
        ]
        yield SPACE
        for group in groups(state):
            yield from night_rows(self, night_in_shifts(state, self._order, group.heroes), [])
        yield prose(t("ui.watch.by_seat"), "dim")
        if WATCHES.of(state):
            yield [self.button("none", t("ui.watch.none"), Do([SetWatches(who=[])], by="button"))]

    def press(self, key: Key) -> Reply:
        if key.char.isdecimal() and not self._is_retyped:
            self._order, self._is_retyped = [], True
        return super().press(key)

    def _toggle(self, id: str) -> None:
        self._order = _toggled(self._order, id)

    def commands(self) -> Sequence[Command]:
        living = [hero.id for hero in self.state.heroes if hero.status != "dead"]
        return [SetWatches(who=[id for id in self._order if id in living])]

    def commit_label(self) -> str:
        return self.t("forms.save")


def _toggled(order: list[str], id: str) -> list[str]:
    return [other for other in order if other != id] if id in order else [*order, id]
