"""Cells for any command, built from its fields, and the command built back from the cells."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

from rich.cells import cell_len

from gm_console.language.labels import field_label
from gm_console.language.parser import build
from gm_console.language.spellings import spellings
from gm_console.language.tokens import Token
from gm_console.language.values import read
from gm_console.rules.actions.playbook import UseMove
from gm_console.rules.core.cards import card_taken_up
from gm_console.rules.core.characters import Carrier, Fighter
from gm_console.rules.core.command import Command, Slot
from gm_console.rules.core.content import entry_named
from gm_console.rules.core.fields import (
    KNOWN,
    PUBLIC,
    Amount,
    Flag,
    Number,
    Option,
    Role,
    Who,
    Words,
)
from gm_console.rules.heroes.sheet import Set
from gm_console.ui.context import Context
from gm_console.ui.forms.audience import GM, HEARD, PLAYERS, AudienceCell, audience_cell
from gm_console.ui.forms.cells import Cell, Toggle, item
from gm_console.ui.forms.layout import GAP
from gm_console.ui.forms.list_cell import ListCell, ListItem
from gm_console.ui.forms.people import people_for
from gm_console.ui.forms.text_cells import NumberCell, TextCell
from gm_console.ui.requests import Presets

_NUMBER_WIDTH = 7
_ADDED_FIRST = ("hero", "community", "foe", "ally")
"""Whom a list with nobody in it tells the GM to add."""
FieldEntries = dict[str, str | bool | None]
"""By a command's field: the text typed, the tick, or the id or option chosen."""


