"""One Markdown file as a card, and a card as one."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import Any, NamedTuple, get_args

import yaml

from gm_console.engine.links import LINK, Binder, bare_target
from gm_console.language.spellings import spellings
from gm_console.rules.core import limits
from gm_console.rules.core.cards import CardPart, Passage, card_of, check_size, is_hidden, parts_of
from gm_console.rules.core.characters import Ally, Foe
from gm_console.rules.core.fields import Words
from gm_console.rules.core.formula import Formula
from gm_console.rules.core.names import fold, printable
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.subjects import Hideable, Subject
from gm_console.rules.notebook.filing import CardKind, Filed
from gm_console.storage.file_names import to_file_name

PUBLIC_MARK, SECRET_MARK = "<!-- public -->", "<!-- secret -->"

_FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n(.*?)^(?:---|\.\.\.)[ \t]*$", re.DOTALL | re.MULTILINE)
_MOST_FRONT_MATTER = 20_000
_PUBLIC, _SECRET = (rf"<!--[ \t]*{part}[ \t]*-->" for part in ("public", "secret"))
_MARKED = re.compile(rf"(?>(.*?)^{_PUBLIC})(.*?)^{_SECRET}(.*)", re.DOTALL | re.MULTILINE)
_MARK_IN_TEXT = re.compile(rf"^(\\*{_SECRET})", re.MULTILINE)
_TRUTHS = {"true": True, "yes": True, "да": True, "false": False, "no": False, "нет": False}
_UNPRINTABLE = re.compile("[\x01-\x08\x0b-\x1f\x7f-\x9f\ufeff]")
_SWITCHES, _NUMBERS = ("hidden", "settlement", "dangerous", "pierce"), ("hp", "max_hp", "armor")
_FACTS = {
    "npc": (
        "place",
        "community",
        "note",
        "wants",
        "moves",
        "status",
        "damage",
        "pierce",
        *_NUMBERS,
    ),
    "community": ("note", "wants"),
    "place": ("settlement", "dangerous"),
}
_KEYS = ("type", "tags", "aliases", "card", "hidden", *chain(*_FACTS.values()))


class NoteFile(NamedTuple):
    filed: Filed
    texts: dict[CardPart, str]
    has_bad_front_matter: bool = False

    def with_texts(self, texts: dict[CardPart, str]) -> "NoteFile":
        check_size(self.filed.name, sum(map(len, texts.values())))
        passages = {part: Passage.of(text) for part, text in texts.items()}
        return self._replace(filed=self.filed.model_copy(update={"texts": passages}), texts=texts)


def read_note(name: str, text: str) -> NoteFile:
    """Raises a `Refusal` for what cannot be a card."""
    if "\0" in text:
        raise Refusal("not_text")
    body = _UNPRINTABLE.sub("", unicodedata.normalize("NFC", text))
    front = _FRONT_MATTER.match(body)
    matter = _parsed(front[1]) if front else {}
    if front and matter is not None:
        body = body[front.end() :]
    filed, unused = _described(unicodedata.normalize("NFC", name), matter or {})
    texts: dict[CardPart, str] = {}
    secret = ["\n".join(unused), body]
    if marked := _MARKED.match(body):
        texts["public"] = _MARK_IN_TEXT.sub(lambda found: found[1][1:], marked[2]).strip()
        secret[1:] = marked[1], marked[3]
    texts["secret"] = "\n\n".join(filter(None, map(str.strip, secret)))
    return NoteFile(filed, {}, matter is None).with_texts(texts)


def _parsed(text: str) -> dict[Any, Any] | None:
    """`None` if it is no mapping. Every value stays text, so `no` and `1.10` are not changed."""
    with suppress(yaml.YAMLError, RecursionError):
        if len(text) <= _MOST_FRONT_MATTER:
            found = yaml.load(text, yaml.BaseLoader) or {}
            return found if isinstance(found, dict) else None
    return None


def _flat(value: Any, depth: int = 3) -> Iterator[str]:
    """An unquoted `[[Link]]` is a list in a list."""
    if isinstance(value, str):
        yield from [value] if value else []
    elif depth:
        parts = chain.from_iterable(value.items()) if isinstance(value, dict) else value
        yield from islice(chain.from_iterable(_flat(each, depth - 1) for each in parts), 200)


def _described(name: str, matter: dict[Any, Any]) -> tuple[Filed, list[str]]:
    """What the properties say of the card and, as lines of text, those that it cannot hold."""
    said = [(key, *_property(str(key), value)) for key, value in matter.items()]
    known = {word: values for _, word, values in said}
    kinds = _kinds(known.get("type", [])) or _kinds(known.get("tags", []))[:1]
    name = " ".join(next(iter(known.get("card", [])), name).split())
    Words(is_name=True).check("name", name)
    aliases = [printable(each)[: limits.NAME] for each in known.get("aliases", [])]
    fitting = {"hidden", *(word for kind in kinds for word in _FACTS.get(kind, ()))}
    facts, unused = {}, []
    for key, word, values in said:
        if word in fitting and values and (fact := _fact(word, values[0])) is not None:
            facts[word], values = fact, values[1:]
        elif word in ("tags", "type"):
            values = [each for each in values if not _kinds([each])]
        if values and word not in ("aliases", "card"):
            unused.append(f"- {key}: {', '.join(values)}")
    return Filed(name=name, kinds=kinds, texts={}, facts=facts, aliases=aliases), unused


def _property(key: str, value: Any) -> tuple[str, list[str]]:
    """Which of a card's it is, if any, and its values."""
    word = next((each for each in _KEYS if fold(key) in spellings(each, "matter")), "")
    if word in ("tags", "type", "aliases") and isinstance(value, str):
        value = re.split(r"[,\s]+" if word == "tags" else ",", value)
    match value:
        case [[str(target)]] if word in ("place", "community"):  # A link without quotes.
            value = f"[[{target}]]"
    return word, [text for each in _flat(value) if (text := each.strip())]


