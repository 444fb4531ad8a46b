"""One note as a card."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from gm_console.intake.vault.kinds import CARD_KINDS, kind_named, kinds_of
from gm_console.intake.vault.properties import (
    LINKS,
    RawNote,
    fact_of,
    flat,
    name_in,
    parse_note,
    target_of,
)
from gm_console.language.spellings import spellings
from gm_console.rules.core import limits
from gm_console.rules.core.cards import CardPart, Passage, check_size
from gm_console.rules.core.names import fold, printable
from gm_console.rules.files.clerk import Filed
from gm_console.rules.files.mapping import ROAD_TO, lengths_fact

_BODY = ("hp", "max_hp", "armor", "damage", "pierce")
_FACTS = {
    "npc": ("place", "community", "note", "wants", "moves", "status", *_BODY),
    "community": ("note", "wants"),
    "place": ("settlement", "dangerous", "in"),
}
_LENGTH = re.compile(r"([^\W\d]*)\W*([0-9]{1,3})(?![0-9])")


class NoteFile(NamedTuple):
    filed: Filed
    texts: dict[CardPart, str]
    targets: dict[str, str]
    """Each name that a fact gives, with the link's whole target."""
    unread: tuple[str, ...] = ()
    """The roads and numbers that are only lines of its text."""

    def with_texts(self, texts: dict[CardPart, str]) -> "NoteFile":
        check_size(self.filed.name, sum(map(len, texts.values())))
        passages = {part: Passage.of(text) for part, text in texts.items()}
        return self._replace(texts=texts).updated(texts=passages)

    def updated(self, **fields: Any) -> "NoteFile":
        return self._replace(filed=self.filed.model_copy(update=fields))


def read_note(name: str, text: str) -> NoteFile:
    """Raises a `Refusal` for what cannot be a card."""
    note = parse_note(name, text)
    return as_card(note, kinds_of(note, []))


def as_card(note: RawNote, kinds: list[str], taken: tuple[str, ...] = ()) -> NoteFile:
    """A property that the card cannot hold is a line of its secret, unless it is `taken`."""
    fitting = {"hidden", "picture", *(word for kind in kinds for word in _FACTS.get(kind, ()))}
    facts: dict[str, bool | int | str] = {}
    targets: dict[str, str] = {}
    unused, unread = [], []
    for key, word, values, raw in (each for each in note.properties if each.values):
        if word in fitting and word not in facts:
            fact, rest = fact_of(word, values)
            if fact is not None:
                facts[word] = fact
                targets |= {str(fact): target_of(values[0])} if word in LINKS else {}
            values = rest
        elif word == "roads" and "place" in kinds:
            values = []
            for to, lengths in _roads(raw):
                if (name := name_in(to)) and (fact := _lengths(lengths)):
                    facts[ROAD_TO + name], targets[name] = fact, target_of(to)
                else:
                    values.append(f"{to} {lengths}".strip())
        elif word in ("tags", "type"):
            values = [each for each in values if not _only_gives_kind(each)]
        if values and word not in ("aliases", "card", *taken):
            unused.append(f"- {key}: {', '.join(values)}")
            is_meant = (word in _BODY and word in fitting) or (word == "roads" and "place" in kinds)
            unread += [unused[-1].removeprefix("- ")] * is_meant
    filed = Filed(
        name=note.name,
        kinds=[kind for kind in CARD_KINDS if kind in kinds],
        texts={},
        facts=facts,
        aliases=[printable(each)[: limits.NAME] for each in note.values("aliases")],
    )
    return NoteFile(filed, {}, targets, (*unread,)).with_texts(note.texts("\n".join(unused)))


def _only_gives_kind(word: str) -> bool:
    """`npc` does. `tavern` also makes a place, but says more."""
    kind = kind_named(word)
    return bool(kind) and fold(word).lstrip("#").rpartition("/")[2] in spellings(kind, "kinds")


def _roads(raw: Any) -> Iterator[tuple[str, str]]:
    """A mapping of places to their days, or a list of places or of such mappings."""
    for each in raw if isinstance(raw, list) else [raw]:
        if isinstance(each, dict):
            yield from ((str(to), " ".join(flat(days))) for to, days in each.items())
        else:
            for text in flat(each):
                to, _, days = text.rpartition(":")
                yield (to.strip(), days.strip()) if to and _LENGTH.search(days) else (text, "")


def _lengths(text: str) -> str | None:
    """Of `2`, `2 days`, `2, spirit 1`, or nothing at all for a door."""
    found: dict[bool, int] = {}
    for word, number in _LENGTH.findall(text):
        is_spirit = fold(word) in spellings("spirit")
        if is_spirit in found or int(number) > limits.DAYS:
            return None
        found[is_spirit] = int(number)
    is_read = len(found) == len(re.findall("[0-9]+", text)) and bool(found) == bool(text)
    return lengths_fact(found.get(False), found.get(True)) if is_read else None
