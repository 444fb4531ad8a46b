"""Which foe, scene, front, table or secret each note is, and whether play has done away with it."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import count

from gm_console.engine.campaign import Campaign
from gm_console.intake.vault.matching import names_apart
from gm_console.intake.vault.origins import FileRead, Origins
from gm_console.intake.vault.remarks import NamedApart
from gm_console.language.likeness import declined_as
from gm_console.rules.core.content import in_language
from gm_console.rules.core.event import Event
from gm_console.rules.core.facet import Data
from gm_console.rules.core.names import fold
from gm_console.rules.files.prepared import (
    PREPARED,
    FiledThing,
    Holdings,
    Preparation,
)


class ThingMatcher:
    def __init__(self, campaign: Campaign, things: list[FiledThing]) -> None:
        self._campaign, self._held = campaign, Holdings(campaign.state)
        records = {each.id: each for each in PREPARED.of(campaign.state)}
        known = [FileRead(each.file, frozenset(each.said), each.id) for each in records.values()]
        self._origins = Origins(known, campaign.shelf.folder)
        found = self._origins.find(
            {t.file: FileRead(t.file, frozenset(t.imprints)) for t in things}
        )
        self._earlier = {file: records[origin.card] for file, origin in found.items()}
        self._files = {(each.kind, fold(each.ref)): each.file for each in records.values()}

    def _record(self, thing: FiledThing) -> Preparation | None:
        record = self._earlier.get(thing.file)
        return record if record and record.kind == thing.kind else None

    def is_gone(self, thing: FiledThing) -> bool:
        ref = record.ref if (record := self._record(thing)) else thing.ref
        was_written = not record and thing.old and thing.kind == "foe"
        return bool(ref) and not was_written and self._held.fields(thing.kind, ref) is None

    def matched(self, things: list[FiledThing], remarks: list[Event]) -> list[FiledThing]:
        taken: dict[tuple[str, str], str] = {}
        numbers: dict[str, Iterator[int]] = defaultdict(lambda: count(2))
        foes: dict[str, Data] = {}
        found = []
        for thing in sorted(things, key=lambda each: not (self._record(each) or each.ref)):
            own_name = name = thing.name
            if record := self._record(thing):
                name, thing.follows = record.name, record.file
            elif not thing.ref and (rival := self._rival(thing, name, taken)):
                names = names_apart(name, thing.file, rival, numbers[fold(name)])
                name = next(each for each in names if not self._rival(thing, each, taken))
                remarks.append(NamedApart(file=thing.home, name=name))
            taken[thing.kind, fold(name)] = thing.file
            found.append(_renamed(thing, name))
            if thing.kind == "foe":
                foes.setdefault(fold(own_name), thing.fields["entry"])
        self._pin_foes([each for each in found if each.kind == "scene"], foes)
        return found

    def _rival(self, thing: FiledThing, name: str, taken: dict[tuple[str, str], str]) -> str:
        """Another file that has a thing of this kind and name."""
        if thing.kind in ("secret", "adventure"):
            return ""
        ref = self._held.ref_by_name(thing, name)
        file = self._files.get((thing.kind, fold(ref)), "")
        is_there = file and self._held.fields(thing.kind, ref) and self._origins.exists(file)
        return taken.get((thing.kind, fold(name)), file if is_there else "")

    def _pin_foes(self, scenes: list[FiledThing], own: dict[str, Data]) -> None:
        """A scene holds its foes' numbers, so it has changed if they have."""
        packed = self._campaign.library().foes if scenes else []
        kinds = {fold(name): foe for foe in reversed(packed) for name in foe.name.values()}
        for troop in (troop for scene in scenes for troop in scene.fields["foes"]):
            name = fold(troop["name"])
            if name not in own and name not in kinds and troop["count"] != "1":
                name = next(iter(declined_as(name, [*own, *kinds])), name)  # As in `3 wolves`.
            if name in own:
                troop |= {"entry": own[name], "name": in_language(own[name]["name"], "")}
            elif kind := kinds.get(name):
                spelt = in_language(kind.name, kind.language_for(name))
                troop |= {"entry": kind.model_dump(mode="json"), "name": spelt}


def _renamed(thing: FiledThing, name: str) -> FiledThing:
    if name != thing.name and "entry" in thing.fields:
        entry = thing.fields["entry"] | {"name": {"en": name}}
        thing.fields["entry"] = entry | {"file": ""} if thing.kind == "table" else entry
    thing.name = name
    return thing
