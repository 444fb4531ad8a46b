"""A key press, by its place on the keyboard as well as by the character that it typed."""

import re
from typing import NamedTuple

from gm_console.language.layouts import TO_ENGLISH, TO_RUSSIAN
from gm_console.text.catalogue import Wording

_SAME_AS = {
    "ж": "semicolon",
    "Ж": "colon",
    "shift+ж": "colon",
    **dict.fromkeys(("shift+enter", "ctrl+enter"), "enter"),
    "shift+backspace": "backspace",
    "shift+space": "space",
    "ctrl+backspace": "ctrl+w",
}
_KEYPAD = {
    "add": ("plus", "+"),
    "subtract": ("minus", "-"),
    "divide": ("slash", "/"),
    "multiply": ("asterisk", "*"),
    "decimal": ("full_stop", "."),
    "separator": ("comma", ","),
    "equal": ("equals_sign", "="),
}
_MODIFIER = re.compile(r"(.*\+)?((left|right|iso)_\w+|(caps|num|scroll)_lock)")
SUGGESTING = ("f6", "f7", "f8", "f9")
"""The keys of what the console suggests. No word has them, so none is pressed in passing."""
DOUBLED_SECONDS = 0.4
"""A key that follows another this closely came in the same movement of the hand."""


class Key(NamedTuple):
    name: str
    char: str = ""
    after: str = ""
    """The name of the key before it, if this one came hard on its heels."""

    @property
    def is_in_word(self) -> bool:
        return self.char.isalpha() and len(self.after) == 1 and self.after.isalpha()


def plain_key(name: str, char: str) -> Key | None:
    """The key whatever the layout, Caps Lock or terminal: `К` is `r`, and `ctrl+я` is `ctrl+z`.

    `None` is a modifier pressed alone, which some terminals report.
    """
    if not char and _MODIFIER.fullmatch(name):
        return None
    if name in _KEYPAD:
        return Key(_KEYPAD[name][0], char or _KEYPAD[name][1])
    *modifiers, key = name.split("+")
    letter = key.lower().translate(TO_ENGLISH)
    plain = "+".join([*modifiers, letter if letter.isalpha() else key])
    return Key(_SAME_AS.get(name, plain), char)


def shown_key(t: Wording, key: str) -> str:
    """In Russian, with the letter that is on the same key."""
    is_letter = len(key) == 1 and key.isalpha()
    return f"{key}/{key.translate(TO_RUSSIAN)}" if is_letter and t.language == "ru" else key
