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
from gm_console.rules.core.cards import Passage, card_of, is_hidden, parts_of
from gm_console.rules.core.characters import Foe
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
_MARKED = re.compile(
    rf"\A{PUBLIC_MARK}[ \t]*\n(.*?)^{SECRET_MARK}[ \t]*$(.*)", re.DOTALL | re.MULTILINE
)
_MARK_IN_TEXT = re.compile(rf"^(\\*{SECRET_MARK}[ \t]*)$", re.MULTILINE)
_UNPRINTABLE = re.compile("[\x01-\x08\x0b-\x1f\x7f-\x9f\ufeff]")
_KEYS = ("type", "tags", "aliases", "place", "community", "card", "note", "status", "damage")
_SWITCHES, _NUMBERS = ("hidden", "settlement", "dangerous", "pierce"), ("hp", "max_hp", "armor")


class NoteFile(NamedTuple):
    filed: Filed
    texts: list[str]
    has_bad_front_matter: bool


def read_note(name: str, text: str) -> NoteFile:
    """Raises a `Refusal` for what cannot be a card."""
    if "\0" in text:
        raise Refusal("not_text")
    body = _UNPRINTABLE.sub("", unicodedata.normalize("NFC", text))
    front = _FRONT_MATTER.match(body)
    matter = _parsed(front[1]) if front else {}
    if front and matter is not None:
        body = body[front.end() :]
    known, others = _sorted_out(matter or {})
    public, secret = None, body.strip()
    if marked := _MARKED.match(secret):
        public = _MARK_IN_TEXT.sub(lambda found: found[1][1:], marked[1]).strip()
        secret = marked[2].strip()
    secret = "\n\n".join(filter(None, ["\n".join(others), secret]))
    name = " ".join(unicodedata.normalize("NFC", _one(known, "card") or name).split())
    links = {key: _link(_one(known, key)) for key in ("place", "community")}
    for each in (name, *filter(None, links.values())):
        Words(is_name=True).check("name", each)
    if len(secret) + len(public or "") > limits.CARD:
        raise Refusal("card_limit", name=name, limit=limits.CARD)
    filed = Filed(
        name=name,
        kinds=_kinds(known.get("type", [])) or _kinds(known.get("tags", []))[:1],
        secret=Passage.of(secret),
        public=None if public is None else Passage.of(public),
        aliases=[
            alias
            for each in known.get("aliases", [])
            if (alias := printable(each.strip())[: limits.NAME])
        ],
        place=links["place"],
        community=links["community"],
        facts=_facts(known),
    )
    return NoteFile(filed, list(filter(None, [public, secret])), matter is None)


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


def _sorted_out(matter: dict[Any, Any]) -> tuple[dict[str, list[str]], list[str]]:
    """The properties that a card has, and the others as lines of its text."""
    known, others = {}, []
    for key, value in matter.items():
        meant = (
            each
            for each in (*_KEYS, *_SWITCHES, *_NUMBERS)
            if fold(str(key)) in spellings(each, "matter")
        )
        word, values = next(meant, None), list(_flat(value))
        if word in ("tags", "type", "aliases") and isinstance(value, str):
            values = re.split(r"[,\s]+" if word == "tags" else ",", value)
        if word:
            known[word] = values
        # Tags that tell no kind, and the like, are the GM's own words too.
        rest = (
            [each for each in values if each and not _kinds([each])]
            if word in ("tags", "type")
            else []
            if word
            else values
        )
        others += [f"- {key}: {', '.join(rest)}"] if rest else []
    return known, others


def _one(known: dict[str, list[str]], key: str) -> str:
    return next(iter(known.get(key, [])), "").strip()


def _link(text: str) -> str:
    return " ".join(bare_target(found[1] if (found := LINK.fullmatch(text)) else text).split())


def _kinds(words: list[str]) -> list[CardKind]:
    parts = [part for word in words for part in fold(word).lstrip("#").split("/")]
    found = (
        kind for part in parts for kind in get_args(CardKind) if part in spellings(kind, "kinds")
    )
    return list(dict.fromkeys(found))


def _facts(known: dict[str, list[str]]) -> dict[str, bool | int | str]:
    facts: dict[str, Any] = {}
    for key in (key for key in _SWITCHES if key in known):
        said = fold(_one(known, key))
        facts |= (
            {key: said in ("true", "yes", "да")}
            if said in ("true", "yes", "да", "false", "no", "нет")
            else {}
        )
    for key in _NUMBERS:
        if re.fullmatch("[0-9]{1,6}", _one(known, key)):
            facts[key] = int(_one(known, key))
    if "hp" in facts or "max_hp" in facts:
        facts["max_hp"] = max(1, facts.get("hp", 0), facts.get("max_hp", 0))
        facts["status"] = "alive" if facts.setdefault("hp", facts["max_hp"]) else "dead"
    if fold(_one(known, "status")) in spellings("dead", "matter"):
        facts |= {"status": "dead"} | ({"hp": 0} if "hp" in facts else {})
    with suppress(Refusal):
        facts["damage"] = str(Formula.parse(_one(known, "damage")))
    if note := " ".join(_one(known, "note").split()):
        facts["note"] = printable(note)[: limits.LINE]
    return facts


def note_text(binder: Binder, subject: Subject) -> str:
    """The file that `read_note` makes this card from."""
    state, card = binder.state, card_of(binder.state, subject)
    parts = [each.as_npc() if isinstance(each, Foe) else each for each in parts_of(state, subject)]
    matter: dict[str, Any] = {
        "type": parts[0].role if len(parts) == 1 else [each.role for each in parts]
    }
    matter |= {"card": subject.name} if to_file_name(subject.name) != subject.name else {}
    matter |= {"aliases": card.aliases} if card.aliases else {}
    for part in (part for part in parts if isinstance(part, Hideable)):
        facts = part.model_dump(exclude_defaults=True, exclude={"id", "name", "role"})
        for field, key in (("at", "place"), ("community", "community")):
            if linked := facts.pop(field, None):
                matter[key] = f"[[{state.subject(linked).name}]]"
        matter |= facts
    matter["hidden"] = is_hidden(state, subject)
    public = _MARK_IN_TEXT.sub(r"\\\1", binder.text(card.public))
    front = yaml.safe_dump(matter, allow_unicode=True, sort_keys=False, width=limits.LINE)
    blocks = [f"---\n{front}---", PUBLIC_MARK, public, SECRET_MARK, binder.text(card.secret)]
    return "\n\n".join(filter(None, blocks)) + "\n"
