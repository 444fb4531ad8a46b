"""The frame that every side screen shares: a title, a body, a message and a row of keys."""

from collections.abc import Callable, Iterable, Sequence
from typing import ClassVar, NamedTuple, cast

from rich.style import Style
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Input, OptionList, Static, TextArea

from gm_console.rules.core.names import printable
from gm_console.text.catalogue import Wording
from gm_console.ui.base_app import BaseApp
from gm_console.ui.clipboard import copy_out
from gm_console.ui.drawing.offers import Offer, digit_of, with_free_digits
from gm_console.ui.drawing.spans import Line, Span, key_chip
from gm_console.ui.drawing.theme import style
from gm_console.ui.keyboard import Key
from gm_console.ui.keymap import MENU, OFFERS, Keymap
from gm_console.ui.requests import Do
from gm_console.ui.screens.menu import Menu


class WindowKey(NamedTuple):
    key: str
    label: str
    run: Callable[[], object]


class Window(ModalScreen[None]):
    DEFAULT_CSS = """
    Window { align: center middle; background: $background 70%; }
    Window #frame {
        width: 100%; height: 100%; padding: 0 1;
        background: $background; border: round $primary; border-title-style: bold;
    }
    Window OptionList, Window OptionList:focus {
        height: 1fr; max-height: 100%; padding: 0; border: none; background: $background;
        background-tint: transparent;
        & > .option-list--option-highlighted {
            background: $panel; color: $foreground; text-style: bold;
        }
    }
    Window Input, Window Input:focus { background: $panel; background-tint: transparent; }
    Window Input > .input--placeholder { color: $text-muted; }
    Window #message, Window #keys { height: auto; }
    Window * {
        scrollbar-size-vertical: 1; scrollbar-color: $border-blurred;
        scrollbar-background: $background;
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "close"),
        Binding("ctrl+c", "copy_or_close"),
        # These come here only from a text field, which has no use for them.
        Binding("up", "in_list('cursor_up')"),
        Binding("down", "in_list('cursor_down')"),
        Binding("pageup", "turn('page_up')"),
        Binding("pagedown", "turn('page_down')"),
    ]
    AUTO_FOCUS = "Input, VerticalScroll"
    widest: ClassVar[int] = 128

    def __init__(self, t: Wording, title: str) -> None:
        super().__init__()
        self.t, self._title = t, title
        self._message, self._keys = Static(id="message"), _KeyRow(id="keys")
        self._message.display = False

    def body(self) -> Iterable[Widget]:
        raise NotImplementedError

    def keys(self) -> list[WindowKey]:
        """To show in the last row. The window's own bindings do what they say."""
        return []

    def offers(self) -> list[Offer]:
        """What else it can do. They are in the menu, so no letter has a meaning of its own here."""
        return []

    def actions(self) -> dict[str, Offer]:
        """The dashboard's actions that it does in its own way, by their ids."""
        return {}

    @property
    def keymap(self) -> Keymap:
        return cast(Keymap, getattr(self.app, "keymap"))  # noqa: B009 (the app is a layer above)

    @property
    def is_typing(self) -> bool:
        return isinstance(self.focused, Input | TextArea)

    def press(self, key: Key) -> bool:
        """Says whether it took the key, ahead of its widgets."""
        action, offers = self.keymap.action_for(key), with_free_digits(self.offers())
        if action and isinstance(action.request, Do) and self.lists_escape() and not self.is_typing:
            self.action_close()
            cast(BaseApp, self.app).takes_key_below(key)
            return True
        if not (action and offers) or (self.is_typing and key.char):
            return False
        if action.id == MENU:
            cast(BaseApp, self.app).show(
                Menu(self.t, self.keymap, offers, self.actions(), lambda click: click())
            )
        for offer in (
            each for each in offers if OFFERS[each.number - 1 : each.number] == (action.id,)
        ):
            offer.click()
        return action.id in (MENU, *OFFERS)

    def paste(self, text: str) -> bool:
        return False

    def compose(self) -> ComposeResult:
        frame = Vertical(*self.body(), self._message, self._keys, id="frame")
        frame.border_title, frame.styles.max_width = Content(printable(self._title)), self.widest
        self.show_keys()
        yield frame

    def on_mount(self) -> None:
        for field in self.query(Input):
            field.cursor_blink = False

    def on_resize(self) -> None:
        self.show_keys()

    def on_descendant_focus(self) -> None:
        self.show_keys()

    def action_close(self) -> None:
        if self.is_active:
            cast(BaseApp, self.app).fence.close()
            self.dismiss()

    def action_copy_or_close(self) -> None:
        if text := self.get_selected_text():
            self.copy_out(text)
        else:
            self.action_close()

    def copy_out(self, text: str) -> None:
        self.say(copy_out(self.app, self.t, text))

    def action_in_list(self, move: str) -> None:
        for rows in self.query("#rows").results(OptionList):
            getattr(rows, f"action_{move}")()

    def action_turn(self, move: str) -> None:
        if texts := self.query(VerticalScroll):
            getattr(texts.first(), f"scroll_{move}")(animate=False)
        else:
            self.action_in_list(move)

    def lists_escape(self) -> bool:
        return True

    def say(self, text: str, tone: str = "good") -> None:
        self._message.update(self.rich([Span(text, tone)]))
        self._message.display = bool(text)
        self.show_keys()

    def show_keys(self) -> None:
        keys, menu = self.keys(), self.keymap.shown(self.t, MENU, amid_text=self.is_typing)
        offers = with_free_digits(self.offers())
        keys += [WindowKey(menu + digit_of(each.number), each.title, each.click) for each in offers]
        if self.lists_escape():
            keys.append(WindowKey("Esc", self.t("ui.key.escape"), self.action_close))
        text, room = Text(), 0
        for place, key in enumerate(keys):
            chip = self.rich(key_chip(key.key, key.label))
            chip.apply_meta({"key": place})
            if chip.cell_len + 2 > room:  # A line breaks only between keys.
                text, room = (text + "\n" if place else text) + chip, self.frame_width() - 4
            else:
                text, room = text + "  " + chip, room - 2
            room -= chip.cell_len
        self._keys.keys = keys
        self._keys.update(text)

    def frame_width(self) -> int:
        return min(self.widest, self.app.size.width)

    def rich(self, line: Line) -> Text:
        """Spans for Textual's own widgets, which keep their backgrounds."""
        text = Text()
        for span in line:
            toned = style(self.app.theme, span.tone)
            text.append(
                "\n".join(map(printable, span.text.split("\n"))),
                toned.without_color + Style(color=toned.color),
            )
        return text


class _KeyRow(Static):
    ALLOW_SELECT = False
    keys: Sequence[WindowKey] = ()

    def on_click(self, event: events.Click) -> None:
        if (place := event.style.meta.get("key")) is not None and place < len(self.keys):
            self.keys[place].run()
