"""What the same keys type on the English and on the Russian keyboard layout."""

_ENGLISH = "qwertyuiop[]asdfghjkl;'zxcvbnm,.`" + 'QWERTYUIOP{}ASDFGHJKL:"ZXCVBNM<>~' + "@^?/&#$"
_RUSSIAN = "йцукенгшщзхъфывапролджэячсмитьбюё" + "ЙЦУКЕНГШЩЗХЪФЫВАПРОЛДЖЭЯЧСМИТЬБЮЁ" + '":,.?№;'
TO_RUSSIAN = str.maketrans(_ENGLISH, _RUSSIAN)
TO_ENGLISH = str.maketrans(_RUSSIAN, _ENGLISH)


def in_either_layout(typed: str) -> list[str]:
    """The text, then what the same keys would have typed on the other layout."""
    return list(dict.fromkeys([typed, typed.translate(TO_ENGLISH), typed.translate(TO_RUSSIAN)]))
