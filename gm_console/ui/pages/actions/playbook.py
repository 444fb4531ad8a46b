"""The forms in which a playbook move is chosen, with the moves' texts."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from gm_console.rules.actions.playbook import DOES, AddMove, as_fields, price_of
from gm_console.rules.core.characters import Hero
from gm_console.rules.core.content import entry_named
from gm_console.rules.core.fields import Words
from gm_console.text.house import typed_effects
from gm_console.ui.context import Context
from gm_console.ui.drawing.playbook import move_line
from gm_console.ui.drawing.spans import clickable
from gm_console.ui.forms.cells import CellKey
from gm_console.ui.forms.fields import Fields
from gm_console.ui.forms.layout import SPACE, Prose, Row
from gm_console.ui.pages.core.command import CommandPage
from gm_console.ui.requests import InPage, OpenForm, Presets, Request

_MOST_SHOWN = 12


def editing(context: Context, name: str) -> Request:
    """The form that writes a move, filled in with what is written now."""
    t, library = context.t, context.library()
    written: dict[str, Any] = {}
    if move := entry_named(library.every_move, name):
        written = as_fields(move, t.language)
        written |= {each: typed_effects(t, written[each]) for each in DOES if each in written}
        written |= {"stat": t.usual(f"terms.stat.{move.stat}") or t.term(move.stat or "")}
        written.setdefault("spends", next(iter(price_of(library, move)), ""))
    written = {each: text for each, text in written.items() if text} | {"name": name}
    return OpenForm(AddMove, written, returns=True)


class MoveWritingPage(CommandPage):
    seen_by = "learners"

    def first_cell(self) -> CellKey:
        return "text" if "name" in self.presets else "name"

    def fields(self) -> Fields:
        fields = super().fields()
        for name in (*DOES, "options", "picks"):
            fields[name].hint = self.t(f"ui.playbook.hint.{'does' if name in DOES else name}")
        return fields


class LearningPage(CommandPage):
    def rows(self) -> Iterator[Row]:
        yield from super().rows()
        fields, spec = self.fields(), self.command.slots()["move"].spec
        hero, typed = self.state.find(fields.value("who")), fields.value("move")
        if not (isinstance(spec, Words) and isinstance(hero, Hero)):
            return
        yield SPACE
        for name in [typed] if typed else self.context.suggestions(spec, hero)[:_MOST_SHOWN]:
            line = move_line(self.t, self.context.library(), name, results=bool(typed))
            yield Prose(clickable(line, InPage(partial(fields["move"].set, name))), 2)


class LevelUpPage(LearningPage):
    def likely(self) -> Presets:
        ready = [hero for hero in self.state.party if self.state.settings.can_level(hero)]
        return {"who": hero.id} if (hero := self.context.selection.latest_of(ready)) else {}

    def fields(self) -> Fields:
        """A level brings a stat or a move, so the one being chosen replaces the other."""
        fields = super().fields()
        for name, other in (("stat", "move"), ("move", "stat")):
            cell = fields[name]
            cell.bound = cell.bound._replace(set=partial(self._choose, name, other))
        return fields

    def _choose(self, name: str, other: str, value: str | None) -> None:
        self.entries.fields[name] = value
        if value:
            self.entries.fields.pop(other, None)
