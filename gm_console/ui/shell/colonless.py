"""A command typed on the dashboard without its colon. Until then its letters act as keys."""

from collections.abc import Callable

from gm_console.engine.commands import Redo, Undo
from gm_console.language.speech import begins_a_command
from gm_console.ui.keyboard import Key
from gm_console.ui.requests import Do, OpenLine
from gm_console.ui.shell.dispatcher import Dispatcher

_PAUSE_SECONDS = 1
_SHORTEST, _LONGEST = 3, 20


class Colonless:
    def __init__(self, dispatcher: Dispatcher) -> None:
        self._dispatcher = dispatcher
        self._word, self._heard_at = "", 0.0
        self._restore_desk: Callable[[], None] | None = None
        """Only for a word that began where letters are keys."""

    def takes(self, key: Key, time: float, is_on_dashboard: bool) -> bool:
        """At the end of a verb, take back what its letters did, and go on in the command line."""
        dispatcher, desk = self._dispatcher, self._dispatcher.desk
        word = self._word if time - self._heard_at < _PAUSE_SECONDS else ""
        self._word, self._heard_at = (word + key.char)[:_LONGEST] * key.char.isalpha(), time
        if not word:
            has_keys = dispatcher.line.is_open or (desk.editing and not desk.page.keeps_keys_live())
            is_at_rest = self._word and is_on_dashboard and not has_keys
            self._restore_desk = desk.bookmark() if is_at_rest else None
            dispatcher.done.clear()
        if not (self._restore_desk and key.name in ("space", "enter") and len(word) >= _SHORTEST):
            return False
        if not begins_a_command(word, whole=key.name == "enter"):
            return False
        for command in dispatcher.done[::-1]:
            dispatcher.perform(Do([Redo() if command == Undo() else Undo()]))
        self._restore_desk()
        dispatcher.line.answer = []
        dispatcher.perform(OpenLine(word + key.char))
        return True
