"""The form of a journey: where to and by which way, who goes, the food, and the guide's roll."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, cast

from pydantic import Field

from gm_console.engine.standing import Asks
from gm_console.rules.combat.foes import after_the_fight
from gm_console.rules.core import limits
from gm_console.rules.core.command import Command
from gm_console.rules.core.effects import SuppliesChanged
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.whereabouts import place_of
from gm_console.rules.road.groups import groups
from gm_console.rules.road.journey import Departed, SetOut
from gm_console.rules.road.places import place_names
from gm_console.rules.road.rations import RationsShort
from gm_console.rules.road.roads import Leg, days_of
from gm_console.ui.context import Context
from gm_console.ui.drawing.spans import Span
from gm_console.ui.entries import Entries
from gm_console.ui.forms.cells import Cell, CellKey, Toggle, item
from gm_console.ui.forms.fields import FieldEntries, Fields, align
from gm_console.ui.forms.layout import SPACE, Prose, Row, inset, prose
from gm_console.ui.forms.page import Page
from gm_console.ui.forms.roll_block import RollBlock, RollEntries
from gm_console.ui.forms.text_cells import TextCell
from gm_console.ui.keyboard import Key
from gm_console.ui.pages.core.due import due_rows
from gm_console.ui.pages.core.sent import sent_by, sent_rows, take_roll
from gm_console.ui.pages.road.group_row import group_of, travellers_rows
from gm_console.ui.pages.road.road_rows import ahead_rows, road_links
from gm_console.ui.pages.road.trip_food import food_rows
from gm_console.ui.requests import InPage, Reply

_DECLINING = 9
"""The first digits are for buying food, and 8 is for the next group."""


class JourneyEntries(Entries):
    fields: FieldEntries = Field(default_factory=dict)
    going: dict[str, bool] = Field(default_factory=dict)
    roll: RollEntries = Field(default_factory=RollEntries)


class SettingOutPage(Page[JourneyEntries]):
    model, tab, is_tab = JourneyEntries, "travel", True
    shown_elsewhere = (Departed, RationsShort, SuppliesChanged)

    def __init__(self, context: Context, hero: str) -> None:
        super().__init__(context)
        self._hero = hero
        self.subject = ",".join(group_of(self.state, hero).ids)

    def is_stale(self) -> bool:
        return not any(self._hero in each.ids and not each.journey for each in groups(self.state))

    def _fields(self) -> Fields:
        """Where from and by which way matter only once there is a goal."""
        state, entered = self.state, self.entries.fields
        going = [state.hero(id) for id, tick in self._going().items() if tick.value]
        wisest = max(going or group_of(state, self._hero).heroes, key=lambda h: h.stats["mind"])
        fields = Fields(
            self.context, SetOut, entered, ["guide", "to", "days", "spirit"], {"guide": wisest.id}
        )
        if fields.value("to") and not place_of(state, state.hero(fields.value("guide"))):
            fields.names.append("from_")
        if fields.value("to") and len(state.places) > 2 and not fields.value("days"):
            fields.names.append("via")
        return fields

    def suggestion(self) -> tuple[str, Any] | None:
        """From the guide. If another has sent dice, opening those makes them the guide."""
        fields = self._fields()
        found = sent_by(self.context, fields.value("guide"), "move", SetOut.verb)
        if not found or self.entries.sent_as:
            return found
        is_this_way = fields.value("spirit") == ("spirit" in found[1].filled)
        return found if is_this_way and not self.entries.roll.dice else None

    def take(self, hero: str, sent: Any) -> None:
        take_roll(self.entries.roll, sent)
        if sent:
            self.entries.fields |= {"guide": hero, "spirit": "spirit" in sent.filled}

    def asks(self) -> Asks:
        fields = self._fields()
        form = "spirit" if fields.value("spirit") else SetOut.verb
        is_planned = fields.value("to") or fields.value("days")
        return {fields.value("guide"): {"form": form}} if is_planned else {}

    def _going(self) -> dict[str, Toggle]:
        own = group_of(self.state, self._hero).ids
        free = (hero.id for hero in self.state.party if not self.state.journey_of(hero.id))
        return {
            id: Toggle(("going", id), "", item(self.entries.going, id, id in own)) for id in free
        }

    def _block(self, fields: Fields) -> RollBlock:
        party = [id for id, tick in self._going().items() if tick.value]
        return RollBlock(self.context, self.entries.roll, partial(fields.build, party=party))

    def _way(self, fields: Fields, spirit: bool) -> list[Leg]:
        try:
            command = cast(SetOut, fields.build(days=None, spirit=spirit))
            return self.context.remembered(("way", repr(command)), lambda: command.legs(self.state))
        except Refusal:
            return []

    def rows(self) -> Iterator[Row]:
        state, fields = self.state, self._fields()
        block, legs = self._block(fields), self._way(fields, fields.value("spirit"))
        yield from sent_rows(self, _DECLINING)
        yield from travellers_rows(self.state, self._hero)
        cells = fields.cells({"days": days_of(legs) or None})
        cast(TextCell, fields["to"]).selects_all = True
        cells[4:4] = block.dice_cells()
        yield align(cells, self.width) if self.roomy else cells
        yield self._ways(fields, legs)
        yield SPACE
        typed = fields.value("days")
        days = int(typed) if typed.isdecimal() and len(typed) < 4 else days_of(legs)
        yield from food_rows(self, self._going(), days if days <= limits.DAYS else 0)
        goal = state.places.named(fields.value("to"))
        yield from ahead_rows(self, days, [*(leg.to for leg in legs), goal.id if goal else None])
        yield from (SPACE, *block.rows())
        if not days:
            yield from (*due_rows(self), road_links(self, group_of(state, self._hero)))

    def _ways(self, fields: Fields, legs: list[Leg]) -> list[Cell]:
        t, spirit, facts = self.t, fields["spirit"], []
        if legs:
            names = place_names(self.state, [leg.to for leg in legs])
            shown = names if len(names) <= 5 else [*names[:2], "…", *names[-2:]]
            way = " ".join(f"→ {name}" for name in shown)
            facts.append(Span(t("ui.travel.way", way=way, days=days_of(legs)), "bold"))
        if other := self._way(fields, not spirit.value):
            key = "ui.travel.by_road" if spirit.value else "ui.travel.by_spirit"
            facts.append(Span(t(key, days=days_of(other)), "cool", InPage(spirit.click)))
        return [inset([fact]) for fact in facts]

    def press(self, key: Key, cell: Cell | None) -> Reply:
        """A letter among the days begins a goal, unless it follows a goal and its days, as in
        "Ford 3 days". After a known way, a number is the dice."""
        fields = self._fields()
        if self.cursor == "days" and key.char.isalpha():
            if not (fields.value("to") and isinstance(cell, TextCell) and cell.is_typed_in):
                self.cursor = "to"
        elif isinstance(cell, TextCell) and cell.ends_before(key.char):
            is_known = fields.value("days") or self._way(fields, fields.value("spirit"))
            self.cursor = "dice" if is_known else "days"
        return False

    def first_cell(self) -> CellKey:
        return "days"

    def footnotes(self) -> Iterator[Prose]:
        yield prose(
            self.t(f"moves.{'spirit' if self._fields().value('spirit') else 'journey'}.rule"), "dim"
        )

    def commands(self) -> Sequence[Command]:
        return after_the_fight(self.state, self._block(self._fields()).command())

    def commit_label(self) -> str:
        return self.t("ui.travel.set_out")
