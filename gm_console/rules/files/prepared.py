"""What a GM's files hold besides cards: foes, scenes, fronts, tables and secrets.

A file that is read again gives only what has changed in it, and never over what play has changed.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property, partial
from typing import Any, Literal, get_args

from pydantic import Field

from gm_console.rules.combat.foes import AddFoe
from gm_console.rules.combat.scenes import SCENES, Scene
from gm_console.rules.core.base import Keyed, Model
from gm_console.rules.core.cards import imprint
from gm_console.rules.core.content import FoeKind
from gm_console.rules.core.event import Event
from gm_console.rules.core.facet import Data, Facet, SharedFacet
from gm_console.rules.core.names import fold
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.register import Keyring
from gm_console.rules.core.state import GameState
from gm_console.rules.core.turn import Turn
from gm_console.rules.improvising.own_tables import OWN_TABLES
from gm_console.rules.notebook.clocks import CLOCKS, Clock
from gm_console.rules.notebook.notes import NOTES, AddNote, Reword, SecretsFiled
from gm_console.rules.road.places import reach_place

ThingKind = Literal["foe", "table", "front", "secret", "scene", "adventure"]
THING_KINDS: tuple[ThingKind, ...] = get_args(ThingKind)
"""In the order of their filing: a scene may call for a foe."""


class FiledThing(Model):
    kind: ThingKind
    name: str
    fields: Data
    """All of its kind's, so that one which the file no longer gives is emptied."""
    file: str = ""
    home: str = ""
    follows: str = ""
    """The file of which this one is a later version, if that was somewhere else."""
    ref: str = ""
    """What it is in the campaign, if the console wrote the file."""
    old: list[str] = Field(default_factory=list)
    """Imprints of what the console wrote there."""

    @property
    def imprints(self) -> list[str]:
        return [imprint(*each) for each in self.fields.items()]


class Preparation(Keyed):
    """A file that was read, and what came of it."""

    kind: ThingKind
    name: str
    file: str
    home: str
    ref: str
    """A scene's id, a secret's text, or else the name."""
    said: list[str]
    """An imprint of each field as the file had it."""
    made: list[str]
    """The same as the campaign then had it, of those that came from the file."""


PREPARED: SharedFacet[Keyring[Preparation]] = SharedFacet(
    "prepared", list[Preparation], partial(Keyring[Preparation], Preparation)
)
ADVENTURES = Facet[dict[str, str]]("adventures", dict[str, str], {})
"""By title, the name of the place where each begins."""


class ThingsFiled(Event, kind="things_filed", tone="cool"):
    what: ThingKind
    new: int
    updated: int


class PlayKept(Event, kind="play_kept", tone="warn"):
    names: list[str]


class TroopLeftOut(Event, kind="troop_left_out", tone="warn"):
    scene: str
    name: str


class AdventureFiled(Event, kind="adventure_filed", tone="cool"):
    name: str
    start: str


class Holdings:
    """A campaign's foes, fronts and scenes, each found without a look at all the others."""

    def __init__(self, state: GameState) -> None:
        self._state = state

    @cached_property
    def foes(self) -> dict[str, int]:
        """By each of its names, its place in the list."""
        foes = enumerate(self._state.content.foes)
        return {fold(name): at for at, foe in foes for name in foe.name.values()}

    @cached_property
    def fronts(self) -> dict[str, Clock]:
        return {fold(clock.name): clock for clock in CLOCKS.of(self._state)}

    @cached_property
    def scenes(self) -> dict[str, Scene]:
        return {scene.id: scene for scene in SCENES.of(self._state)}

    @cached_property
    def _scene_ids(self) -> dict[str, str]:
        return {fold(scene.name): id for id, scene in self.scenes.items()}

    def fields(self, kind: ThingKind, ref: str) -> Data | None:
        """`None` for one that is not there, or is a secret no more."""
        state = self._state
        match kind:
            case "foe" if fold(ref) in self.foes:
                return {"entry": state.content.foes[self.foes[fold(ref)]].model_dump(mode="json")}
            case "table" if table := OWN_TABLES.of(state).by_name.get(fold(ref)):
                return {"entry": table}
            case "front" if clock := self.fronts.get(fold(ref)):
                return {"steps": [clock.size, *clock.steps], "every": clock.every}
            case "secret" if any(note.secret and note.text == ref for note in NOTES.of(state)):
                return {"text": ref}
            case "scene" if scene := self.scenes.get(ref):
                troops = [troop.model_dump(mode="json", exclude={"name"}) for troop in scene.troops]
                loot = {name: scene.loot.get(name, "") for name in ("silver", "supplies")}
                texts = {"text": scene.text, "secrets": scene.secrets}
                return texts | loot | {"place": scene.at, "foes": troops}
            case "adventure" if ref in ADVENTURES.of(state):
                return {"start": ADVENTURES.of(state)[ref]}
        return None

    def ref_by_name(self, thing: FiledThing, name: str) -> str:
        if thing.kind == "scene":
            return self._scene_ids.get(fold(name), "")
        return str(thing.fields["text"]) if thing.kind == "secret" else name


@contextmanager
def _quietly(turn: Turn) -> Iterator[None]:
    told = len(turn.events)
    try:
        yield
    finally:
        del turn.events[told:]


