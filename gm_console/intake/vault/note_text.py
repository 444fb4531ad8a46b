"""Cards, foes, scenes, fronts, tables and secrets as the notes that they are read from."""

import re
from collections.abc import Callable, Iterable, Iterator
from textwrap import shorten
from typing import Any, NamedTuple

import yaml

from gm_console.engine.links import Binder, bare_target, unlinked
from gm_console.intake.vault.properties import MARK_IN_TEXT, PUBLIC_MARK, SECRET_MARK
from gm_console.packs.installed import starter
from gm_console.packs.markdown import LINK
from gm_console.packs.tables.files import entry_key
from gm_console.rules.combat.foes import BESTIARY
from gm_console.rules.combat.scenes import SCENES, Troop
from gm_console.rules.core import limits
from gm_console.rules.core.cards import CardPart, card_of, is_hidden, parts_of
from gm_console.rules.core.characters import Ally, Foe
from gm_console.rules.core.content import FoeKind, entry_named, in_language
from gm_console.rules.core.names import clauses_of
from gm_console.rules.core.pack import Packed
from gm_console.rules.core.state import GameState
from gm_console.rules.core.subjects import Hideable, Subject
from gm_console.rules.core.tables import TABLE_LINK, Table
from gm_console.rules.files.prepared import ADVENTURES, PREPARED
from gm_console.rules.improvising.own_tables import OWN_TABLES
from gm_console.rules.notebook.clocks import CLOCKS
from gm_console.rules.notebook.notes import Note
from gm_console.rules.road.roads import ROADS


class Outline(NamedTuple):
    """A note before it is written."""

    name: str
    matter: dict[str, Any]
    texts: dict[CardPart, str]
    ref: str = ""

    def text(self, stem: str, relinked: Callable[[str], str] = str) -> str:
        matter = {key: relinked(v) if isinstance(v, str) else v for key, v in self.matter.items()}
        matter |= {"card": self.name} if stem != self.name else {}
        front = yaml.safe_dump(matter, allow_unicode=True, sort_keys=False, width=limits.LINE)
        blocks = [f"---\n{front}---"]
        if "public" in self.texts:
            public = MARK_IN_TEXT.sub(r"\\\1", relinked(self.texts["public"]))
            blocks += [PUBLIC_MARK, public, SECRET_MARK]
        return "\n\n".join(filter(None, [*blocks, relinked(self.texts["secret"])])) + "\n"


def _as_link(name: str) -> str:
    """A name that a link cannot hold, such as `Camp #2`, stays plain."""
    link = LINK.fullmatch(f"[[{name}]]")
    return link[0] if link and bare_target(link[1]) == name else name


def card_outline(binder: Binder, subject: Subject) -> Outline:
    state, card = binder.state, card_of(binder.state, subject)
    parts = [
        each.as_npc() if isinstance(each, Foe | Ally) else each for each in parts_of(state, subject)
    ]
    matter: dict[str, Any] = {
        "type": parts[0].role if len(parts) == 1 else [each.role for each in parts]
    }
    matter |= {"aliases": card.aliases} if card.aliases else {}
    for part in (part for part in parts if isinstance(part, Hideable)):
        facts = part.model_dump(exclude_defaults=True, exclude={"id", "name", "role"})
        for field, key in (("at", "place"), ("within", "in"), ("community", "community")):
            if linked := facts.pop(field, None):
                matter[key] = _as_link(state.subject(linked).name)
        matter |= facts | ({"moves": clauses_of(facts["moves"])} if "moves" in facts else {})
    matter |= _roads_from(state, parts[0])
    matter["hidden"] = is_hidden(state, subject)
    texts: dict[CardPart, str] = {
        "public": binder.text(card.public),
        "secret": binder.text(card.secret),
    }
    return Outline(subject.name, matter, texts)


def _roads_from(state: GameState, place: Subject) -> dict[str, Any]:
    """Each road is written at the place that it was entered from."""
    own = (r for r in ROADS.of(state).roads_from(place.id).values() if r.ends[0] == place.id)
    roads: dict[str, Any] = {}
    for road in own:
        lengths = [str(road.days or ""), f"spirit {road.spirit}" if road.spirit else ""]
        roads[state.subject(road.ends[1]).name] = (
            ", ".join(filter(None, lengths)) if road.spirit else road.days
        )
    return {"roads": roads if any(roads.values()) else list(roads)} if roads else {}


