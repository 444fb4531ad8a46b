"""Editing anyone's sheet. Only what is changed goes into the command."""

from collections.abc import Iterator, Sequence
from typing import Any

from gm_console.rules.core.characters import Character
from gm_console.rules.core.command import Command
from gm_console.rules.heroes.sheet import Set, can_set, holder
from gm_console.rules.people.cast import Rename
from gm_console.ui.context import Context
from gm_console.ui.forms.fields import Fields, align, npc_choices
from gm_console.ui.forms.layout import Row, prose
from gm_console.ui.forms.list_cell import ListCell, ListItem
from gm_console.ui.forms.page import Page
from gm_console.ui.forms.text_cells import TextCell

_LINKS = ("community", "keeper")
"""Fields that name someone, and are cleared by choosing nobody."""


class EditPage(Page):
    def __init__(self, context: Context, who: str | None = None) -> None:
        super().__init__(context)
        selected = context.selected
        self._who = who or (selected.id if selected else None)

    def rows(self) -> Iterator[Row]:
        t = self.t
        yield prose(t("forms.title.set"), "accent bold")
        choices = [
            ListItem(one.id, one.name) for one in (*self.state.fighters, *self.state.stashes)
        ]
        choices += npc_choices(self.state, ("npc", "community"))
        chooser = self.add(
            ListCell("who", t("forms.label.who"), default=self._who, choices=choices)
        )
        if chooser.value != self._who:  # What was typed was for someone else.
            self._who, self.memory.values = chooser.value, {}
        if not (who := self.state.find(self._who)):
            return
        names = [name for name in Set.slots() if name != "who" and can_set(who, name)]
        # The maximum belongs beside the HP, and a foe's words after its numbers.
        names.sort(key=lambda name: name not in ("archetype", "hp", "max_hp"))
        self._current = {name: self._shown(who, name) for name in names}
        self._fields = Fields(self, Set, self._current)
        name = self.add(TextCell("name", t("forms.label.name"), default=who.name))
        cells = [chooser, name, *self._fields.cells(names, aligned=False)]
        align(cells, self.width)
        yield cells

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

    def first_cell(self) -> str | None:
        return "name"

    def commands(self) -> Sequence[Command]:
        if not (who := self.state.find(self._who)):
            return []
        values = self._fields.values()
        touched = [name for name in self._current if self._fields.key(name) in self.memory.values]
        changes = {name: values[name] for name in touched if name in values}
        changes = {name: "" for name in _LINKS if name in touched} | changes
        commands: list[Command] = []
        if self.value("name") != who.name:
            commands.append(Rename(who=who.id, name=self.value("name")))
        return [*commands, Set(who=[who.id], **changes)] if changes else commands

    def commit_label(self) -> str:
        return self.t("forms.save")
