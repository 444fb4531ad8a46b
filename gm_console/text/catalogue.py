"""The catalogues, and filling their templates.

A key such as `events.healed` is a file and a path inside it. A part of the game may keep its words
together in one file of `parts/`, under their whole keys. Templates are `str.format` strings with
these specs:

    {n:+}             a signed number
    {n:day|days}      a number and its noun; Russian gives three forms
    {stat:@terms}     the value, or each of a list, looked up under another key
    {note:? (#)}      the text after `?`, with the value at `#`, or nothing if there is no value
    {count:times}     ` ×3`, or nothing for one
    {terms:sum}       numbers as `5 + 1`
    {dice:dice}       dice in the language's own notation
    {name:term}       a pack's counter or move, in the language
    {id:move}         one of the game's moves, by its usual name
    {names:and}       a list as it is said: `A, B and C`
    {names:~is/are}   the first word for a list of one, and else the second
    {field:word}      a word, or each of a list, as it is typed in the language
    {field:field}     a field's label, with its typed word if that is another
"""

import locale
import os
import tomllib
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from pathlib import Path
from string import Formatter
from typing import Any

from gm_console.rules.core import limits
from gm_console.rules.core.content import Content, in_language
from gm_console.rules.core.event import Mention
from gm_console.rules.core.house import OWN
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.time import Date

LANGUAGES = ("en", "ru")
FOLDER = Path(__file__).parent / "catalogues"
_MOST_LISTED = 24
_REWORDABLE = ("moves.", "forms.title.", "forms.roll.")


@cache
def entries(language: str, file: str) -> dict[str, str]:
    """Those of the file, and of the table with its name in each file of `parts/`."""
    tables = [_read(FOLDER / language / f"{file}.toml")]
    tables += [part[file] for part in _parts(language) if file in part]
    return {key: text for table in tables for key, text in _flat(table, "")}


@lru_cache(maxsize=1024)
def _template(language: str, key: str) -> str | None:
    file, _, path = key.partition(".")
    return entries(language, file).get(path)


@cache
def _parts(language: str) -> list[dict[str, Any]]:
    return [_read(path) for path in sorted((FOLDER / language / "parts").glob("*.toml"))]


def _read(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text("utf-8"))


def _flat(table: dict[str, Any], prefix: str) -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flat(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def system_language() -> str:
    names = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    name = next((name for name in names if name), None) or locale.getlocale()[0] or ""
    return "ru" if name.lower().startswith("ru") else "en"


def plain(number: int) -> str:
    return str(number).replace("-", "−")


def signed(number: int) -> str:
    return f"+{number}" if number > 0 else plain(number)


def term(number: int) -> str:
    """A number that follows another in a sum: `+ 2` or `− 1`."""
    return f"{'−' if number < 0 else '+'} {abs(number)}"


class Wording(Formatter):
    """Call it with a key and values. Users' text is only ever a value, never a template."""

    def __init__(self, language: str) -> None:
        self.language = language
        self.content: Callable[[], Content] | None = None
        """What the open campaign has kept of its packs."""
        self.own_words: Callable[[Wording, str], str | None] | None = None
        """What that campaign says under a key, in place of the catalogue."""

    def term(self, text: str) -> str:
        """A counter or a move in this language, whichever language it was entered in."""
        known = self.content().translations(text) if self.content and text else {}
        return known.get(self.language, text)

    def __call__(self, key: str, /, **values: Any) -> str:
        if (own := self._own(key)) is not None:
            return own
        if (template := self.usual(key)) is None:
            raise KeyError(key)
        return self.format(template, **values) if "{" in template else template

    def get(self, key: str) -> str | None:
        return self._own(key) or self.usual(key)

    def usual(self, key: str) -> str | None:
        """The catalogue's, whatever the table has reworded."""
        return _template(self.language, key)

    def _own(self, key: str) -> str | None:
        table, is_own, text = key.partition(f".{OWN}")
        if is_own:  # A question or an option that carries its words in its key.
            text = self.format_field(text, "term")
            return self(f"{table}.own", text=text) if self.usual(f"{table}.own") else text
        return self.own_words(self, key) if self.own_words and key.startswith(_REWORDABLE) else None

    def word(self, word: str, table: str = "words") -> str:
        """How a word of the command line is typed in this language."""
        word = word.rstrip("_")
        return (self.get(f"typing.{table}.{word}") or word).split("|")[0]

    def dice(self, notation: str) -> str:
        signs = zip("dbwx", self("terms.dice_letters"), strict=True)
        return notation.translate(str.maketrans(dict(signs)))

    def number(self, number: float) -> str:
        text = f"{number:.{limits.DECIMALS}f}".rstrip("0").rstrip(".")
        return text.replace(".", self("terms.decimal_mark"))

    def date(self, date: Date, short: bool = False) -> str:
        usual = self(f"terms.month.{date.month}").split("|")[2 if short else 1]
        return f"{date.day} {in_language(date.month_name, self.language) or usual}"

    def refusal(self, refusal: Refusal) -> str:
        return self(f"refusals.{refusal.code}", **refusal.details)

    def format_field(self, value: Any, format_spec: str) -> str:
        spec = format_spec
        if spec.startswith("?"):
            return spec[1:].replace("#", self.format_field(value, "")) if value else ""
        if spec.startswith("~"):
            return spec[1:].split("/")[len(value) != 1]
        if spec == "and":
            but_last, last = (self.format_field(each, "") for each in (value[:-1], value[-1:]))
            return f"{but_last} {self('terms.and')} {last}" if but_last else last
        if spec == "times":
            return f" ×{value}" if value > 1 else ""
        if spec == "sum":
            return " ".join([plain(value[0]), *map(term, value[1:])])
        if isinstance(value, Mention):
            value = value.name
        if isinstance(value, Date):
            value = self.date(value)
        if isinstance(value, dict):
            value = in_language(value, self.language)
        if isinstance(value, list | tuple):
            more = ", …" if len(value) > _MOST_LISTED else ""
            return ", ".join(self.format_field(each, spec) for each in value[:_MOST_LISTED]) + more
        if spec.startswith("@"):
            return self(f"{spec[1:]}.{value}")
        if "|" in spec:
            return f"{plain(value)} {spec.split('|')[self._plural_form(value)]}"
        if spec == "field":
            label, word = self(f"forms.label.{value}"), self.word(value)
            return label if label.lower() == word else f"{label} ({word})"
        if spec == "move":
            value = self.usual(f"moves.{value}.name") or value
        if spec == "term":
            value = self.term(value)
        if spec in ("dice", "word"):
            value = self.dice(value) if spec == "dice" else self.word(str(value))
        if isinstance(value, Refusal):
            return self.refusal(value)
        if isinstance(value, float):
            return self.number(value)
        if isinstance(value, int):
            return signed(value) if spec == "+" else plain(value)
        if (text := str(value)).isprintable():
            return text
        # Text that was refused may be echoed, and must not reach the terminal as control codes.
        return "".join(c if c.isprintable() or c in "\xa0\u200d" else "�" for c in text)

    def _plural_form(self, number: int) -> int:
        number = abs(number)
        if self.language == "en":
            return int(number != 1)
        if number % 100 in range(11, 15):
            return 2
        return {1: 0, 2: 1, 3: 1, 4: 1}.get(number % 10, 2)
