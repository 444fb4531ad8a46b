"""A note's front matter and its two texts."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any, NamedTuple

import yaml

from gm_console.engine.links import bare_target
from gm_console.language.spellings import spellings
from gm_console.packs.markdown import FRONT_MATTER, LINK, with_wiki_links
from gm_console.rules.core.cards import CardPart
from gm_console.rules.core.fields import Words
from gm_console.rules.core.formula import Formula
from gm_console.rules.core.names import fold
from gm_console.rules.core.refusal import Refusal

PUBLIC_MARK, SECRET_MARK = "<!-- public -->", "<!-- secret -->"

_MOST_FRONT_MATTER = 20_000
_PUBLIC, _SECRET = (rf"<!--[ \t]*{part}[ \t]*-->" for part in ("public", "secret"))
_MARKED = re.compile(rf"(?>(.*?)^{_PUBLIC})(.*?)^{_SECRET}(.*)", re.DOTALL | re.MULTILINE)
MARK_IN_TEXT = re.compile(rf"^(\\*{_SECRET})", re.MULTILINE)
_TRUTHS = {"true": True, "yes": True, "да": True, "false": False, "no": False, "нет": False}
_UNPRINTABLE = re.compile("[\x01-\x08\x0b-\x1f\x7f-\x9f\ufeff]")
_SWITCHES = ("hidden", "settlement", "dangerous", "pierce")
_NUMBERS = ("hp", "max_hp", "armor", "every", "size", "order")
_DICE = ("damage", "silver", "supplies")
_PHRASES = ("note", "wants", "moves")
LINKS = ("place", "community", "in", "start", "picture")
_KEYS = (
    *("type", "tags", "aliases", "card", "status", "roads", "foes", "steps"),
    *(*_SWITCHES, *_NUMBERS, *_DICE, *_PHRASES, *LINKS),
)


class Property(NamedTuple):
    key: str
    word: str
    """Which of the console's it is, if any."""
    values: list[str]
    raw: Any


class RawNote(NamedTuple):
    """A note as its author wrote it."""

    stem: str
    properties: list[Property]
    body: str
    bad_line: int
    """Where its front matter cannot be read, or 0."""

    def values(self, word: str) -> list[str]:
        return next((each.values for each in self.properties if each.word == word), [])

    def fact(self, word: str) -> bool | int | str | None:
        return fact_of(word, values)[0] if (values := self.values(word)) else None

    @property
    def has_a_lone_mark(self) -> bool:
        return bool(re.search(_PUBLIC, self.body)) and not _MARKED.match(self.body)

    @property
    def name(self) -> str:
        name = " ".join(next(iter(self.values("card")), self.stem).split())
        Words(is_name=True).check("name", name)
        return name

    def texts(self, above: str = "") -> dict[CardPart, str]:
        """All is secret but what stands between the two marks."""
        texts: dict[CardPart, str] = {}
        secret = [above, self.body]
        if marked := _MARKED.match(self.body):
            texts["public"] = MARK_IN_TEXT.sub(lambda found: found[1][1:], marked[2]).strip()
            secret[1:] = marked[1], marked[3]
        return texts | {"secret": "\n\n".join(filter(None, map(str.strip, secret)))}


def parse_note(stem: str, text: str) -> RawNote:
    if "\0" in text:
        raise Refusal("not_text")
    body = _UNPRINTABLE.sub("", unicodedata.normalize("NFC", text))
    front = FRONT_MATTER.match(body)
    matter, bad_line = _parsed(front[1]) if front else ({}, 0)
    if front and not bad_line:
        body = body[front.end() :]
    properties = [_property(str(key), value) for key, value in matter.items()]
    return RawNote(unicodedata.normalize("NFC", stem), properties, body, bad_line)


def _parsed(text: str) -> tuple[dict[Any, Any], int]:
    """The mapping, or else the line at fault. Values stay text, so `no` and `1.10` are as typed."""
    found, line = None, 0
    try:
        if len(text) <= _MOST_FRONT_MATTER:
            found = yaml.load(text.replace("\xa0", " "), yaml.BaseLoader) or {}
    except (yaml.YAMLError, RecursionError) as error:
        line = getattr(getattr(error, "problem_mark", None), "line", 0)
    return (found, 0) if isinstance(found, dict) else ({}, line + 2)


def flat(value: Any, depth: int = 3) -> Iterator[str]:
    """An unquoted `[[Link]]` is a list in a list."""
    if isinstance(value, str):
        yield from [value.strip()] if value.strip() not in ("", "null", "~") else []
    elif depth:
        parts = chain.from_iterable(value.items()) if isinstance(value, dict) else value
        yield from islice(chain.from_iterable(flat(each, depth - 1) for each in parts), 200)


def _property(key: str, value: Any) -> Property:
    word = next((each for each in _KEYS if fold(key) in spellings(each, "matter")), "")
    if word in ("tags", "type", "aliases") and isinstance(value, str):
        value = re.split(r"[,\s]+" if word == "tags" else ",", value)
    match value:
        case [[str(target)]] if word in LINKS:  # A link without quotes.
            value = f"[[{target}]]"
    return Property(key, word, list(flat(value)), value)


def target_of(text: str) -> str:
    """Of a link, with its path; or else the text itself."""
    return link[1] if (link := LINK.fullmatch(with_wiki_links(text))) else text


def name_in(text: str) -> str | None:
    """`None` for what cannot be a name, or only says that there is none."""
    target = target_of(text)
    name = " ".join((text if target == text else bare_target(target)).split())
    if "[[" in name or fold(name).strip(".?-–— ") in ("", *spellings("nothing", "matter")):
        return None
    try:
        Words(is_name=True).check("name", name)
    except Refusal:
        return None
    return name


def fact_of(word: str, values: list[str]) -> tuple[bool | int | str | None, list[str]]:
    """The field's value, and the values that it cannot hold."""
    text, rest = ("; ".join(values), []) if word == "moves" else (values[0], values[1:])
    fact = _fact(word, text)
    return fact, values if fact is None else rest


def _fact(word: str, text: str) -> bool | int | str | None:
    if word in _SWITCHES:
        return _TRUTHS.get(fold(text))
    if word in _NUMBERS:
        text = re.sub(r" ?(?:days?|дн\w+|день)$", "", text) if word == "every" else text
        return int(text) if re.fullmatch("[0-9]{1,6}", text) else None
    if word == "status":
        said = "".join(re.findall(r"[^\W\d]+", fold(text)))
        return next((each for each in ("alive", "dead") if said in spellings(each, "matter")), None)
    if word in LINKS:
        return name_in(text)
    try:
        if word in _DICE:
            return str(Formula.parse(text))
        Words().check(word, text := " ".join(text.split()))
    except Refusal:
        return None
    return text