def thing_outlines(state: GameState, library: Packed, notes: Iterable[Note]) -> Iterator[Outline]:
    for name, start in ADVENTURES.of(state).items():
        yield _outline("adventure", name, {"start": _as_link(start)})
    typed = (
        each for each in BESTIARY.of(state) if not entry_named(state.content.foes, entry_key(each))
    )
    foes = [*(each for each in state.content.foes if each not in starter().foes), *typed]
    yield from (_foe(each, library.language) for each in foes)
    for order, clock in enumerate(CLOCKS.of(state), 1):
        size = {"steps": clock.steps} if clock.steps else {"size": clock.size}
        yield _outline("front", clock.name, size | {"every": clock.every, "order": order})
    for order, scene in enumerate(SCENES.of(state), 1):
        place = state.places.get(scene.at)
        troops = [_troop(each, [*foes, *starter().foes]) for each in scene.troops]
        matter = (
            {"place": place and _as_link(place.name), "foes": troops}
            | scene.loot
            | {"order": order}
        )
        texts: dict[CardPart, str] = {
            "public": _escaped(scene.text),
            "secret": _escaped(scene.secrets),
        }
        yield _outline("scene", scene.name, matter)._replace(texts=texts, ref=scene.id)
    names = {each.ref: each.name for each in PREPARED.of(state) if each.kind == "secret"}
    secrets = dict.fromkeys(note.text for note in notes if note.secret and not note.retired)
    for order, text in enumerate(secrets, 1):
        name = (
            names.get(text)
            or shorten(unlinked(text), 40, placeholder="").strip(".,:; ")
            or text[:40]
        )
        yield _outline("secret", name, {"order": order}, _escaped(text))._replace(ref=text)
    yield from (_table(each, library) for each in OWN_TABLES.of(state).tables)


def _outline(kind: str, name: str, matter: dict[str, Any], text: str = "") -> Outline:
    given = {key: value for key, value in matter.items() if value}
    return Outline(name, {"type": kind} | given, {"secret": text}, name)


def _escaped(text: str) -> str:
    """Plain text, so that it is not read back as markup."""
    return re.sub(
        r"(\[\[[^\[\]]*\]\])|[\\*_`<&~]|%(?=%)|^[#>]", lambda m: m[1] or f"\\{m[0]}", text
    )


def _foe(foe: FoeKind, language: str) -> Outline:
    matter = foe.model_dump(include={"hp", "armor", "damage", "pierce"})
    matter["wants"] = in_language(foe.wants, language)
    matter["moves"] = [in_language(each, language) for each in foe.moves]
    return _outline(
        "foe", in_language(foe.name, language), matter, _escaped(in_language(foe.note, language))
    )


def _troop(troop: Troop, kinds: list[FoeKind]) -> str:
    """With those of its numbers that its kind does not give."""
    kind = entry_named(kinds, troop.name)
    own = [
        key if value is True else f"{key} {value}"
        for key in ("hp", "armor", "damage", "pierce")
        if (value := troop.numbers.get(key)) not in (None, getattr(kind, key, None))
        and value is not False
    ]
    own += ["hidden"] if troop.hidden else []
    count = f"{troop.count} " if troop.count > 1 or troop.name[0].isdecimal() else ""
    return f"{count}{troop.name}" + (f" ({', '.join(own)})" if own else "")


def _table(table: Table, library: Packed) -> Outline:
    def by_name(link: re.Match[str]) -> str:
        other = library.by_name.linked(link[1])
        return f"[[{entry_key(other)}]]" if other else link[0]

    name = entry_key(table)
    lines = [f"| {table.thrown_with.notation} | Result |", "| --- | --- |"]
    for row in table.rows:
        span = row.span.replace("–", " to ") if row.low < 0 else row.span
        text = _escaped(TABLE_LINK.sub(by_name, row.said(library.language)))
        lines.append(f"| {span} | " + text.replace("|", "\\|") + " |")
    return _outline("table", name, {}, f"# {_escaped(name)}\n\n" + "\n".join(lines))
