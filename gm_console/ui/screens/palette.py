"""The palette: every action, form, card, note, rule and past action, found as it is typed."""

import asyncio
from collections.abc import Iterable, Iterator
from functools import cache, partial
from itertools import islice
from typing import NamedTuple

from rich.cells import cell_len
from textual.widget import Widget
from textual.widgets import Input, OptionList

from gm_console.engine.commands import Redo
from gm_console.language.layouts import in_either_layout
from gm_console.language.likeness import lenient
from gm_console.language.search import Finding, Query, Search
from gm_console.language.spellings import spellings
from gm_console.language.usage import command_title
from gm_console.language.vocabulary import VERBS
from gm_console.rules.actions.playbook import UseMove
from gm_console.rules.combat.staging import StartScene
from gm_console.rules.core.fields import FIGHTERS, Words
from gm_console.rules.core.names import fold
from gm_console.rules.improvising.draws import Draw
from gm_console.rules.moves import MOVES
from gm_console.rules.notebook.notes import Reword
from gm_console.text.house import options_of, wording_of
from gm_console.ui.context import Context
from gm_console.ui.drawing.spans import Line, Span, fit_line
from gm_console.ui.entries import Sought
from gm_console.ui.requests import AskApp, Choose, OpenForm, Perform, Request, open_card
from gm_console.ui.screens.history import NUMBER_SIGN
from gm_console.ui.screens.window import Window

_NOT_ON_DASHBOARD = (
    "history",
    "map",
    "cards",
    "scenes",
    "tables",
    "reference",
    "recap",
    "tonight",
    "phones",
    "known",
    "settings",
    "language",
    "theme",
    "campaigns",
)
"""Actions that the dashboard does not show. They are why the palette is opened most."""
_MOST = {"names": 20, "cards": 10, "notes": 6, "scenes": 6, "tables": 6, "rules": 4, "actions": 6}
_MOST_BROWSED, _IN_SIGHT = 200, 24
_SHORTEST_IN_TEXT = 2
_READING_SECONDS = 0.02
_WHOLE, _NAME_BEGINS, _COMMAND_BEGINS, _COMMAND_HOLDS, _NAME_HOLDS = range(1, 6)


class _Item(NamedTuple):
    title: str
    aside: str
    request: Request
    aliases: tuple[str, ...] = ()
    line: tuple[Span, ...] = ()


def _commands(context: Context) -> Iterator[_Item]:
    t = context.t
    keymap = context.keymap
    ids = [id for id, each in keymap.actions.items() if each.request and not each.acts_at_once]
    for id in sorted(
        (id for id in ids if id != "palette"), key=lambda id: id not in _NOT_ON_DASHBOARD
    ):
        aliases = (*spellings(id, "screens"), fold(t.get(f"ui.tab.{id}") or id))
        yield _Item(t(f"ui.action.{id}"), keymap.shown(t, id), context.request(id), aliases)
    for verb, command in ((verb, each) for verb, each in VERBS.items() if each is not Redo):
        aliases = (*spellings(verb, "verbs"), *spellings(verb, "sayings"))
        yield _Item(command_title(t, verb), t.word(verb, "verbs"), OpenForm(command), aliases)
    for one in context.state.fighters:
        yield _Item(one.name, t("ui.palette.select"), Choose(one.id))
    for hero in context.state.party:
        for name in hero.moves:
            yield _Item(
                t.term(name), hero.name, OpenForm(UseMove, {"name": name}, selecting=hero.id)
            )


def _rank(command: _Item, text: str) -> int | None:
    names = [fold(command.title), *command.aliases]
    if not all(word in " ".join(names) for word in text.split()):
        return None
    if text in names:
        return _WHOLE
    if any(name.startswith(text) for name in names):
        return _NAME_BEGINS if isinstance(command.request, Choose) else _COMMAND_BEGINS
    return _COMMAND_HOLDS


