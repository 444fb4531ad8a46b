"""The console's two themes, and the tones in which text is drawn."""

from functools import cache

from rich.style import Style
from textual.theme import Theme

_COLOURS = {
    "night": {
        "paper": "#15181d",
        "field": "#2a303a",
        "line": "#414a58",
        "ink": "#e8e0cf",
        "dim": "#949aa3",
        "accent": "#e3a857",
        "cool": "#7cbfc4",
        "good": "#94c47a",
        "warn": "#e8c75a",
        "bad": "#ef7468",
    },
    "birch": {
        "paper": "#f7f2e7",
        "field": "#e4dbc6",
        "line": "#b9ad94",
        "ink": "#2b2620",
        "dim": "#6b6355",
        "accent": "#9a4a12",
        "cool": "#1d6770",
        "good": "#35701f",
        "warn": "#836100",
        "bad": "#b52a22",
    },
}
_MEANINGS = {"strong": "good", "weak": "warn", "miss": "bad"}

THEMES = {
    name: Theme(
        name=name,
        dark=name == "night",
        primary=colours["accent"],
        secondary=colours["cool"],
        accent=colours["accent"],
        foreground=colours["ink"],
        background=colours["paper"],
        surface=colours["paper"],
        panel=colours["field"],
        success=colours["good"],
        warning=colours["warn"],
        error=colours["bad"],
        variables={"border-blurred": colours["line"], "text-muted": colours["dim"]},
    )
    for name, colours in _COLOURS.items()
}


@cache
def style(theme: str, tone: str) -> Style:
    """A tone is words: a colour, `field` for a background, and attributes like `bold`."""
    colours = _COLOURS[theme]
    result = Style(color=colours["ink"], bgcolor=colours["paper"])
    for word in tone.split():
        colour = colours.get(_MEANINGS.get(word, word))
        if word == "field":
            result += Style(bgcolor=colour)
        else:
            result += Style(color=colour) if colour else Style.parse(word)
    return result
