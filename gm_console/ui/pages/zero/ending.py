"""The end of session zero: where it all begins, and what is unfinished."""

from collections.abc import Callable, Iterator, Sequence

from pydantic import Field

from gm_console.engine.commands import StartAdventure
from gm_console.rules.combat.scenes import SCENES
from gm_console.rules.core.characters import Hero
from gm_console.rules.core.command import Command
from gm_console.rules.core.state import GameState
from gm_console.rules.core.time import CALENDAR
from gm_console.rules.files.prepared import ADVENTURES
from gm_console.rules.gear.belongings import AddItem
from gm_console.rules.heroes.pools import Learn
from gm_console.rules.heroes.sheet import Set
from gm_console.rules.people.bonds import WriteBond, points_left
from gm_console.rules.road.almanac import SetDate
from gm_console.rules.road.places import At
from gm_console.ui.context import Context
from gm_console.ui.entries import Entries
from gm_console.ui.forms.cells import Button, CellKey, Link
from gm_console.ui.forms.fields import FieldEntries, Fields, align
from gm_console.ui.forms.layout import SPACE, Row, label, prose, title
from gm_console.ui.forms.page import AnyPage, Page
from gm_console.ui.forms.part import HOME
from gm_console.ui.pages.zero.progress import (
    ZeroEntries,
    go_to,
    has_no_place,
    has_play_begun,
    newcomers,
    unwritten_pairs,
)
from gm_console.ui.requests import OpenForm, OpenPage, OpenTab, Presets, Request


def has_nothing_to_play(state: GameState) -> bool:
    return bool(state.party) and not (
        has_play_begun(state) or ADVENTURES.of(state) or SCENES.of(state)
    )


def _adventure_button(context: Context, number: int) -> list[Button]:
    button = Button(
        "adventure", context.t("ui.zero.adventure"), action=OpenForm(StartAdventure), number=number
    )
    return [button] if has_nothing_to_play(context.state) else []


class BeginningEntries(Entries):
    saved_as = "beginning"

    fields: FieldEntries = Field(default_factory=dict)


class BeginningPage(Page[BeginningEntries]):
    model = BeginningEntries

    def __init__(self, context: Context, onward: Callable[[Context], AnyPage]) -> None:
        super().__init__(context)
        self._onward = onward

    def is_stale(self) -> bool:
        return not self.state.party

    def _fields(self) -> tuple[Fields, Fields]:
        entered, party = self.entries.fields, {"who": [hero.id for hero in self.state.party]}
        place = Fields(self.context, At, entered, ["place"], party)
        return place, Fields(self.context, SetDate, entered, ["day", "month"])

    def rows(self) -> Iterator[Row]:
        t = self.t
        yield from (title(t("ui.action.zero")), SPACE, prose(t("ui.zero.ask.beginning"), "bold"))
        yield align([cell for each in self._fields() for cell in each.cells()], self.width)
        yield from ([label(t("forms.audience.players"), "dim")], SPACE)
        yield [
            Button("skip", t("ui.zero.skip"), action=self._skip, number=1),
            *_adventure_button(self.context, 2),
        ]

    def _skip(self) -> Request:
        go_to(self.context, "summary")
        return OpenPage(self._onward)

    def commands(self) -> Sequence[Command]:
        return [each.build() for each in self._fields() if any(map(each.value, each.names))]

    def commit(self) -> Request | None:
        return super().commit() or self._skip()

    def commit_label(self) -> str:
        return self.t("ui.zero.next")

    def next_page(self) -> AnyPage:
        go_to(self.context, "summary")
        return self._onward(self.context)


class UnfinishedPage(Page[Entries]):
    """Each thing opens the form that fills it."""

    takes_letters = False

    def __init__(self, context: Context, onward: Callable[[Context], AnyPage]) -> None:
        super().__init__(context)
        self._onward = onward

    def _lacks(self, hero: Hero) -> Iterator[tuple[str, type[Command], Presets]]:
        t, is_new = self.t, hero in newcomers(self.context)
        wanted: dict[str, tuple[object, type[Command], Presets]] = {
            "archetype": (hero.archetype, Set, {}),
            "stats": (any(hero.stats.values()), Set, {}),
            "drive": (hero.drive, Set, {}),
            "past": (any(bond.past for bond in hero.bonds), WriteBond, {"past": True}),
            "gear": (hero.items, AddItem, {}),
            "moves": (hero.moves, Learn, {}),
        }
        for name, (has, command, presets) in wanted.items() if is_new else ():
            yield from [] if has else [(t(f"ui.zero.lacks.{name}"), command, presets)]
        for one, other in unwritten_pairs(self.context):
            yield from [(f"→ {other.name}", WriteBond, {"other": other.id})] if one is hero else []
        left = points_left(self.state, hero) or 0
        if is_new and left > 0 and self.state.party[1:]:
            yield t("ui.zero.lacks.points", left=left), WriteBond, {}

    def _unfinished(self) -> Iterator[tuple[str, list[tuple[str, type[Command], Presets]]]]:
        t, state = self.t, self.state
        for hero in state.party:
            yield hero.name, [(text, c, {"who": hero.id} | p) for text, c, p in self._lacks(hero)]
        start: list[tuple[str, type[Command], Presets]] = []
        if has_no_place(state):
            start.append((t("ui.zero.lacks.place"), At, {"who": [h.id for h in state.party]}))
        if not CALENDAR.of(state).date:
            start.append((t("ui.zero.lacks.date"), SetDate, {}))
        yield t("ui.pane.party"), [] if has_play_begun(state) else start

    def rows(self) -> Iterator[Row]:
        t, unfinished = self.t, [each for each in self._unfinished() if each[1]]
        yield from (title(t("ui.action.zero")), SPACE)
        yield prose(t("ui.zero.unfinished" if unfinished else "ui.zero.all_done"), "bold")
        for name, things in unfinished:
            links = (
                Link((name, text), text, action=OpenForm(command, presets, returns=True))
                for text, command, presets in things
            )
            yield [label(f"{name}:"), *links]
        yield SPACE
        yield [
            Button("begin", self.commit_label(), action=self.commit, is_commit=True),
            Button("another", t("ui.zero.another"), action=self._another),
            *_adventure_button(self.context, 1),
        ]

    def first_cell(self) -> CellKey:
        return "begin"

    def _another(self) -> Request:
        go_to(self.context, "heroes")
        return OpenPage(self._onward)

    def commit(self) -> Request:
        self.context.entries.clear(ZeroEntries, "")
        return OpenTab(HOME, has_keys=False)

    def commit_label(self) -> str:
        return self.t("ui.zero.begin")
