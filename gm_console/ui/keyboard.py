"""A key press, by its place on the keyboard as well as by the character that it typed."""

from typing import NamedTuple

_RUSSIAN = "йцукенгшщзфывапролдячсмить"
_QWERTY = "qwertyuiopasdfghjklzxcvbnm"
_TO_QWERTY = str.maketrans(_RUSSIAN + _RUSSIAN.upper(), _QWERTY + _QWERTY.upper())
_TO_RUSSIAN = str.maketrans(_QWERTY + ";'[],.", _RUSSIAN + "жэхъбю")
_SIGNS = {"ж": "semicolon", "Ж": "colon", "shift+ж": "colon"}


class Key(NamedTuple):
    name: str
    char: str = ""


def qwerty_name(key: str) -> str:
    """`к` is `r`, and `ctrl+я` is `ctrl+z`."""
    return _SIGNS.get(key) or key.translate(_TO_QWERTY)


def in_either_layout(typed: str) -> list[str]:
    """The text, then what the same keys would have typed on the other layout."""
    return list(dict.fromkeys([typed, typed.translate(_TO_QWERTY), typed.translate(_TO_RUSSIAN)]))
