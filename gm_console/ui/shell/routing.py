"""Where a key goes: to the command line, to the open page, or to the dashboard's actions."""

from gm_console.ui.command_line import CommandLine
from gm_console.ui.context import Context
from gm_console.ui.desk import Desk
from gm_console.ui.keyboard import Key
from gm_console.ui.keys import action_for
from gm_console.ui.requests import Choose, OpenTab, Request

_ANYWHERE = ("ctrl+p", "ctrl+q")
_IN_ANY_FORM = ("colon", "question_mark", "f1", *_ANYWHERE)


def route(key: Key, context: Context, desk: Desk, line: CommandLine) -> Request | None:
    if line.is_open and key.name not in _ANYWHERE:
        return line.press(key)
    if key.name == "ctrl+c" and not desk.editing:
        return context.request("quit")
    if key.name in ("escape", "ctrl+c"):
        desk.close_page()
        return None
    if desk.editing:
        if reply := desk.page.press(key):
            return reply if isinstance(reply, Request) else None
        if not desk.page.keeps_keys_live() and key.name not in _IN_ANY_FORM:
            return None
    return _hotkey(key, context, desk)


def _hotkey(key: Key, context: Context, desk: Desk) -> Request | None:
    state, step = context.state, -1 if key.name in ("up", "left") else 1
    if key.name in set("1234567890"):
        seat = (int(key.name) - 1) % 10
        return Choose(state.heroes[seat].id) if seat < len(state.heroes) else None
    if key.name in ("up", "down"):
        ids, selected = [one.id for one in state.fighters], context.selected
        return Choose(ids[(ids.index(selected.id) + step) % len(ids)]) if selected else None
    if key.name in ("left", "right"):
        names = list(desk.tabs)
        return OpenTab(names[(names.index(desk.tab) + step) % len(names)], editing=False)
    if key.name in ("enter", "tab") and desk.is_home:
        return context.request("move" if state.heroes else "add_hero")
    if key.name in ("enter", "tab"):
        desk.editing = True
        return None
    action = action_for(key.name)
    return action.request if action else None
