"""A key press, by its place on the keyboard as well as by the character that it typed."""

import re
import string
from typing import NamedTuple

from textual.keys import _character_to_key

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
_PUNCTUATION = {_character_to_key(char): char for char in f"{string.punctuation} "}
_SHOWN_AS = {"space": "␣", "escape": "Esc", "enter": "Enter", "tab": "Tab", "backspace": "⌫"}
_SHOWN_AS |= {"left": "←", "right": "→", "up": "↑", "down": "↓"}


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
    *modifiers, key = name.split("+")
    letter = key.lower().translate(TO_ENGLISH)
    plain = "+".join([*modifiers, letter if letter.isalpha() else key])
    return Key(_SAME_AS.get(name, plain), char)


def _character_of(name: str) -> str:
    return name if len(name) == 1 else _PUNCTUATION.get(name, "")


def is_typed(name: str) -> bool:
    """Whether the key writes a character, and so is no shortcut in a text field."""
    return bool(_character_of(name))


def shown_key(t: Wording, name: str) -> str:
    """In Russian, a letter is shown with the one that is on the same key."""
    if len(name) == 1 and name.isalpha() and t.language == "ru":
        return f"{name}/{name.translate(TO_RUSSIAN)}"
    spelt = name.upper() if re.fullmatch(r"f\d+", name) else name.replace("ctrl+", "^")
    return _SHOWN_AS.get(name) or _character_of(name) or spelt
