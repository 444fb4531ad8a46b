"""One note as a foe, a scene, a front, a secret, tables or an adventure's title."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from pydantic import ValidationError

from gm_console.engine.links import unlinked
from gm_console.intake.vault.note_file import NoteFile, as_card
from gm_console.intake.vault.properties import RawNote, name_in, target_of
from gm_console.language.spellings import spellings
from gm_console.packs.installed import starter_table
from gm_console.packs.markdown import one_line, without_asides
from gm_console.packs.tables.files import entry_key, read_tables
from gm_console.rules.core import limits
from gm_console.rules.core.content import FoeKind
from gm_console.rules.core.facet import Data
from gm_console.rules.core.fields import Words
from gm_console.rules.core.formula import Formula
from gm_console.rules.core.names import clauses_of, fold
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.files.prepared import FiledThing, ThingKind

_LONGEST_SECRET = 400
_COUNT = r"[0-9]*[dк][0-9]+(?:\+[0-9]+)?|[0-9]+"
_TROOP = re.compile(rf"(?:({_COUNT}) ?[x×х]? )?(.+?)(?: [x×х] ?({_COUNT}))?(?: \((.+)\))?")
_PROPERTIES = {
    "foe": ("hp", "armor", "damage", "pierce", "wants", "moves"),
    "front": ("steps", "size", "every", "order"),
    "scene": ("place", "foes", "silver", "supplies", "order"),
    "secret": ("order",),
    "adventure": ("start",),
}


class Prepared(NamedTuple):
    things: list[FiledThing]
    page: NoteFile | None
    """With whatever of the note the things cannot hold."""
    targets: dict[str, str]
    left_out: list[Refusal]


def as_things(note: RawNote, kind: ThingKind, text: str) -> Prepared:
    """Raises a `Refusal` that says what the note lacks."""
    if kind == "table":
        found = read_tables(text, f"{note.stem}.md", starter_table)
        tables = found.chosen(f"{note.stem}.md", {}).tables
        return Prepared(list(map(entry_thing, tables)), None, {}, found.left_out)
    taken = _PROPERTIES.get(kind, ())
    for each in note.properties:
        is_single = each.word in taken and each.word not in ("steps", "foes", "place", "start")
        if is_single and each.values and note.fact(each.word) is None:
            raise Refusal("bad_property", key=each.key, value=each.values[0])
    fields, holds_text = _READERS[kind](note)
    page = as_card(note._replace(body="") if holds_text else note, ["page"], taken)
    has_page = kind == "adventure" or any(page.texts.values()) or "picture" in page.filed.facts
    links = (value for word in ("place", "start") for value in note.values(word)[:1])
    targets = {name: target_of(link) for link in links if (name := name_in(link))}
    thing = FiledThing(kind=kind, name=note.name, fields=fields)
    return Prepared([thing], page if has_page else None, targets, [])


def entry_thing(entry: Any) -> FiledThing:
    kind: ThingKind = "foe" if isinstance(entry, FoeKind) else "table"
    return FiledThing(
        kind=kind, name=entry_key(entry), fields={"entry": entry.model_dump(mode="json")}
    )


def _foe(note: RawNote) -> tuple[Data, bool]:
    if not note.fact("hp"):
        raise Refusal("needs_property", key="hp")
    said = {word: fact for word in _PROPERTIES["foe"] if (fact := note.fact(word)) is not None}
    tactics = unlinked(one_line(note.body))
    is_short = "\n\n" not in note.body.strip() and len(tactics) <= limits.LINE
    try:
        foe = FoeKind.model_validate(
            said | {"name": note.name, "note": tactics if is_short and tactics else {}}
        )
    except ValidationError as error:
        key = str(error.errors()[0]["loc"][0])
        raise Refusal("bad_property", key=key, value=said.get(key, "")) from None
    return entry_thing(foe).fields, is_short


def _front(note: RawNote) -> tuple[Data, bool]:
    steps = [one_line(step) for step in note.values("steps")]
    steps = steps if steps[1:] else clauses_of("".join(steps))
    size, every = len(steps) or int(note.fact("size") or 0), int(note.fact("every") or 0)
    if not size:
        raise Refusal("needs_property", key="steps")
    if size > limits.CLOCK:
        raise Refusal("step_limit", field="steps", limit=limits.CLOCK)
    if every > limits.DAYS:
        raise Refusal("bad_property", key="every", value=every)
    Words(many=True).check("steps", steps)
    return {"steps": [size, *steps], "every": every or None}, False


def _secret(note: RawNote) -> tuple[Data, bool]:
    """It may be told as it stands, so an aside in it makes it a page."""
    text, body = one_line(note.body) or note.name, note.body.strip()
    if "\n\n" in body or len(text) > _LONGEST_SECRET or without_asides(body) != body:
        raise Refusal("secret_too_long", limit=_LONGEST_SECRET)
    Words().check("text", text)
    return {"text": text}, True


def _scene(note: RawNote) -> tuple[Data, bool]:
    texts = note.texts()
    public = texts.get("public", "")
    aloud, secrets = one_line(without_asides(public)), one_line(texts["secret"])
    Words().check("text", aloud)
    holds_text = len(secrets) <= limits.LINE and without_asides(public) == public
    fields: Data = {
        "text": aloud,
        "secrets": secrets if len(secrets) <= limits.LINE else f"[[{note.name}]]",
    }
    fields |= {word: note.fact(word) or "" for word in ("place", "silver", "supplies")}
    listed = note.values("foes")
    listed = listed if listed[1:] else re.split(r"[;,](?![^()]*\))", "".join(listed))
    return fields | {"foes": [_troop(each.strip()) for each in listed if each.strip()]}, holds_text


def _troop(text: str) -> Data:
    """`Wolf`, `2 Wolf`, `Wolf x2` or `d4 Wolf (hidden, hp 9)`, as fields of `foe add`."""
    found = _TROOP.fullmatch(" ".join(text.split()))
    if not found or not (name := name_in(found[2])):
        raise Refusal("bad_property", key="foes", value=text)
    troop: Data = {"name": name, "count": str(Formula.parse(found[1] or found[3] or "1"))}
    for word, _, value in (
        each.strip().partition(" ") for each in (found[4] or "").split(",") if each
    ):
        key = next(
            (
                k
                for k in ("hidden", "pierce", "hp", "armor", "damage")
                if fold(word) in spellings(k, "matter")
            ),
            "",
        )
        if key in ("hidden", "pierce") and not value:
            troop[key] = True
        elif key == "damage":
            troop[key] = str(Formula.parse(value))
        elif key and re.fullmatch("[0-9]{1,6}", value):
            troop[key] = int(value)
        else:  # The brackets are a part of the name.
            return {"name": f"{name} ({found[4]})", "count": troop["count"]}
    return troop


def _adventure(note: RawNote) -> tuple[Data, bool]:
    return {"start": note.fact("start") or ""}, False


_READERS: dict[str, Callable[[RawNote], tuple[Data, bool]]] = {
    "foe": _foe,
    "front": _front,
    "secret": _secret,
    "scene": _scene,
    "adventure": _adventure,
}
"""Each gives the thing's fields, and whether they hold all of the note's text."""
