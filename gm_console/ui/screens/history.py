"""The whole journal: browse it, search it, and take back one old action."""

import asyncio
from collections.abc import Iterable, Iterator
from functools import partial
from typing import cast

from rich.text import Text
from textual import work
from textual.containers import Horizontal
from textual.widget import Widget
from textual.widgets import Input, OptionList, Select

from gm_console.engine.commands import Amend, Restore, SaveCheckpoint, Undo
from gm_console.engine.timeline import HistoryItem
from gm_console.language.vocabulary import TOPICS
from gm_console.rules.core.command import Command
from gm_console.rules.core.names import fold, printable
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.time import CALENDAR
from gm_console.text.sentences import SEPARATOR, day_tag, explain, is_worth_dating, line
from gm_console.ui.base_app import BaseApp
from gm_console.ui.context import Context
from gm_console.ui.drawing.offers import Offer
from gm_console.ui.drawing.spans import Span, width_of, wrap_clauses
from gm_console.ui.entries import Sought
from gm_console.ui.keyboard import Key
from gm_console.ui.panes.log import entry_line
from gm_console.ui.requests import OpenForm, Perform, Request
from gm_console.ui.screens.window import Window, WindowKey

BATCH = 40
NUMBER_SIGN = "#"
"""Before a number, it asks for that action alone."""
_ANY = ""
_FRAME_AND_SCROLLBAR = 5
_TOPIC_OF = {verb: topic for topic, commands in TOPICS.items() for verb in commands}


