"""Cells for any command, built from its fields, and the command built back from the cells."""

from collections.abc import Iterable, Sequence
from functools import cache, cached_property, lru_cache, partial
from typing import Any

from rich.cells import cell_len

from gm_console.language.parser import build
from gm_console.language.people import foes_meant
from gm_console.language.spellings import spellings
from gm_console.language.tokens import Token
from gm_console.language.values import read
from gm_console.rules.core.cards import card_taken_up
from gm_console.rules.core.characters import Carrier, Hero, Npc
from gm_console.rules.core.command import Command, Slot
from gm_console.rules.core.content import Good, entry_named
from gm_console.rules.core.fields import KNOWN, PUBLIC, Amount, Flag, Number, Option, Who, Words
from gm_console.rules.core.register import Register
from gm_console.rules.core.state import GameState
from gm_console.rules.road.groups import groups, is_apart
from gm_console.ui.forms.audience import AudienceCell, audience_cell
from gm_console.ui.forms.cells import Cell, Toggle
from gm_console.ui.forms.layout import GAP
from gm_console.ui.forms.list_cell import ListCell, ListItem
from gm_console.ui.forms.page import Page
from gm_console.ui.forms.text_cells import NumberCell, TextCell

_NUMBER_WIDTH = 7
_ABLE = "npc with HP"
_FOR_ANY_NPC = ("kill", "revive", "at")


def seat_choices(state: GameState, heroes: Iterable[Hero]) -> list[ListItem]:
    seats = {hero.id: str(seat) for seat, hero in enumerate(state.heroes, 1)}
    return [ListItem(hero.id, hero.name, (seats[hero.id],)) for hero in heroes]


def names_of(heroes: Iterable[Hero]) -> str:
    return ", ".join(hero.name for hero in heroes)


def npc_choices(state: GameState, roles: Sequence[str]) -> list[ListItem]:
    return [item for role in roles for item in _npcs_by_role(state.npcs).get(role, [])]


@lru_cache(maxsize=1)
def _npcs_by_role(cast: Register[Npc]) -> dict[str, list[ListItem]]:
    found: dict[str, list[ListItem]] = {}
    for npc in cast.rows:
        found.setdefault(npc["role"], []).append(ListItem(npc["id"], npc["name"]))
        if npc["hp"] is not None:
            found.setdefault(_ABLE, []).append(ListItem(npc["id"], npc["name"]))
    return found


@lru_cache(maxsize=2)
def _listed(register: Register[Any]) -> list[ListItem]:
    return [ListItem(row["id"], row["name"]) for row in register.rows]


