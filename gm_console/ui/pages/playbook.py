"""The forms in which a playbook move is chosen, with the moves' texts."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from gm_console.language.vocabulary import VERBS
from gm_console.rules.actions.playbook import price_of
from gm_console.rules.core.base import TIERS
from gm_console.rules.core.characters import Hero
from gm_console.rules.core.content import entry_named, in_language
from gm_console.rules.core.fields import Words
from gm_console.ui.context import Context
from gm_console.ui.drawing.editor import Editor
from gm_console.ui.drawing.playbook import move_line
from gm_console.ui.drawing.spans import clickable
from gm_console.ui.forms.layout import SPACE, Prose, Row
from gm_console.ui.pages.command import CommandPage
from gm_console.ui.requests import InPage, OpenForm, Request

_MOST_SHOWN = 8


def editing(context: Context, name: str) -> Request:
    """The form that writes a move, filled in with what is written now."""
    library, language = context.library(), context.t.language
    written: dict[str, Any] = {"name": name}
    if move := entry_named(library.every_move, name):
        texts = {
            each: in_language(getattr(move, each), language) for each in ("text", "spends", *TIERS)
        }
        texts["spends"] = texts["spends"] or next(iter(price_of(library, move)), "")
        written |= {each: text for each, text in texts.items() if text} | {"stat": move.stat}
    return OpenForm("move add", written, returns=True)


class PlaybookPage(CommandPage):
    def rows(self) -> Iterator[Row]:
        self._keep_one_gain()
        yield from super().rows()
        slot = VERBS[self.verb].slots().get("move")
        hero = self.state.find(self.value(self._fields.key("who")))
        if not (slot and isinstance(slot.spec, Words) and isinstance(hero, Hero)):
            return
        typed, library = self.value(self._fields.key("move")), self.context.library()
        names = [typed] if typed else self.context.suggestions(slot.spec, hero)[:_MOST_SHOWN]
        yield SPACE
        for name in names:
            line = move_line(self.t, library, name, results=bool(typed))
            yield Prose(clickable(line, InPage(partial(self._choose, name))), 2)

    def _choose(self, name: str) -> None:
        self.move_to(key := self._fields.key("move"))
        self.memory.values[key] = Editor(name, len(name))

    def _keep_one_gain(self) -> None:
        """A level brings a stat or a move, so the one being chosen replaces the other."""
        entered, gains = self.memory.values, {"levelup.stat", "levelup.move"}
        chosen = entered.get(self.cursor or "")
        if self.cursor in gains and getattr(chosen, "text", chosen):
            entered.pop((gains - {self.cursor}).pop(), None)
