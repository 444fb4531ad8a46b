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

THEMES = ("night", "birch")

# Rounded to 256 or 16 colours, those above run together. These are each a colour of such terminals.
_FEWER = {
    "night-256": "121212 3a3a3a 585858 e4e4e4 9e9e9e ff875f 5fd7d7 87d75f ffd700 ff005f",
    "birch-256": "eeeeee d0d0d0 a8a8a8 1c1c1c 626262 870087 005f87 008700 af5f00 d70000",
    "night-standard": "000000 0000aa 555555 ffffff aaaaaa ff55ff 55ffff 55ff55 ffff55 ff5555",
    "birch-standard": "ffffff aaaaaa 00aaaa 000000 555555 aa00aa 0000aa 00aa00 aa5500 aa0000",
}
_COLOURS |= {
    name: {role: f"#{code}" for role, code in zip(_COLOURS["night"], codes.split(), strict=True)}
    for name, codes in _FEWER.items()
}


def theme_for(name: str, color_system: str | None) -> Theme:
    fitted = f"{name}-{'standard' if color_system == 'windows' else color_system}"
    fitted = fitted if fitted in _COLOURS else name
    colours = _COLOURS[fitted]
    return Theme(
        name=fitted,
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
