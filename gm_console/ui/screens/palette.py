"""The palette: every action, form and hero, found by a few letters in either language."""

from collections.abc import Iterable
from typing import NamedTuple

from textual.widget import Widget
from textual.widgets import Input, OptionList

from gm_console.language.layouts import in_either_layout
from gm_console.language.spellings import spellings
from gm_console.language.usage import command_title
from gm_console.language.vocabulary import VERBS
from gm_console.rules.core.names import fold
from gm_console.ui.context import Context
from gm_console.ui.drawing.spans import Span, fit
from gm_console.ui.keyboard import shown_key
from gm_console.ui.keys import ACTIONS
from gm_console.ui.requests import Choose, OpenForm, Perform, Request
from gm_console.ui.screens.window import Window

_WITHOUT_A_PLACE = (
    "history",
    "map",
    "reference",
    "recap",
    "settings",
    "language",
    "theme",
    "campaigns",
)
"""Actions that the dashboard does not show. They are why the palette is opened most."""


class _Item(NamedTuple):
    title: str
    aside: str
    request: Request
    aliases: tuple[str, ...] = ()


class Palette(Window):
    DEFAULT_CSS = "Palette #frame { max-height: 24; }"
    widest = 66

    def __init__(self, context: Context, perform: Perform) -> None:
        t, state = context.t, context.state
        super().__init__(t, t("ui.action.palette"))
        actions = [action for action in ACTIONS.values() if action.id != "palette"]
        actions.sort(key=lambda action: action.id not in _WITHOUT_A_PLACE)
        self._items = [
            *(
                _Item(
                    t(f"ui.action.{a.id}"),
                    shown_key(t, a.key),
                    a.request,
                    spellings(a.id, "screens"),
                )
                for a in actions
            ),
            *(
                _Item(
                    command_title(t, verb),
                    t.word(verb, "verbs"),
                    OpenForm(verb),
                    (*spellings(verb, "verbs"), *spellings(verb, "sayings")),
                )
                for verb in VERBS
                if verb != "redo"
            ),
            *(_Item(one.name, t("ui.palette.select"), Choose(one.id)) for one in state.fighters),
        ]
        self._perform, self._shown = perform, self._items
        self._typed: str | None = None
        self._list = OptionList(id="rows")
        self._list.can_focus = False

    def body(self) -> Iterable[Widget]:
        return Input(placeholder=self.t("ui.palette.hint"), compact=True), self._list

    def on_mount(self) -> None:
        self._find("")

    def on_input_changed(self, event: Input.Changed) -> None:
        self._find(event.value)

    def _find(self, typed: str) -> None:
        if typed == self._typed:
            return
        self._typed = typed
        for text in map(fold, in_either_layout(typed)):
            names = [(item, [fold(item.title), *item.aliases]) for item in self._items]
            found = [
                (item, each)
                for item, each in names
                if all(word in " ".join(each) for word in text.split())
            ]
            found.sort(
                key=lambda pair: (text not in pair[1], not any(n.startswith(text) for n in pair[1]))
            )
            if found:
                break
        self._shown = [item for item, _ in found]
        room = self.frame_width() - 6
        lines = (
            [Span(fit(item.title, room - len(item.aside))), Span(item.aside, "dim")]
            for item in self._shown
        )
        self._list.set_options(map(self.rich, lines))
        self._list.highlighted = 0
        self.say("" if self._shown else self.t("ui.nothing_found"), "warn")

    def on_input_submitted(self) -> None:
        self._choose(self._list.highlighted)

    def _choose(self, at: int | None) -> None:
        if at is not None and at < len(self._shown) and self.is_active:
            self.action_close()
            self._perform(self._shown[at].request)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self._choose(event.option_index)
