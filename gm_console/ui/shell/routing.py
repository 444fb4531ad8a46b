"""Where a key goes: to the command line, to the open form, or to the dashboard's actions.

Nothing here depends on when a key came.
"""

from gm_console.rules.core.characters import Fighter
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.road.groups import by_group
from gm_console.ui.command_line import CommandLine
from gm_console.ui.context import Context
from gm_console.ui.desk import Desk
from gm_console.ui.forms.part import HOME
from gm_console.ui.forms.text_cells import TextCell
from gm_console.ui.keyboard import Key, is_typed
from gm_console.ui.keymap import OFFERS, Action
from gm_console.ui.requests import Choose, Do, OpenTab, Refuse, Request, Tell

_LEAVING = ("escape", "ctrl+c")


class Router:
    def __init__(self, context: Context, desk: Desk, line: CommandLine) -> None:
        self._context, self._desk, self._line = context, desk, line
        self.strays = ""
        """The keys that went nowhere. The form's next Enter names them instead of committing."""

    def route(self, key: Key) -> Request | None:
        action = self._context.keymap.action_for(key)
        if self._line.is_open:
            return self._in_line(key, action)
        if action and action.id in OFFERS:
            number = OFFERS.index(action.id) + 1
            offers = (each for each in self._desk.form.offers() if each.number == number)
            return next((each.click() for each in offers), None)
        if self._desk.has_keys:
            return self._in_form(key, action)
        return self._on_dashboard(key, action)

    def _in_line(self, key: Key, action: Action | None) -> Request | None:
        if action and not is_typed(key.name) and not isinstance(action.request, Do):
            return action.request
        return self._line.press(key)

    def _in_form(self, key: Key, action: Action | None) -> Request | None:
        desk, t = self._desk, self._context.t
        if key.name in _LEAVING:
            self.strays = ""
            desk.leave()
            return None
        if key.name == "enter" and self.strays:
            strays, self.strays = self.strays, ""
            return Tell(t("ui.slip.stray", keys=strays))
        if action and isinstance(action.request, Do) and desk.form.take_typing_back():
            return None
        if action and action.request and not is_typed(key.name):
            return action.request
        if reply := desk.form.press(key):
            self.strays += key.char if isinstance(reply, Tell) else ""
            return reply if isinstance(reply, Request) else None
        if key.name == "space" and isinstance(desk.form.cell, TextCell):
            return None  # It parts two answers, and the second must not land in the menu.
        is_letter = key.char.isalpha() and key.name != "colon"  # In Russian that key writes «Ж».
        if not (self.strays or (is_letter and desk.page.takes_letters)) and (
            request := self._seat(key) or (action and action.request)
        ):
            return request
        self.strays += key.char
        return Tell(t("ui.slip.nowhere", key=self.strays)) if key.char else None

    def _on_dashboard(self, key: Key, action: Action | None) -> Request | None:
        context, desk = self._context, self._desk
        self.strays = self.strays if key.char.isalpha() else ""
        state, step = context.state, -1 if key.name in ("up", "left") else 1
        if key.name in ("up", "down") and (selected := context.selected):
            shown: list[Fighter] = []
            for hero in by_group(state):
                shown += [hero, *(ally for ally in state.allies if ally.keeper == hero.id)]
            shown += state.foes
            ids = [one.id for one in shown if one.status not in ("dead", "fled") or one is selected]
            return Choose(ids[(ids.index(selected.id) + step) % len(ids)])
        if key.name in ("left", "right"):
            names = list(desk.tabs)
            return OpenTab(names[(names.index(desk.tab) + step) % len(names)], has_keys=False)
        if key.name == "escape" and not desk.is_home:
            return OpenTab(HOME, has_keys=False)
        if key.name in ("enter", "tab"):
            if not state.heroes:
                return context.request("add_hero")
            desk.has_keys, desk.form.is_on_threshold = not desk.is_home, False
            return None
        if key.name == "ctrl+c":
            return context.request("quit")
        if key.char.isdecimal():
            refusal = Refusal("no_such_seat", seat=int(key.char) or 10, seats=len(state.heroes))
            return self._seat(key) or Refuse(refusal)
        if not action and key.char.isalpha():
            self.strays += key.char
        return action.request if action else None

    def _seat(self, key: Key) -> Request | None:
        heroes = self._context.state.heroes
        seat = (int(key.char) - 1) % 10 if key.char.isdecimal() else len(heroes)
        return Choose(heroes[seat].id) if seat < len(heroes) else None
