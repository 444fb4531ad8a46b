"""Foes, NPCs and communities; renaming and removing anyone."""

import re
from typing import Annotated, Any, Self

from gm_console.rules import effects, limits
from gm_console.rules.characters import Character, Foe, Npc
from gm_console.rules.command import Command, Library
from gm_console.rules.content import Creature, FoeKind, entry_named, in_language, keep
from gm_console.rules.fields import (
    ANYONE,
    AnyId,
    CommunityId,
    MaybeCount,
    MaybeDice,
    MaybePositive,
    Name,
    Number,
    Phrase,
    Switch,
    Who,
    Words,
)
from gm_console.rules.names import fold
from gm_console.rules.refusal import Refusal
from gm_console.rules.state import GameState
from gm_console.rules.turn import Turn


class CreatureFields(Command):
    """A creature's numbers. With `hp` it is the GM's own; without, it comes from a pack."""

    hp: MaybePositive = None
    armor: MaybeCount = None
    damage: MaybeDice = None
    pierce: Switch = False

    def numbers(self, name: str, entry: Creature | None) -> dict[str, Any]:
        values = entry.model_dump(include={"hp", "armor", "damage", "pierce"}) if entry else {}
        values |= self.given("hp", "armor", "damage")
        if "hp" not in values:
            raise Refusal("not_in_packs", field="hp", name=name)
        return values | {
            "max_hp": values["hp"],
            "pierce": self.pierce or values.get("pierce", False),
        }


class AddFoe(CreatureFields):
    verb = "foe add"
    positional = ("name",)

    name: Annotated[str, Words(is_name=True, source="foes")]
    count: Annotated[int, Number(1, limits.FOES_AT_ONCE)] = 1
    community: CommunityId = None
    entry: FoeKind | None = None

    def pinned(self, state: GameState, library: Library) -> Self:
        entry = entry_named(library().foes, self.name) if self.hp is None else None
        return self.model_copy(update={"entry": entry})

    def apply(self, turn: Turn) -> None:
        values = self.numbers(self.name, self.entry)
        stem = self.name.strip()
        if self.entry:
            language = self.entry.language_of(stem) or "en"
            stem = in_language(self.entry.name, language)
            values["note"] = in_language(self.entry.note, language)
            keep(turn.state.content.foes, self.entry)
        community = turn.state.anyone(self.community).id if self.community else None
        foes = [
            Foe(id=turn.new_id(), name=turn.claim_name(name), community=community, **values)
            for name in self._names(turn.state, stem)
        ]
        turn.state.foes += foes
        turn.say("foes_added", name=stem, count=self.count, hp=foes[0].hp, armor=foes[0].armor)

    def _names(self, state: GameState, stem: str) -> list[str]:
        pattern = re.compile(rf"{re.escape(fold(stem))}(?: ([0-9]+))?")
        kin = (pattern.fullmatch(fold(foe.name)) for foe in state.foes)
        last = max((int(match[1] or 1) for match in kin if match), default=0)
        if self.count == 1 and not last:
            return [stem]
        names = [f"{stem} {last + place}" for place in range(1, self.count + 1)]
        Words(is_name=True).check("name", names[-1])
        return names


class Spare(Command):
    verb = "spare"
    positional = ("who",)

    who: Annotated[list[str], Who(("foe",), many=True)]

    def apply(self, turn: Turn) -> None:
        for foe in map(turn.fighter, self.who):
            if foe.status == "alive":
                raise Refusal("still_standing", who=foe.name)
            effects.stand_up(foe)
            turn.say("spared", who=foe)


class ClearFoes(Command):
    verb = "foe clear"
    is_play = False

    def apply(self, turn: Turn) -> None:
        turn.say("foes_cleared", count=len(turn.state.foes))
        for foe in list(turn.state.foes):
            _forget(turn, foe)


class AddCommunity(Command):
    verb = "community add"
    positional = ("name",)
    is_play = False

    name: Name
    note: Phrase = ""

    def apply(self, turn: Turn) -> None:
        name = turn.claim_name(self.name)
        community = Npc(id=turn.new_id(), name=name, role="community", note=self.note)
        turn.state.npcs.append(community)
        turn.say("community_added", who=community)


class AddNpc(AddCommunity):
    verb = "npc add"

    community: CommunityId = None

    def apply(self, turn: Turn) -> None:
        community = turn.state.anyone(self.community).id if self.community else None
        name = turn.claim_name(self.name)
        npc = Npc(id=turn.new_id(), name=name, community=community, note=self.note)
        turn.state.npcs.append(npc)
        turn.say("npc_added", who=npc)


class Rename(Command):
    verb = "rename"
    positional = ("who", "name")
    is_play = False

    who: AnyId
    name: Name

    def apply(self, turn: Turn) -> None:
        who = turn.state.anyone(self.who)
        before, who.name = who.name, turn.claim_name(self.name, who)
        turn.say("renamed", who=who, before=before)


class Remove(Command):
    verb = "remove"
    positional = ("who",)
    is_play = False

    who: Annotated[list[str], Who(ANYONE, many=True)]

    def apply(self, turn: Turn) -> None:
        for who in map(turn.state.anyone, self.who):
            turn.say("removed", who=who)
            _forget(turn, who)


def _forget(turn: Turn, who: Character) -> None:
    """Take someone out of the campaign, with all that points at them."""
    state, id = turn.state, who.id
    state.heroes = [hero for hero in state.heroes if hero.id != id]
    state.foes = [foe for foe in state.foes if foe.id != id]
    state.npcs = [npc for npc in state.npcs if npc.id != id]
    state.choices = [choice for choice in state.choices if choice.hero != id]
    for hero in state.heroes:
        if bond := hero.bond_with(id):
            hero.bonds.remove(bond)
            if bond.written:
                turn.say("bond_dropped", who=hero, target=who)
    members: list[Foe | Npc] = [*state.foes, *state.npcs]
    for member in members:
        if member.community == id:
            member.community = None
    if camp := state.camp:
        for ids in (camp.party, camp.armored, camp.undressed, camp.watchers):
            ids[:] = [other for other in ids if other != id]
    if state.journey:
        state.journey.travellers = [one for one in state.journey.travellers if one.hero != id]
    if state.feast:
        state.feast.guests = [guest for guest in state.feast.guests if guest.hero != id]
