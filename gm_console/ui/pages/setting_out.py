"""The form of a journey: where to and by which way, who goes, the food, and the guide's roll."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from gm_console.rules.core import limits
from gm_console.rules.core.command import Command
from gm_console.rules.core.effects import SuppliesChanged
from gm_console.rules.core.event import Event
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.whereabouts import place_of
from gm_console.rules.road.groups import Group
from gm_console.rules.road.journey import Departed, SetOut
from gm_console.rules.road.places import place_names
from gm_console.rules.road.rations import RationsShort
from gm_console.rules.road.roads import Leg, days_of
from gm_console.ui.drawing.spans import Span
from gm_console.ui.forms.cells import Label, Toggle
from gm_console.ui.forms.fields import Fields, align
from gm_console.ui.forms.layout import SPACE, Prose, Row, prose
from gm_console.ui.forms.page import Page
from gm_console.ui.forms.roll_block import RollBlock
from gm_console.ui.forms.text_cells import NumberCell, TextCell
from gm_console.ui.keyboard import Key
from gm_console.ui.pages.due import due_rows
from gm_console.ui.pages.road_rows import ahead_rows, road_links
from gm_console.ui.pages.trip_food import food_rows
from gm_console.ui.requests import InPage

_TO, _DAYS = "journey.to", "journey.days"


class SettingOut:
    shown_elsewhere: tuple[type[Event], ...] = (Departed, RationsShort, SuppliesChanged)

    def __init__(self, page: Page, group: Group) -> None:
        self._page, self._group = page, group
        wisest = max(group.heroes, key=lambda hero: hero.stats["mind"])
        self._fields = Fields(page, SetOut, {"guide": wisest.id})
        self._block = RollBlock(page, self._journey)
        self._free = [hero for hero in page.state.party if not page.state.journey_of(hero.id)]
        self._legs: list[Leg] = []

    def rows(self) -> Iterator[Row]:
        page = self._page
        cells = self._fields.cells(["guide", "to", "days", "spirit"], aligned=False)
        cells += self._block.dice_cells()
        cells += self._fields.cells(self._more_fields(), aligned=False)
        if page.roomy:
            align(cells, page.width)
        going = {
            hero.id: page.add(Toggle(f"party.{hero.id}", default=hero in self._group.heroes))
            for hero in self._free
        }
        spirit = bool(page.value("journey.spirit"))
        self._legs, other = self._way(spirit), self._way(not spirit)
        if isinstance(cell := cells[2], NumberCell):
            cell.placeholder = str(days_of(self._legs) or "")
        yield cells
        yield from self._way_rows(spirit, other)
        yield SPACE
        typed = page.value(_DAYS)
        days = int(typed) if typed.isdecimal() and len(typed) < 4 else days_of(self._legs)
        yield from food_rows(page, self._free, going, days if days <= limits.DAYS else 0)
        goal = page.state.places.named(page.value(_TO))
        places = [*(leg.to for leg in self._legs), goal.id if goal else None]
        yield from ahead_rows(page, days, places)
        yield SPACE
        yield from self._block.rows()
        yield from () if days else due_rows(page)
        yield from () if days else [road_links(page, self._group)]

    def _more_fields(self) -> list[str]:
        """They matter only once there is a goal."""
        page = self._page
        if not page.value(_TO):
            return []
        guide = page.state.hero(page.value("journey.guide"))
        names = [] if place_of(page.state, guide) else ["from_"]
        return names + ["via"] * (len(page.state.places) > 2 and not page.value(_DAYS))

    def _way(self, spirit: bool) -> list[Leg]:
        try:
            command = self._fields.build(days=None, spirit=spirit)
            assert isinstance(command, SetOut)
            return command.legs(self._page.state)
        except Refusal:
            return []

    def _way_rows(self, spirit: bool, other: list[Leg]) -> Iterator[Row]:
        t, state = self._page.t, self._page.state
        facts = []
        if self._legs:
            names = place_names(state, [leg.to for leg in self._legs])
            shown = names if len(names) <= 5 else [*names[:2], "…", *names[-2:]]
            way = " ".join(f"→ {name}" for name in shown)
            facts.append(Span(t("ui.travel.way", way=way, days=days_of(self._legs)), "bold"))
        if other:
            key = "ui.travel.by_road" if spirit else "ui.travel.by_spirit"
            switch = partial(self._page.memory.values.update, {"journey.spirit": not spirit})
            facts.append(Span(t(key, days=days_of(other)), "cool", InPage(switch)))
        yield [Label("", line=[fact]) for fact in facts]

    def cell_for(self, key: Key, onward: str | None) -> str | None:
        """A letter among the days begins the goal. After a known way, the number is the dice."""
        page = self._page
        if page.cursor == _DAYS and key.char.isalpha():
            return None if page.value(_TO) else _TO
        return "dice" if onward and (self._legs or page.value(_DAYS)) else onward

    @property
    def lone_letter(self) -> str:
        """The goal, while it is one letter that may have been meant as a key."""
        cell = self._page.focused
        text = cell.editor.text if isinstance(cell, TextCell) and cell.key == _TO else ""
        return text if len(text) == 1 and text.isalpha() and self._page.is_typing else ""

    def _journey(self, **words: Any) -> Command:
        party = [hero.id for hero in self._free if self._page.value(f"party.{hero.id}")]
        return self._fields.build(party=party, **words)

    def footnotes(self) -> Iterator[Prose]:
        page = self._page
        move = "spirit" if page.value("journey.spirit") else "journey"
        yield prose(page.t(f"moves.{move}.rule"), "dim")

    def commands(self) -> Sequence[Command]:
        return [self._block.command()]

    def commit_label(self) -> str:
        return self._page.t("ui.travel.set_out")
