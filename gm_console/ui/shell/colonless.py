"""A word typed on the dashboard without the colon. Until it is known for one, its letters act."""

from collections.abc import Callable
from math import inf

from gm_console.engine.commands import Redo, Undo
from gm_console.language.layouts import in_either_layout
from gm_console.language.sayings import saying_of
from gm_console.ui.forms.text_cells import TextCell
from gm_console.ui.keyboard import Key
from gm_console.ui.keys import ACTIONS, action_for
from gm_console.ui.requests import Do, OpenLine, Press
from gm_console.ui.shell.dispatcher import Dispatcher

_PAUSE_SECONDS = 1
_SHORTEST, _LONGEST = 3, 60


class Colonless:
    def __init__(self, dispatcher: Dispatcher, back_to_dashboard: Callable[[], None]) -> None:
        self._dispatcher, self._back_to_dashboard = dispatcher, back_to_dashboard
        self._keys: list[Key] = []
        self._heard_at = 0.0
        self._has_strayed = False
        """Whether one of its letters went nowhere."""
        self._restore_desk: Callable[[], None] | None = None
        """Only for a word that began where letters are keys."""

    def takes(self, key: Key, time: float, is_on_dashboard: bool) -> bool:
        """Before the key acts: whether it shows the letters before it to be a word."""
        dispatcher, desk = self._dispatcher, self._dispatcher.desk
        keys = self._keys if time - self._heard_at < _PAUSE_SECONDS else []
        self._keys, self._heard_at = [*keys, key][:_LONGEST] * key.char.isalpha(), time
        self._has_strayed = bool(keys) and (self._has_strayed or dispatcher.is_in_stray_word)
        if not keys:
            has_keys = dispatcher.line.is_open or (desk.editing and not desk.page.keeps_keys_live())
            is_at_rest = self._keys and is_on_dashboard and not has_keys
            self._restore_desk = desk.bookmark() if is_at_rest else None
            dispatcher.done.clear()
        if not (keys and self._restore_desk):
            return False
        # Two keys and Enter are too usual a run to be taken for a word.
        is_ended = len(keys) >= {"space": _SHORTEST - 1, "enter": _SHORTEST}.get(key.name, inf)
        is_verb = is_ended and any(saying_of([each]) for each in in_either_layout(_spelt(keys)))
        if key.char.isalpha():
            is_word = self._is_quitting() or (self._has_acted() and self._is_prose(is_on_dashboard))
        else:
            is_amiss = self._has_strayed or bool(dispatcher.done)
            is_word = is_verb or (is_ended and is_amiss and self._could_be_a_word(keys))
        if is_word:
            self._retype([*keys, key])
        if is_verb and key.name == "enter":
            dispatcher.perform(Press(key))
        return is_word

    def catches(self) -> bool:
        """After the key has acted: whether it went nowhere, in a word that has changed the game."""
        dispatcher = self._dispatcher
        # On the dashboard, one key that is refused is still a key.
        is_nowhere = dispatcher.is_in_stray_word and (dispatcher.desk.editing or self._has_strayed)
        if is_word := bool(self._restore_desk) and is_nowhere and self._has_acted():
            self._retype(self._keys)
        return is_word

    def _retype(self, keys: list[Key]) -> None:
        """Take back what the keys did, and go on in the command line."""
        dispatcher = self._dispatcher
        self._back_to_dashboard()
        for command in dispatcher.done[::-1]:
            dispatcher.perform(Do([Redo() if command == Undo() else Undo()]))
        assert self._restore_desk
        self._restore_desk()
        self._restore_desk = None
        dispatcher.line.close()
        dispatcher.line.answer = []
        dispatcher.perform(OpenLine(_spelt(keys)))

    def _is_quitting(self) -> bool:
        first, *_, last = (action_for(each.name) for each in self._keys)
        return first == ACTIONS["quit"] != last

    def _has_acted(self) -> bool:
        keys = self._keys
        return (
            bool(self._dispatcher.done) and len(keys) >= _SHORTEST and self._could_be_a_word(keys)
        )

    def _is_prose(self, is_on_dashboard: bool) -> bool:
        """Whether the next letter would go to a search or a note, which take anything."""
        desk = self._dispatcher.desk
        cell = desk.page.focused if desk.editing else None
        return not is_on_dashboard or (type(cell) is TextCell and not cell.is_name)

    def _could_be_a_word(self, keys: list[Key]) -> bool:
        """Not `uuu`, nor `unThe`, nor whatever follows the key of the command line."""
        actions, word = (action_for(each.name) for each in keys), _spelt(keys)
        return (
            (word[1:].islower() or word[1:].isupper())
            and not self._dispatcher.line.is_open
            and not all(each and isinstance(each.request, Do) for each in actions)
        )


def _spelt(keys: list[Key]) -> str:
    return "".join(each.char for each in keys)