class Palette(Window):
    DEFAULT_CSS = "Palette #frame { max-height: 24; }"
    widest = 76

    def __init__(
        self, context: Context, perform: Perform, search: Search, cards_only: bool = False
    ) -> None:
        super().__init__(
            context.t, context.t("ui.action.cards" if cards_only else "ui.action.palette")
        )
        self._commands = [] if cards_only else list(_commands(context))
        self._perform, self._search, self._cards_only = perform, search, cards_only
        self._table_names = cache(partial(context.suggestions, Words(source="tables"), None))
        self._kept = context.entries.of(Sought, "palette")
        self._shown: list[_Item] = []
        self._typed: str | None = None
        self._is_reading = False
        self._list = OptionList(id="rows")
        self._list.can_focus = False

    def body(self) -> Iterable[Widget]:
        return Input(self._kept.text, self.t("ui.palette.hint"), compact=True), self._list

    def on_mount(self) -> None:
        self._find("")

    def on_input_changed(self, event: Input.Changed) -> None:
        self._kept.text = event.value
        if event.value == self._typed:
            return
        if not self._is_reading:  # Most campaigns are read whole in this one go.
            self._is_reading = True
            self._search.read(_READING_SECONDS)
            self.call_after_refresh(self.run_worker, self._read_on)
        self._find(event.value)

    async def _read_on(self) -> None:
        """In slices, between keys. What is found meanwhile comes under what is there."""
        while not self._search.is_whole:
            was_in_texts = not self._search.has_texts
            self._search.read(_READING_SECONDS)
            if self._search.is_whole or (was_in_texts and self._search.has_texts):
                self._find(self._typed or "", self._list.highlighted or 0)
            await asyncio.sleep(0.002)

    def _find(self, typed: str, highlighted: int = 0) -> None:
        self._typed = typed
        self._shown = next(filter(None, map(self._found, map(Query, in_either_layout(typed)))), [])
        self._list.clear_options()
        self._list_up_to(highlighted + _IN_SIGHT)
        self._list.highlighted = highlighted
        self.call_after_refresh(self._list_up_to, None)
        if typed and not self._search.is_whole:
            self.say(self.t("ui.card.reading"), "dim")
        else:
            self.say("" if self._shown else self.t("ui.nothing_found"), "warn")

    def action_in_list(self, move: str) -> None:
        self._list_up_to(None)
        super().action_in_list(move)

    def _list_up_to(self, end: int | None) -> None:
        room, items = self.frame_width() - 6, self._shown[self._list.option_count : end]
        if items:
            self._list.add_options(self.rich(self._option(item, room)) for item in items)

    @staticmethod
    def _option(item: _Item, room: int) -> Line:
        title = [
            Span(item.title, "bold" if item.line else ""),
            Span("  " if item.title else ""),
            *item.line,
        ]
        return [*fit_line(title, room - cell_len(item.aside) - 1), Span(f" {item.aside}", "dim")]

    def _found(self, query: Query) -> list[_Item]:
        """What begins as typed comes first, and a card before a command. Then what holds it."""
        text, search = query.text, self._search
        if not text and not self._cards_only:
            return self._commands
        ranked = [(rank, item) for item in self._commands if (rank := _rank(item, text))]
        for each in islice(search.names(query), _MOST["names"] if text else _MOST_BROWSED):
            begins = f" {text}" in f" {fold(each.title)}"
            ranked.append((_NAME_BEGINS if begins else _NAME_HOLDS, self._item(each)))
        scenes = (
            [] if self._cards_only or not text else [*islice(search.scenes(query), _MOST["scenes"])]
        )
        by_name = [each for each in scenes if query.fits(lenient(each.title))]
        ranked += [(_NAME_HOLDS, self._item(each)) for each in by_name]
        found = [item for _, item in sorted(ranked, key=lambda pair: pair[0])]
        if len(text) < _SHORTEST_IN_TEXT:
            return found
        found += map(self._item, islice(search.cards(query), _MOST["cards"]))
        if not self._cards_only:
            found += map(self._item, islice(search.notes(query), _MOST["notes"]))
            found += (self._item(each) for each in scenes if each not in by_name)
            found += islice(self._tables(query), _MOST["tables"])
            found += islice(self._rules(query), _MOST["rules"])
            found += map(self._item, islice(search.actions(query), _MOST["actions"]))
        return found

    def _item(self, found: Finding) -> _Item:
        t = self.t
        request: Request = open_card(found.key)
        if found.kind == "note":
            given = {"note": found.key, "text": found.key, "secret": found.is_secret}
            request = OpenForm(Reword, given, returns=True)
        elif found.kind == "scene":
            request = OpenForm(StartScene, {"name": found.key})
        elif found.kind == "action":
            request = AskApp("history", NUMBER_SIGN + found.key)
        aside = t(f"terms.kind.{found.role or found.kind}")
        aside += t("ui.palette.here") if found.is_here and found.role not in FIGHTERS else ""
        line = (
            Span(f"({t('ui.secret')}) " if found.is_secret else "", "warn"),
            Span(found.line, "dim" if found.title else ""),
        )
        return _Item(found.title, aside, request, line=line)

    def _tables(self, query: Query) -> Iterator[_Item]:
        for name in self._table_names():
            if query.fits(fold(name)):
                yield _Item(name, self.t("terms.kind.table"), OpenForm(Draw, {"table": name}))

    def _rules(self, query: Query) -> Iterator[_Item]:
        t = self.t
        for move in MOVES:
            texts = [*wording_of(t, move.id), *options_of(t, move)]
            if query.fits(fold(" ".join(texts))):
                name, line = t(f"moves.{move.id}.name"), query.line_in("\n".join(texts[1:]))
                yield _Item(
                    name, t("terms.kind.rule"), AskApp("reference", name), line=(Span(line, "dim"),)
                )

    def on_input_submitted(self) -> None:
        self._choose(self._list.highlighted)

    def _choose(self, at: int | None) -> None:
        if at is not None and at < len(self._shown) and self.is_active:
            self._kept.text = ""
            self.action_close()
            self._perform(self._shown[at].request)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self._choose(event.option_index)
