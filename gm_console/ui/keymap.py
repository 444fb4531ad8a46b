"""Which key does what. The GM's own file may move any action to other keys."""

import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from textual.keys import Keys, _character_to_key

from gm_console.rules.core.refusal import Refusal
from gm_console.storage.user_files import read_text
from gm_console.text.catalogue import Wording
from gm_console.ui.keyboard import Key, is_typed, plain_key, shown_key
from gm_console.ui.requests import Request

MENU, SHARE, SAVE, QUIT_NOW = "menu", "share", "save", "quit_now"
SKIP_LESSON, LEAVE_LESSON = "skip_lesson", "leave_lesson"
OFFERS = ("offer_1", "offer_2", "offer_3", "offer_4")
"""Shortcuts to the menu's first four digits."""
_OF_FORMS = {*"0123456789", "enter", "escape", "tab", "shift+tab", "backspace", "ctrl+c"}
_OF_FORMS |= {"up", "down", "left", "right", "pageup", "pagedown", "home", "end", "delete"}
_OF_FORMS |= {f"ctrl+{letter}" for letter in "adehijkmuvwx"}
"""Keys that select, move or edit, and those that a terminal sends as Tab, Enter or Backspace."""


@dataclass(frozen=True)
class Action:
    id: str
    """Also its name in the `ui.action` catalogue, and in the GM's file of keys."""
    keys: tuple[str, ...]
    request: Request | None = None
    """Without one, the key is read by the form or the window that has the keys."""
    acts_at_once: bool = False
    """Such an action cannot have a key that a word might hold."""


class Keymap:
    def __init__(self, actions: Iterable[Action], file: Path) -> None:
        self.actions = {action.id: action for action in actions}
        self.problem: Refusal | None = None
        """Why the GM's file is not used."""
        self._keys = {id: action.keys for id, action in self.actions.items()}
        try:
            self._keys = self._checked(self._keys | self._read(file))
        except Refusal as cause:
            self.problem = Refusal("keys_not_used", path=str(file), cause=cause)
        self._by_key = {key: self.actions[id] for id, keys in self._keys.items() for key in keys}

    def action_for(self, key: Key) -> Action | None:
        return self._by_key.get(key.name)

    def means(self, key: Key, id: str) -> bool:
        return key.name in self._keys[id]

    def keys_of(self, id: str) -> tuple[str, ...]:
        return self._keys[id]

    def shown(self, t: Wording, id: str, amid_text: bool = False) -> str:
        """Its key. Amid text, where a letter would be typed, it is the way through the menu."""
        keys = self._keys[id]
        if usable := [key for key in keys if not (amid_text and is_typed(key))]:
            return shown_key(t, usable[0])
        way = shown_key(t, keys[0]) if keys else f":{t.word(id, 'screens')}"
        return f"{self.shown(t, MENU, amid_text)} {way}" if amid_text else way

    def _read(self, file: Path) -> dict[str, tuple[str, ...]]:
        try:
            written = tomllib.loads(read_text(file)) if file.exists() else {}
        except tomllib.TOMLDecodeError as error:
            raise Refusal("keys_unreadable", error=str(error)) from None
        own = {}
        for name, keys in written.items():
            if (id := re.sub("[ -]", "_", name.lower())) not in self.actions:
                raise Refusal("keys_no_action", name=name, options=sorted(self.actions))
            own[id] = tuple(map(_key_named, keys if isinstance(keys, list) else [keys]))
        return own

    def _checked(self, keys_by_id: dict[str, tuple[str, ...]]) -> dict[str, tuple[str, ...]]:
        owners: dict[str, str] = {}
        for id, keys in keys_by_id.items():
            action = self.actions[id]
            for key in keys:
                if owners.setdefault(key, id) != id:
                    raise Refusal("keys_clash", key=key, first=owners[key], second=id)
                if action.acts_at_once and is_typed(key):
                    raise Refusal("keys_needs_ctrl", name=id)
            if (id == MENU and all(map(is_typed, keys))) or (action.keys and not keys):
                raise Refusal("keys_needs_ctrl" if keys else "keys_none", name=id)
        return keys_by_id


def _key_named(written: object) -> str:
    """`w`, `Ц`, `+`, `F2`, `Ctrl+B` or `^b`."""
    text = re.sub(r"^\^(?=.)|^(ctrl|control) *[-+ ] *", "ctrl+", str(written).strip().lower())
    key = plain_key(_character_to_key(text) if len(text) == 1 else text, text[:1])
    name = key.name if key else text
    if name in _OF_FORMS:
        raise Refusal("keys_reserved", key=str(written))
    if not (is_typed(name) or name in set(Keys) or re.fullmatch(r"alt\+[a-z]", name)):
        raise Refusal("keys_no_key", key=str(written))
    return name
