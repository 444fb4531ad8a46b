"""Where a key goes: to the command line, to the open page, or to the dashboard's actions."""

from gm_console.rules.core.characters import Fighter
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.road.groups import by_group
from gm_console.ui.command_line import CommandLine
from gm_console.ui.context import Context
from gm_console.ui.desk import Desk
from gm_console.ui.forms.text_cells import NumberCell
from gm_console.ui.keyboard import SUGGESTING, Key
from gm_console.ui.keys import action_for
from gm_console.ui.requests import Choose, OpenTab, Refuse, Request, Tell

_ANYWHERE = ("ctrl+p", "ctrl+q")
_IN_ANY_FORM = ("colon", "slash", "full_stop", "question_mark", "f1", *_ANYWHERE)
_UNDOING = ("ctrl+z", "ctrl+y")
_AT_ONCE = ("undo", "redo", "fate", "pull", "quit")
"""Actions that open nothing first. Over an open page, their keys work only if it offers them."""


class Router:
    def __init__(self, context: Context, desk: Desk, line: CommandLine) -> None:
        self._context, self._desk, self._line = context, desk, line
        self.in_stray_word = False
        """Whether a letter has gone nowhere, so that the rest of its word must too."""
        self._stray = ""
        """What was typed that the page may not have taken as it was meant."""

    def route(self, key: Key) -> Request | None:
        desk = self._desk
        if self._line.is_open and key.name not in _ANYWHERE:
            return self._line.press(key)
        if key.name == "ctrl+c" and not desk.editing:
            return self._context.request("quit")
        if key.name in ("escape", "ctrl+c"):
            self.forget()
            desk.close_page()
            return None
        if key.name == key.after and key.name in SUGGESTING:
            return Tell(self._context.t("ui.offers.doubled", key=key.name.upper()))
        if suggested := desk.page.suggested.get(key.name):
            return suggested
        return self._to_page(key) if desk.editing else self._to_dashboard(key)

    def note_refusal(self) -> None:
        """A letter that was refused may be the first of a word."""
        self.in_stray_word = not self._desk.editing

    def forget(self) -> None:
        """What was typed so far has nothing to do with what comes next."""
        self.in_stray_word, self._stray = False, ""

    def _to_dashboard(self, key: Key) -> Request | None:
        if self.in_stray_word and key.is_in_word:
            return Tell(self._context.t("ui.slip.word"))
        request = self._hotkey(key)
        self.in_stray_word = request is None and key.char.isalpha()
        return request

    def _to_page(self, key: Key) -> Request | None:
        desk, t = self._desk, self._context.t
        is_unseen, desk.opened_unasked = desk.opened_unasked, False
        if key.name == "enter" and (is_unseen or self._stray):
            told = t("ui.slip.stray", keys=self._stray) if self._stray else t("ui.slip.unasked")
            self.forget()
            return Tell(told)
        after_letter, self.in_stray_word = self.in_stray_word, False
        was_typing = desk.page.is_typing
        if reply := desk.page.press(key):
            # The key that led to a number, doubled, would begin it: `dd5` is a die, `117` is 17.
            began = (
                not was_typing and desk.page.is_typing and isinstance(desk.page.focused, NumberCell)
            )
            self._stray += key.char if began and key.name == key.after else ""
            # `d5` on a form was meant for the dashboard, and its 5 is no roll.
            self._stray += key.char if after_letter and key.char.isdecimal() else ""
            return reply if isinstance(reply, Request) else None
        action = action_for(key.name)
        if key.name in _IN_ANY_FORM or (key.name in _UNDOING and not desk.page.is_typing):
            return self._hotkey(key)
        if key.name in _UNDOING:
            return Tell(t("ui.slip.undo_in_text"))
        if not after_letter and action and action.id in desk.page.offers:
            return action.request
        is_live = desk.page.keeps_keys_live() and not (action and action.id in _AT_ONCE)
        is_seat = key.name in map(str, range(1, len(self._context.state.heroes) + 1))
        if (is_live or is_seat) and not after_letter and (request := self._hotkey(key)):
            return request
        if not key.char:
            return None
        self.in_stray_word = not key.char.isdecimal()
        self._stray += key.char if key.char.isdecimal() else ""
        return Tell(t("ui.slip.nowhere", key=key.char))

    def _hotkey(self, key: Key) -> Request | None:
        context, desk = self._context, self._desk
        state, step = context.state, -1 if key.name in ("up", "left") else 1
        if key.name in set("1234567890"):
            seat = (int(key.name) - 1) % 10
            if seat >= len(state.heroes):
                return Refuse(Refusal("no_such_seat", seat=seat + 1, seats=len(state.heroes)))
            return Choose(state.heroes[seat].id)
        if key.name in ("up", "down") and (selected := context.selected):
            shown: list[Fighter] = [*by_group(state), *state.foes]
            ids = [one.id for one in shown if one.status != "dead" or one is selected]
            return Choose(ids[(ids.index(selected.id) + step) % len(ids)])
        if key.name in ("left", "right"):
            names = list(desk.tabs)
            return OpenTab(names[(names.index(desk.tab) + step) % len(names)], editing=False)
        if key.name in ("enter", "tab") and desk.is_home:
            return None if state.heroes else context.request("add_hero")
        if key.name in ("enter", "tab"):
            desk.editing = True
            return None
        action = action_for(key.name)
        return action.request if action else None