class Fields:
    """Some of a command's fields. `presets` are their defaults, and the values of the others."""

    def __init__(
        self,
        context: Context,
        command: type[Command],
        entered: FieldEntries,
        names: Iterable[str],
        presets: Presets | None = None,
    ) -> None:
        self._context, self._state, self.command = context, context.state, command
        self._entered, self.names, self._presets = entered, list(names), presets or {}
        self._cells: dict[str, Cell] = {}

    def __getitem__(self, name: str) -> Cell:
        if name not in self._cells:
            self._cells[name] = self._cell(self.command.slots()[name])
        return self._cells[name]

    def cells(self, placeholders: Mapping[str, object] | None = None) -> list[Cell]:
        """A placeholder is what a blank cell comes to."""
        for name, usual in (placeholders or {}).items():
            if (
                name in self.names
                and usual is not None
                and isinstance(cell := self[name], TextCell)
            ):
                cell.placeholder = self._context.t.dice(str(usual))
        return [self[name] for name in self.names]

    def value(self, name: str) -> Any:
        """As its cell shows it."""
        return self[name].value if name in self.names else self._presets.get(name)

    def values(self) -> dict[str, Any]:
        values = {name: value for name, value in self._presets.items() if name not in self.names}
        for name in self.names:
            slot, cell = self.command.slots()[name], self[name]
            if isinstance(cell, AudienceCell):
                # What only shows how things stand asks for no change.
                is_asked = cell.value != cell.bound.default or slot.default is not None
                values |= cell.words(name) if is_asked else {}
            elif isinstance(slot.spec, Who) and slot.spec.many and cell.value:
                values[name] = cell.value.split(",")
            elif isinstance(slot.spec, Who | Option | Flag):
                values |= {} if cell.value is None else {name: cell.value}
            elif cell.value or (isinstance(slot.spec, Words) and self._presets.get(name)):
                values[name] = self._read(slot, cell.value or "")
        return values

    def build(self, **more: Any) -> Command:
        return build(self.command, self.values() | more)

    def _read(self, slot: Slot, text: str) -> Any:
        if isinstance(slot.spec, Number) and slot.spec.signed and text[0].isdecimal():
            text = f"+{text}"
        return read(slot, Token.of(text), self._state)

    def _cell(self, slot: Slot) -> Cell:
        t, name, preset = self._context.t, slot.name, self._presets.get(slot.name)
        label, bind = (
            field_label(t, self.command.verb, slot.word),
            partial(item, self._entered, name),
        )
        blank = [] if slot.required else [ListItem(None, "—")]
        match slot.spec:
            case Flag() if slot.spec in (KNOWN, PUBLIC) and self.command is not Set:
                can_meet = any(each.role is Role.MET for each in self.command.slots().values())
                shared = HEARD if can_meet else PLAYERS
                bound = bind(GM if self._starts_secret(slot) else shared)
                return audience_cell(self._context, name, bound, can_meet)
            case Flag():
                return Toggle(name, label, bind(bool(preset)))
            case Who() as spec:
                may_be_own = name == "who" or self.command is UseMove
                default = ",".join(preset) if isinstance(preset, list) else preset
                people = people_for(self._context, slot, None if may_be_own else self._actor())
                role = next(role for role in _ADDED_FIRST if role in spec.roles)
                hint = "" if people else t(f"forms.nobody.{role}")
                bound = bind(default or self._likely(slot, spec))
                return ListCell(name, label, bound, choices=blank + people, hint=hint)
            case Option(options=options):
                names = [t.get(f"terms.stat.{o}") or t(f"terms.option.{o}") for o in options]
                choices = list(map(ListItem, options, names, map(spellings, options)))
                return ListCell(name, label, bind(preset), choices=blank + choices)
            case Words(source="clocks" | "scenes") as spec:
                choices = [ListItem(each, each) for each in self._suggest(spec, "")]
                return ListCell(name, label, bind(preset), choices=blank + choices)
            case Words() as spec:
                return TextCell(
                    name,
                    label,
                    bind(preset),
                    suggest=partial(self._suggest, spec) if spec.source else None,
                    aside={"goods": self._price, "places": self._secrecy}.get(spec.source),
                    is_place=slot.is_place,
                    is_name=spec.is_name,
                    is_prose=slot.role is Role.PROSE,
                    follows_number=name in self.command.positional,
                )
        takes_dice = isinstance(slot.spec, Amount) or getattr(slot.spec, "dice", False)
        signs = "+-dкд%x×" if takes_dice else "+-"
        return NumberCell(
            name,
            label,
            bind("" if preset is None else str(preset)),
            placeholder="" if slot.default is None else str(slot.default),
            signs=".," if getattr(slot.spec, "fractional", False) else signs,
            words={t.word(word): spellings(word) for word in getattr(slot.spec, "words", ())},
        )

    def _starts_secret(self, slot: Slot) -> bool:
        """What takes up a card that is there already is as hidden as that card."""
        if (given := self._presets.get(slot.name, slot.default)) is not None:
            return bool(given)
        name, role = self.value("name") or "", self.command.verb.partition(" ")[0]
        place = self._state.places.named(name) if role == "place" else None
        card = place or card_taken_up(self._state, name, role)
        return card.hidden if card else True

    def _actor(self) -> str | None:
        who: str | list[str] | None = self.value("who")
        return who[0] if isinstance(who, list) else who

    def _suggest(self, spec: Words, typed: str) -> list[str]:
        who = self._state.find(self._actor())
        return self._context.suggestions(spec, who if isinstance(who, Carrier) else None, typed)

    def _price(self, name: str) -> str:
        context = self._context
        good = entry_named(context.remembered("goods", lambda: context.library().goods), name)
        return context.t("forms.price", price=good.price) if good else ""

    def _secrecy(self, name: str) -> str:
        place = self._state.places.named(name)
        return self._context.t("ui.card.hidden") if place and place.hidden else ""

    def _likely(self, slot: Slot, spec: Who) -> str | None:
        """Whoever is selected, if they fit the field."""
        context = self._context
        likely: list[Fighter | None] = []
        if slot.name == "who" or (slot.role is Role.KEEPER and slot.name not in self._presets):
            likely = [context.selected, context.hero, context.foe]
        elif spec.roles == ("ally",):
            own = context.state.allies_with([self._actor() or ""])
            likely = [context.selected, *own]
        elif spec.roles[0] == "foe" and slot.name in self.command.positional:
            likely = [context.foe]
        return next((one.id for one in likely if one and one.role in spec.roles), None)


def align(cells: list[Cell], width: int) -> list[Cell]:
    """Put cells into columns: one for a number or a tick, two for a name or a phrase."""
    labelled = [cell for cell in cells if not isinstance(cell, Toggle | AudienceCell)]
    label_width = max((cell_len(cell.label) for cell in labelled), default=0)
    columns = max(1, (width + GAP) // (label_width + 1 + _NUMBER_WIDTH + GAP))
    column = (width + GAP) // min(columns, 2 if width < 72 else 4) - GAP
    for cell in cells:
        cell.label_width = label_width
        is_short = isinstance(cell, Toggle | NumberCell)
        cell.width = column if is_short else min(width, 2 * column + GAP)
    return cells
