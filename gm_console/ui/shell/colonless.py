"""A word typed on the dashboard without the colon. Until its end, its letters act as keys."""

from collections.abc import Callable

from gm_console.engine.commands import Redo, Undo
from gm_console.language.layouts import in_either_layout
from gm_console.language.speech import begins_a_command
from gm_console.ui.keyboard import Key
from gm_console.ui.keys import action_for
from gm_console.ui.requests import Do, OpenLine, Press
from gm_console.ui.shell.dispatcher import Dispatcher

_PAUSE_SECONDS = 1
_SHORTEST, _LONGEST = 3, 60


class Colonless:
    def __init__(self, dispatcher: Dispatcher, close_windows: Callable[[], None]) -> None:
        self._dispatcher, self._close_windows = dispatcher, close_windows
        self._keys: list[Key] = []
        self._heard_at = 0.0
        self._has_strayed = False
        """Whether one of its letters went nowhere."""
        self._restore_desk: Callable[[], None] | None = None
        """Only for a word that began where letters are keys."""

    def takes(self, key: Key, time: float, is_on_dashboard: bool) -> bool:
        """At a word's end, take back what its letters did, and go on in the command line."""
        dispatcher, desk = self._dispatcher, self._dispatcher.desk
        keys = self._keys if time - self._heard_at < _PAUSE_SECONDS else []
        self._keys, self._heard_at = [*keys, key][:_LONGEST] * key.char.isalpha(), time
        self._has_strayed = bool(keys) and (self._has_strayed or dispatcher.is_in_stray_word)
        if not keys:
            has_keys = dispatcher.line.is_open or (desk.editing and not desk.page.keeps_keys_live())
            is_at_rest = self._keys and is_on_dashboard and not has_keys
            self._restore_desk = desk.bookmark() if is_at_rest else None
            dispatcher.done.clear()
        if not (self._restore_desk and key.name in ("space", "enter") and len(keys) >= _SHORTEST):
            return False
        word, is_whole = "".join(each.char for each in keys), key.name == "enter"
        is_verb = any(begins_a_command(each, is_whole) for each in in_either_layout(word))
        if not (is_verb or self._is_no_run_of_keys(keys)):
            return False
        self._close_windows()
        for command in dispatcher.done[::-1]:
            dispatcher.perform(Do([Redo() if command == Undo() else Undo()]))
        self._restore_desk()
        dispatcher.line.close()
        dispatcher.line.answer = []
        dispatcher.perform(OpenLine(word + key.char))
        if is_verb and is_whole:
            dispatcher.perform(Press(key))
        return True

    def _is_no_run_of_keys(self, keys: list[Key]) -> bool:
        """`uuu` is one, and so is whatever follows the key of the command line."""
        dispatcher = self._dispatcher
        actions = (action_for(each.name) for each in keys)
        if dispatcher.line.is_open or all(a and isinstance(a.request, Do) for a in actions):
            return False
        return self._has_strayed or bool(dispatcher.done)