class Fields:
    def __init__(self, page: Page, command: type[Command], presets: dict[str, Any]) -> None:
        """`presets` are defaults for cells, and the values of fields that get no cell."""
        self._page, self.command, self._presets = page, command, presets
        self._shown: list[Slot] = []

    def key(self, name: str) -> str:
        return f"{self.command.verb}.{name}"

    def cells(self, names: Iterable[str], aligned: bool = True) -> list[Cell]:
        page, slots = self._page, self.command.slots()
        cells = []
        for slot in (slots[name] for name in names):
            self._shown.append(slot)
            cells.append(page.add(self._cell(slot)))
        if aligned:
            align(cells, page.width)
        return cells

    def values(self) -> dict[str, Any]:
        shown = {slot.name for slot in self._shown}
        values = {name: value for name, value in self._presets.items() if name not in shown}
        for slot in self._shown:
            value = self._page.value(self.key(slot.name))
            if self._is_audience(slot) and (audience := self._page.audience):
                # What only shows how things stand asks for no change.
                is_asked = audience.value != audience.default or slot.default is not None
                values |= audience.words(slot.name) if is_asked else {}
            elif isinstance(slot.spec, Who) and slot.spec.many and value:
                values[slot.name] = value.split(",")
            elif isinstance(slot.spec, Who | Option | Flag):
                values |= {} if value is None else {slot.name: value}
            elif value or (isinstance(slot.spec, Words) and self._presets.get(slot.name)):
                values[slot.name] = self._read(slot, value)
        return values

    def build(self, **more: Any) -> Command:
        return build(self.command, self.values() | more)

    def _read(self, slot: Slot, text: str) -> Any:
        if isinstance(slot.spec, Number) and slot.spec.signed and text[0].isdecimal():
            text = f"+{text}"
        return read(slot, Token.of(text), self._page.state)

    def _cell(self, slot: Slot) -> Cell:
        t, key, preset = self._page.t, self.key(slot.name), self._presets.get(slot.name)
        label = t.get(f"forms.{self.command.verb.replace(' ', '_')}.{slot.word}")
        label = label or t(f"forms.label.{slot.word}")
        blank = [] if slot.required else [ListItem(None, "—")]
        match slot.spec:
            case Flag() if self._is_audience(slot):
                can_meet = "met" in self.command.slots()
                return audience_cell(t, key, self._starts_secret(slot), can_meet)
            case Flag():
                return Toggle(key, label, default=bool(preset))
            case Who() as spec:
                default = ",".join(preset) if isinstance(preset, list) else preset
                default = default or self._likely(slot, spec)
                people = self._people(slot, spec)
                hint = (
                    ""
                    if people
                    else t(f"forms.nobody.{'hero' if 'hero' in spec.roles else spec.roles[-1]}")
                )
                return ListCell(key, label, default=default, choices=blank + people, hint=hint)
            case Option(options=options):
                names = [t.get(f"terms.stat.{o}") or t(f"terms.option.{o}") for o in options]
                choices = list(map(ListItem, options, names, map(spellings, options)))
                return ListCell(key, label, default=preset, choices=blank + choices)
            case Words(source="clocks" | "scenes") as spec:
                choices = [ListItem(name, name) for name in self._suggest(spec, "")]
                return ListCell(key, label, default=preset, choices=blank + choices)
            case Words() as spec:
                suggest = cache(partial(self._suggest, spec)) if spec.source else None
                aside = {"goods": self._price, "places": self._secrecy}.get(spec.source)
                return TextCell(
                    key,
                    label,
                    default=preset,
                    suggest=suggest,
                    aside=aside,
                    is_place=slot.is_place,
                    is_name=spec.is_name,
                    follows_number=self.command.verb in ("date", "remind"),
                )
        takes_dice = isinstance(slot.spec, Amount) or getattr(slot.spec, "dice", False)
        signs = "+-dкд%x×" if takes_dice else "+-"
        signs = ".," if isinstance(slot.spec, Number) and slot.spec.fractional else signs
        words = {t.word(word): spellings(word) for word in getattr(slot.spec, "words", ())}
        usual = "" if slot.default is None else str(slot.default)
        shown = "" if preset is None else str(preset)
        return NumberCell(key, label, default=shown, placeholder=usual, signs=signs, words=words)

    def _is_audience(self, slot: Slot) -> bool:
        return slot.spec in (KNOWN, PUBLIC) and self.command.verb != "set"

    def _starts_secret(self, slot: Slot) -> bool:
        """What takes up a card that is there already is as hidden as that card."""
        if (given := self._presets.get(slot.name, slot.default)) is not None:
            return bool(given)
        state, name = self._page.state, self._page.value(self.key("name"), "")
        role = self.command.verb.partition(" ")[0]
        place = state.places.named(name) if role == "place" else None
        card = place or card_taken_up(state, name, role)
        return card.hidden if card else True

    def _actor(self) -> str | None:
        who: str | list[str] | None
        who = self._page.value(self.key("who"), self._presets.get("who"))
        return who[0] if isinstance(who, list) else who

    def _suggest(self, spec: Words, typed: str) -> list[str]:
        context, who = self._page.context, self._page.state.find(self._actor())
        return context.suggestions(spec, who if isinstance(who, Carrier) else None, typed)

    @cached_property
    def _goods(self) -> list[Good]:
        return self._page.context.library().goods

    def _price(self, name: str) -> str:
        good = entry_named(self._goods, name)
        return self._page.t("forms.price", price=good.price) if good else ""

    def _secrecy(self, name: str) -> str:
        place = self._page.state.places.named(name)
        return self._page.t("ui.card.hidden") if place and place.hidden else ""

    def _people(self, slot: Slot, spec: Who) -> list[ListItem]:
        state, t = self._page.state, self._page.t
        people = [one for role in spec.roles for one in state.fighters if one.role == role]
        if slot.name != "who":
            people = [one for one in people if one.status != "dead" and one.id != self._actor()]
        seats = {choice.value: choice for choice in seat_choices(state, state.heroes)}
        # Where foes come first, a digit means a foe's number and not a seat.
        by_seat = spec.roles[0] == "hero"
        choices = [(by_seat and seats.get(one.id)) or ListItem(one.id, one.name) for one in people]
        if "stash" in spec.roles:
            choices += [ListItem(stash.id, stash.name) for stash in state.stashes]
        choices += npc_choices(state, spec.roles)
        if "npc" in spec.later:
            choices += npc_choices(state, ("npc" if self.command.verb in _FOR_ANY_NPC else _ABLE,))
        if "page" in spec.roles + spec.later:
            choices += [*_listed(state.places), *_listed(state.pages)]
        if spec.many and spec.roles[0] == "hero" and (party := groups(state))[1:]:
            several = (group for group in party if group.heroes[1:])
            choices += [ListItem(",".join(each.ids), names_of(each.heroes)) for each in several]
        is_unclear = spec.rule_reads_all and is_apart(state)
        everyone = {
            "hero": []
            if spec.all_means_absent or is_unclear
            else [hero.id for hero in state.party],
            "foe": [foe.id for foe in foes_meant(state, spec)],
        }
        for role, ids in everyone.items():
            if spec.many and role in spec.roles and len(ids) > 1:
                choices.append(ListItem(",".join(ids), t(f"forms.all.{role}")))
        return choices

    def _likely(self, slot: Slot, spec: Who) -> str | None:
        """Whoever is selected, if they fit the field."""
        context = self._page.context
        if slot.name == "who" or (slot.name == "keeper" and slot.name not in self._presets):
            likely = (context.selected, context.hero, context.foe)
        elif slot.name == "by":  # To name a foe here reveals them.
            return None
        else:
            likely = (context.foe if spec.roles[0] == "foe" else None, None, None)
        return next((one.id for one in likely if one and one.role in spec.roles), None)


def align(cells: list[Cell], width: int) -> None:
    """Put cells into columns: one for a number or a tick, two for a name or a phrase."""
    labelled = [cell for cell in cells if not isinstance(cell, Toggle | AudienceCell)]
    label_width = max((cell_len(cell.label) for cell in labelled), default=0)
    columns = max(1, (width + GAP) // (label_width + 1 + _NUMBER_WIDTH + GAP))
    column = (width + GAP) // min(columns, 2 if width < 72 else 4) - GAP
    for cell in cells:
        cell.label_width = label_width
        is_short = isinstance(cell, Toggle | NumberCell)
        cell.width = column if is_short else min(width, 2 * column + GAP)
