"""The templates. Every value in them is escaped, and Markdown can make no link, image or tag."""

from functools import cache, partial
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from gm_console.engine.player_forms import highest
from gm_console.engine.players import SeenFoe
from gm_console.language.labels import field_label
from gm_console.packs.markdown import new_parser
from gm_console.phones.proposals import form_title
from gm_console.rules.core import limits
from gm_console.rules.core.base import MAX_BOND, MAX_INJURIES
from gm_console.rules.core.content import in_language
from gm_console.rules.core.names import printable
from gm_console.rules.core.odds import odds
from gm_console.rules.moves import MOVES
from gm_console.text.catalogue import signed
from gm_console.text.house import effects_text, options_of, picks_text, question_text, questions_of
from gm_console.text.party import where_text, whereabouts
from gm_console.text.retelling import tally
from gm_console.text.sentences import RANGES, arithmetic, move_name, outcome_text, roll_heading

FOLDER = Path(__file__).parent / "templates"
_TV_CHARACTERS, _MOST_FOES = 500, 12
_MARKDOWN = new_parser().disable(["link", "image", "autolink", "reference"])
_MARKDOWN.options.update(breaks=True, xhtmlOut=False)


@cache
def asset(name: str) -> Markup:
    return Markup((FOLDER / name).read_text("utf-8"))


def style() -> Markup:
    return asset("map.css") + asset("page.css")


def script() -> Markup:
    return asset("forms.js") + asset("page.js")


def _markdown(text: str) -> Markup:
    lines = (printable(line.expandtabs(4)) for line in text.split("\n"))
    return Markup(_MARKDOWN.render("\n".join(lines)))


def opening_of(text: str) -> str:
    """As much of a card as can be read from across a room."""
    if len(text) <= _TV_CHARACTERS:
        return text
    return text[:_TV_CHARACTERS].rsplit(maxsplit=1)[0] + "…"


def foes_in_brief(foes: list[SeenFoe]) -> list[SeenFoe]:
    """In a crowd, those of one kind and state are counted together."""
    if len(foes) <= _MOST_FOES:
        return foes
    states = dict.fromkeys(foe.state for foe in foes)
    return [
        SeenFoe(name, state)
        for state in states
        for name in tally({foe.name: foe.name for foe in foes if foe.state == state})
    ]


def _plain(value: Any) -> Any:
    return printable(value) if type(value) is str else value


@cache
def templates() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(FOLDER),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_plain,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    helpers = (
        asset,
        arithmetic,
        effects_text,
        field_label,
        foes_in_brief,
        form_title,
        highest,
        opening_of,
        in_language,
        move_name,
        odds,
        options_of,
        outcome_text,
        picks_text,
        question_text,
        questions_of,
        roll_heading,
        script,
        style,
        where_text,
        whereabouts,
    )
    environment.globals |= {helper.__name__: helper for helper in helpers}
    environment.globals |= {
        "RANGES": RANGES,
        "MOVES": MOVES,
        "limits": limits,
        "partial": partial,
        "zip": zip,
    }
    environment.globals |= {"MAX_BOND": MAX_BOND, "MAX_INJURIES": MAX_INJURIES}
    environment.filters |= {"signed": signed, "markdown": _markdown}
    return environment


def render(name: str, **values: Any) -> str:
    return templates().get_template(f"{name}.html").render(values)
