"""Editing anyone's sheet. Only what is changed goes into the command."""

from collections.abc import Iterator, Sequence
from typing import Any, cast

from pydantic import Field

from gm_console.rules.core.characters import Character
from gm_console.rules.core.command import Command
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.heroes.sheet import Set, can_set, holder
from gm_console.rules.people.cast import Rename
from gm_console.ui.context import Context
from gm_console.ui.entries import Entries
from gm_console.ui.forms.cells import CellKey, attribute
from gm_console.ui.forms.fields import FieldEntries, Fields, align
from gm_console.ui.forms.layout import Row, title
from gm_console.ui.forms.list_cell import ListCell, ListItem
from gm_console.ui.forms.page import Page
from gm_console.ui.forms.people import npc_choices
from gm_console.ui.forms.text_cells import TextCell
from gm_console.ui.requests import Presets

_LINKS = ("community", "keeper")
"""Fields that name someone, and are cleared by choosing nobody."""


class EditEntries(Entries):
    name: str | None = None
    fields: FieldEntries = Field(default_factory=dict)


class EditPage(Page[EditEntries]):
    """Its subject is whoever is being edited."""

    model = EditEntries

    def __init__(self, context: Context, command: type[Command], presets: Presets) -> None:
        super().__init__(context)
        if not (who := self.state.find(presets.get("who")) or context.selected):
            raise Refusal("no_party")
        self.subject = who.id

    def is_stale(self) -> bool:
        return not self.state.find(self.subject)

    @property
    def _who(self) -> Character:
        return cast(Character, self.state.find(self.subject))

    def _fields(self) -> Fields:
        names = [name for name in Set.slots() if name != "who" and can_set(self._who, name)]
        # The maximum belongs beside the HP, and a foe's words after its numbers.
        names.sort(key=lambda name: name not in ("archetype", "hp", "max_hp"))
        current = {name: self._shown(self._who, name) for name in names}
        return Fields(self.context, Set, self.entries.fields, names, current)

    def rows(self) -> Iterator[Row]:
        t, state = self.t, self.state
        choices = [ListItem(one.id, one.name) for one in (*state.fighters, *state.stashes)]
        choices += npc_choices(state, ("npc", "community"))
        who = ListCell("who", t("forms.label.who"), attribute(self, "subject"), choices=choices)
        name = TextCell(
            "name", t("forms.label.name"), attribute(self.entries, "name", self._who.name)
        )
        yield title(t("forms.title.set"))
        yield align([who, name, *self._fields().cells()], self.width)

    def _shown(self, who: Character, name: str) -> Any:
        value = getattr(holder(who, name), name)
        if name == "pierce":
            return "on" if value else "off"
        if name == "at":
            return place.name if (place := self.state.places.get(value)) else ""
        if name == "damage":
            return self.t.dice(value)
        if value is None and name in ("load", "hp", "max_hp"):
            return ""
        if value is None and name not in _LINKS:
            return self.t.word("none")
        return ", ".join(value) if isinstance(value, list) else value

    def first_cell(self) -> CellKey:
        return "name"

    def commands(self) -> Sequence[Command]:
        who, fields, name = self._who, self._fields(), self.entries.name
        touched, values = (
            [each for each in fields.names if each in self.entries.fields],
            fields.values(),
        )
        changes = {each: "" for each in _LINKS if each in touched}
        changes |= {each: values[each] for each in touched if each in values}
        commands: list[Command] = []
        if name is not None and name.strip() != who.name:
            commands.append(Rename(who=who.id, name=name.strip()))
        return (
            [*commands, Set.model_validate({"who": [who.id], **changes})] if changes else commands
        )

    def commit_label(self) -> str:
        return self.t("forms.save")