class History(Window):
    DEFAULT_CSS = """
    History #filters { height: 1; }
    History #filters > * { width: 1fr; min-width: 6; margin-right: 1; }
    History SelectOverlay, History SelectOverlay:focus {
        height: auto; max-height: 14; background: $panel; border: round $primary !important;
    }
    History SelectCurrent { background: $panel; }
    History Select:focus SelectCurrent #label { color: $primary; text-style: bold reverse; }
    """

    def __init__(self, context: Context, perform: Perform, search: str = "") -> None:
        super().__init__(context.t, context.t("ui.action.history"))
        self._game, self._perform = context, perform
        self._list = OptionList(id="rows")
        self._kept = context.entries.of(Sought, "history")
        self._search = Input(
            search or self._kept.text,
            placeholder=self.t("ui.history.search"),
            compact=True,
            restrict="([^/].*)?",
            select_on_focus=not search,
        )
        self._filters: dict[str, Select[str]] = {}
        self._source: Iterator[HistoryItem] = iter(())
        self.entries: list[HistoryItem] = []
        self._loading = False
        self._laid_out_for: int | None = None
        self._is_dated = is_worth_dating(CALENDAR.of(context.state))

    def body(self) -> Iterable[Widget]:
        t, state = self.t, self._game.state
        choices = {
            "session": [(t("ui.where.game", n=n), str(n)) for n in range(state.session, 0, -1)],
            "hero": [(hero.name, hero.id) for hero in state.heroes],
            "topic": [(t(f"ui.topic.{topic}"), topic) for topic in TOPICS],
        }
        for name, options in choices.items():
            labelled = [
                (Text(printable(text)), value)
                for text, value in [(t(f"ui.history.any_{name}"), _ANY), *options]
            ]
            self._filters[name] = Select(labelled, allow_blank=False, compact=True)
        return Horizontal(self._search, *self._filters.values(), id="filters"), self._list

    def keys(self) -> list[WindowKey]:
        t = self.t
        if self.focused is not self._list:
            return [WindowKey("↓", t("ui.history.choose"), partial(self.set_focus, self._list))]
        shown = partial(self.keymap.shown, t)
        return [
            WindowKey(shown("undo"), t("ui.history.take_back"), self._take_back),
            WindowKey(shown("correct"), t("ui.history.correct"), self._correct),
            WindowKey(
                shown("palette"), t("ui.history.search"), partial(self.set_focus, self._search)
            ),
            WindowKey("Tab", t("ui.history.filters"), self.focus_next),
        ]

    def actions(self) -> dict[str, Offer]:
        return {
            "undo": Offer(self.t("ui.history.take_back"), self._take_back),
            "correct": Offer(self.t("ui.history.correct"), self._correct),
        }

    def offers(self) -> list[Offer]:
        forms = {"checkpoint": SaveCheckpoint, "restore": Restore}
        return [
            Offer(self.t(f"ui.history.{name}"), partial(self._open, OpenForm(each)))
            for name, each in forms.items()
        ]

    def press(self, key: Key) -> bool:
        """On the list, a word that begins with no key of its own is a search."""
        if super().press(key):
            return True
        if self.focused is not self._list or not key.char:
            return False
        action = self.keymap.action_for(key)
        if action and (own := self.actions().get(action.id)):
            own.click()
            return True
        self.set_focus(self._search)
        if not self.keymap.means(key, "palette"):
            self._search.insert_text_at_cursor(key.char)
        cast(BaseApp, self.app).fence.close()
        return True

    def on_mount(self) -> None:
        self._start()
        self.watch(self._list, "scroll_y", self._load_if_near_end, init=False)

    def on_resize(self) -> None:
        if self._laid_out_for not in (None, self.frame_width()):
            self._start(self._list.highlighted or 0)

    def action_in_list(self, move: str) -> None:
        """An arrow leaves the search for the first match, and does not pass over it."""
        self.set_focus(self._list)
        if move.startswith("page"):
            super().action_in_list(move)

    def on_input_changed(self) -> None:
        self._search.select_on_focus, self._kept.text = False, self._search.value
        self._start()

    def on_input_submitted(self) -> None:
        self.set_focus(self._list)

    def on_select_changed(self) -> None:
        wanted = {name: select.value for name, select in self._filters.items()}
        if wanted != self._wanted:
            self._start()

    def on_option_list_option_highlighted(self) -> None:
        self._load_if_near_end()

    def _start(self, highlight: int = 0) -> None:
        self._wanted = {name: select.value for name, select in self._filters.items()}
        self._source, self.entries = self._game.history(), []
        self._laid_out_for = self.frame_width()
        self._list.clear_options()
        self.say("")
        self._load_more(highlight)

    def _load_if_near_end(self) -> None:
        shown = self._list
        near = shown.scroll_y > 0 and shown.max_scroll_y - shown.scroll_y < shown.size.height
        if near and not self._loading:
            self._load_more(0)

    def _load_more(self, highlight: int) -> None:
        self._loading = True
        self._load(highlight)

    @work(exclusive=True)
    async def _load(self, highlight: int) -> None:
        """Read on until another page of entries matches. A long search leaves the keys alive."""
        words = fold(self._search.value).split()
        found: list[HistoryItem] = []
        read, batch = 0, max(BATCH, self.app.size.height)
        for read, entry in enumerate(self._source, 1):
            found += [entry] if self._matches(entry, words) else []
            if len(self.entries) + len(found) >= (len(self.entries) or highlight) + batch and found:
                break
            if read % 200 == 0:
                self.say(self.t("ui.history.reading", number=entry.number or 0), "dim")
                await asyncio.sleep(0.001)
        if read >= 200:
            self.say("")
        self.entries += found
        self._list.add_options(map(self._option, found))
        if self._list.highlighted is None and self.entries:
            self._list.highlighted = min(highlight, len(self.entries) - 1)
        if not self.entries:
            self.say(self.t("ui.nothing_found"), "warn")
        self._loading = False

    def _matches(self, entry: HistoryItem, words: list[str]) -> bool:
        session, hero, topic = self._wanted.values()
        if entry.number is None:
            return True
        if session not in (_ANY, str(entry.session)):
            return False
        if topic not in (_ANY, _TOPIC_OF.get(entry.verb, "campaign")):
            return False
        if hero and not any(hero in event.about for event in entry.events):
            return False
        if words[:1] and words[0].startswith(NUMBER_SIGN):
            return words[0] == f"{NUMBER_SIGN}{entry.number}"
        text = self._searchable(entry) if words else ""
        return all(word in text for word in words)

    def _searchable(self, entry: HistoryItem) -> str:
        date = self.t.date(entry.today.date) if entry.today and entry.today.date else ""
        return fold(f"{entry.number} {date} {line(self.t, entry.events)}")

    def _option(self, entry: HistoryItem) -> Text:
        number, *told = entry_line(self.t, entry, len(str(self.entries[0].number or 0)))
        when = (
            f"{self.t('ui.where.game', n=entry.session)} {entry.at[11:16]}" if entry.session else ""
        )
        day = day_tag(self.t, entry.today) if entry.today and self._is_dated else ""
        aside = f" {SEPARATOR.join(filter(None, [day, when]))}" if self.frame_width() >= 70 else ""
        room = self.frame_width() - _FRAME_AND_SCROLLBAR - len(number.text + aside)
        first, *rest = wrap_clauses(told, max(8, room), spare=1) or [[]]
        gap, margin = Span(" " * (room - width_of(first))), Span(" " * len(number.text))
        lines = [[number, *first, gap, Span(aside, "dim")], *([margin, *each] for each in rest)]
        return Text("\n").join(map(self.rich, lines))

    def _take_back(self) -> None:
        self._open_for_action(Undo, "number")

    def _correct(self) -> None:
        self._open_for_action(Amend, "action")

    def _open_for_action(self, command: type[Command], field: str) -> None:
        """The desk shows what Enter would do. What cannot be done is said here."""
        at = self._list.highlighted
        if at is None or (number := self.entries[at].number) is None:
            return
        try:
            self._game.features.form(self._game, command, {field: number})
        except Refusal as refusal:
            self.say(explain(self.t, refusal), "bad")
        else:
            self._open(OpenForm(command, {field: number}))

    def _open(self, request: Request) -> None:
        self._kept.text = ""
        self.action_close()
        self._perform(request)
