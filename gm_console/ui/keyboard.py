"""A key press, by its place on the keyboard as well as by the character that it typed."""

import re
from typing import NamedTuple

_RUSSIAN = "йцукенгшщзфывапролдячсмить"
_QWERTY = "qwertyuiopasdfghjklzxcvbnm"
_TO_QWERTY = str.maketrans(_RUSSIAN + _RUSSIAN.upper(), _QWERTY + _QWERTY.upper())
_TO_RUSSIAN = str.maketrans(_QWERTY + ";'[],.", _RUSSIAN + "жэхъбю")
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
DOUBLED_SECONDS = 0.4
"""An Enter that follows another this closely is a slip of the finger."""


class Key(NamedTuple):
    name: str
    char: str = ""


def plain_key(name: str, char: str) -> Key | None:
    """The key whatever the layout, Caps Lock or terminal: `К` is `r`, and `ctrl+я` is `ctrl+z`.

    `None` is a modifier pressed alone, which some terminals report.
    """
    if not char and _MODIFIER.fullmatch(name):
        return None
    if name in _KEYPAD:
        return Key(_KEYPAD[name][0], char or _KEYPAD[name][1])
    return Key(_SAME_AS.get(name) or name.translate(_TO_QWERTY).lower(), char)


def in_either_layout(typed: str) -> list[str]:
    """The text, then what the same keys would have typed on the other layout."""
    return list(dict.fromkeys([typed, typed.translate(_TO_QWERTY), typed.translate(_TO_RUSSIAN)]))