class Preparer:
    def __init__(self, turn: Turn) -> None:
        self._turn, self._state = turn, turn.state
        self._held = Holdings(turn.state)
        self._tables: list[Data] = []
        self._new: Counter[ThingKind] = Counter()
        self._updated: Counter[ThingKind] = Counter()
        self._kept: list[str] = []
        self._secrets: list[str] = []

    def file_all(self, things: list[FiledThing]) -> None:
        state, turn, told = self._state, self._turn, len(self._turn.events)
        records = [self._file(each) for kind in THING_KINDS for each in things if each.kind == kind]
        PREPARED.set(state, PREPARED.of(state).with_all(each for each in records if each.file))
        if self._tables:
            OWN_TABLES.set(state, OWN_TABLES.of(state).with_all(self._tables))
        kinds = dict.fromkeys(each.kind for each in records if each.kind != "adventure")
        turn.events[told:told] = [
            self._told(kind) for kind in kinds if self._new[kind] or self._updated[kind] or not told
        ]
        if self._kept:
            turn.say(PlayKept(names=self._kept))

    def _told(self, kind: ThingKind) -> Event:
        new, updated = self._new[kind], self._updated[kind]
        if kind == "secret":
            return SecretsFiled(texts=self._secrets, new=new, updated=updated)
        return ThingsFiled(what=kind, new=new, updated=updated)

    def _file(self, thing: FiledThing) -> Preparation:
        state, kind, id = self._state, thing.kind, f"{thing.kind} {thing.file}"
        record = PREPARED.of(state).get(id) or PREPARED.of(state).get(f"{kind} {thing.follows}")
        ref = record.ref if record else thing.ref
        if (now := self._held.fields(kind, ref)) is None:
            record, now = (
                None,
                self._held.fields(kind, ref := self._held.ref_by_name(thing, thing.name)),
            )
        made = record.made if record else []
        if now is None:
            taken = thing.fields
        else:
            known = {*thing.old, *(record.said if record else ())}
            news = {key: new for key, new in thing.fields.items() if imprint(key, new) not in known}
            news = {key: new for key, new in news.items() if new != now[key]}
            is_edited_in_play = kind in ("scene", "front") and not thing.old
            taken = {
                key: new
                for key, new in news.items()
                if not is_edited_in_play or not now[key] or imprint(key, now[key]) in made
            }
            self._kept += [thing.name] if taken != news else []
        if taken:
            ref = self._write(thing, None if now is None else ref, taken)
            (self._new if now is None else self._updated)[kind] += 1
        after = self._held.fields(kind, ref) or {}
        marks = (imprint(*each) for each in after.items())
        made = [
            mark for key, mark in zip(after, marks, strict=True) if key in taken or mark in made
        ]
        origin = thing.model_dump(include={"kind", "name", "file", "home"})
        return Preparation(id=id, ref=ref, said=thing.imprints, made=made, **origin)

    def _write(self, thing: FiledThing, ref: str | None, fields: Data) -> str:
        match thing.kind:
            case "foe":
                foes = self._state.content.foes
                at = self._held.foes.setdefault(fold(thing.name), len(foes))
                foes[at : at + 1] = [FoeKind.model_validate(fields["entry"])]
            case "table":
                self._tables.append(fields["entry"])
            case "front":
                return self._write_front(ref or thing.name, fields)
            case "secret":
                return self._write_secret(ref, fields["text"])
            case "scene":
                return self._write_scene(thing.name, ref, fields)
            case "adventure":
                ADVENTURES.of(self._state)[thing.name] = fields["start"]
                self._turn.say(AdventureFiled(name=thing.name, start=fields["start"]))
        return thing.name

    def _write_front(self, name: str, fields: Data) -> str:
        if not (clock := self._held.fronts.get(fold(name))):
            CLOCKS.of(self._state).append(clock := Clock(name=name, size=1, secret=True))
            self._held.fronts[fold(name)] = clock
        if "steps" in fields:
            reached = clock.steps[: clock.filled][-1:]
            clock.size, *clock.steps = fields["steps"]
            if reached and clock.steps.count(reached[0]) == 1:  # So it does not happen twice.
                clock.filled = clock.steps.index(reached[0]) + 1
            clock.filled = min(clock.filled, clock.size)
        if "every" in fields:
            clock.every = fields["every"]
            clock.waited = min(clock.waited, (clock.every or 1) - 1)
        return name

    def _write_secret(self, before: str | None, text: str) -> str:
        if before is None:
            with _quietly(self._turn):
                AddNote(text=text).apply(self._turn)
            self._secrets.append(text)
        else:
            Reword(note=before, text=text).apply(self._turn)
        return text

    def _write_scene(self, name: str, id: str | None, fields: Data) -> str:
        turn = self._turn
        if not (scene := self._held.scenes.get(id or "")):
            SCENES.of(self._state).append(scene := Scene(id=turn.new_id("scene", name), name=name))
            self._held.scenes[scene.id] = scene
        for key in fields.keys() & {"text", "secrets"}:
            setattr(scene, key, fields[key])
        for key in fields.keys() & {"silver", "supplies"}:
            setattr(scene, key, fields[key] or "0")
        if "place" in fields:
            with _quietly(turn):
                scene.at = reach_place(turn, fields["place"], True).id if fields["place"] else None
        if "foes" in fields:
            scene.troops = []
            for troop in fields["foes"]:
                self._add_troop(scene, troop)
        return scene.id

    def _add_troop(self, scene: Scene, troop: dict[str, Any]) -> None:
        """`troop` has the fields of `foe add`. Dice for a number are rolled now."""
        turn, before = self._turn, len(scene.troops)
        try:
            with _quietly(turn):
                count = turn.amount(f"count {scene.name} {before}", troop["count"])
                AddFoe(**troop | {"count": max(1, count), "scene": scene.name}).join(turn, scene)
        except Refusal:
            del scene.troops[before:]
            turn.say(TroopLeftOut(scene=scene.name, name=troop["name"]))