def _kinds(words: list[str]) -> list[CardKind]:
    parts = [part for word in words for part in fold(word).lstrip("#").split("/")]
    found = (
        kind for part in parts for kind in get_args(CardKind) if part in spellings(kind, "kinds")
    )
    return list(dict.fromkeys(found))


def _fact(word: str, text: str) -> bool | int | str | None:
    """`None` for a value that the field cannot hold."""
    if word in _SWITCHES:
        return _TRUTHS.get(fold(text))
    if word in _NUMBERS:
        return int(text) if re.fullmatch("[0-9]{1,6}", text) else None
    if word == "status":
        return next(
            (each for each in ("alive", "dead") if fold(text) in spellings(each, "matter")), None
        )
    try:
        if word == "damage":
            return str(Formula.parse(text))
        if word != "note" and (link := LINK.fullmatch(text)):
            text = bare_target(link[1])
        Words(is_name=word != "note").check(word, text := " ".join(text.split()))
    except Refusal:
        return None
    return text


def _as_link(name: str) -> str:
    """A name that a link cannot hold, such as `Camp #2`, stays plain."""
    link = LINK.fullmatch(f"[[{name}]]")
    return link[0] if link and bare_target(link[1]) == name else name


def note_text(binder: Binder, subject: Subject) -> str:
    """The file that `read_note` makes this card from."""
    state, card = binder.state, card_of(binder.state, subject)
    parts = [
        each.as_npc() if isinstance(each, Foe | Ally) else each for each in parts_of(state, subject)
    ]
    matter: dict[str, Any] = {
        "type": parts[0].role if len(parts) == 1 else [each.role for each in parts]
    }
    matter |= {"card": subject.name} if to_file_name(subject.name) != subject.name else {}
    matter |= {"aliases": card.aliases} if card.aliases else {}
    for part in (part for part in parts if isinstance(part, Hideable)):
        facts = part.model_dump(exclude_defaults=True, exclude={"id", "name", "role"})
        for field, key in (("at", "place"), ("within", "in"), ("community", "community")):
            if linked := facts.pop(field, None):
                matter[key] = _as_link(state.subject(linked).name)
        matter |= facts
    matter["hidden"] = is_hidden(state, subject)
    public = _MARK_IN_TEXT.sub(r"\\\1", binder.text(card.public))
    front = yaml.safe_dump(matter, allow_unicode=True, sort_keys=False, width=limits.LINE)
    blocks = [f"---\n{front}---", PUBLIC_MARK, public, SECRET_MARK, binder.text(card.secret)]
    return "\n\n".join(filter(None, blocks)) + "\n"
