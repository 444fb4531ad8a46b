"""The templates. Every value in them is escaped, and Markdown can make no link, image or tag."""

from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markdown_it import MarkdownIt
from markupsafe import Markup

from gm_console.rules.core.base import MAX_BOND, MAX_INJURIES
from gm_console.rules.core.content import in_language
from gm_console.rules.core.names import printable
from gm_console.rules.core.odds import odds
from gm_console.rules.moves import MOVES
from gm_console.text.catalogue import signed
from gm_console.text.house import effects_text, options_of, picks_text, question_text, questions_of
from gm_console.text.party import whereabouts
from gm_console.text.sentences import RANGES, arithmetic, move_name, outcome_text, roll_heading

FOLDER = Path(__file__).parent / "templates"
_MARKDOWN = MarkdownIt("js-default", {"html": False, "breaks": True}).disable(
    ["link", "image", "autolink", "reference"]
)


@cache
def asset(name: str) -> Markup:
    return Markup((FOLDER / name).read_text("utf-8"))


def _markdown(text: str) -> Markup:
    lines = (printable(line.expandtabs(4)) for line in text.split("\n"))
    return Markup(_MARKDOWN.render("\n".join(lines)))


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
        in_language,
        move_name,
        odds,
        options_of,
        outcome_text,
        picks_text,
        question_text,
        questions_of,
        roll_heading,
        whereabouts,
    )
    environment.globals |= {helper.__name__: helper for helper in helpers}
    environment.globals |= {"RANGES": RANGES, "MOVES": MOVES}
    environment.globals |= {"MAX_BOND": MAX_BOND, "MAX_INJURIES": MAX_INJURIES}
    environment.filters |= {"signed": signed, "markdown": _markdown}
    return environment


def render(name: str, **values: Any) -> str:
    return templates().get_template(f"{name}.html").render(values)
