"""Foes: bringing them in, sparing them, and clearing the scene."""

import re
from collections.abc import Sequence
from itertools import count, islice
from typing import Annotated, Any, Self

from gm_console.rules.combat.creatures import CreatureFields
from gm_console.rules.combat.marks import MARKS
from gm_console.rules.combat.scenes import PLAYING, Scene, Troop, loot_to_share, scene_meant
from gm_console.rules.core import effects, limits
from gm_console.rules.core.cards import card_of
from gm_console.rules.core.characters import Foe, Npc
from gm_console.rules.core.command import Command, Library
from gm_console.rules.core.content import FoeKind, entry_named, in_language, keep
from gm_console.rules.core.cover import end_covers
from gm_console.rules.core.diced import Diced
from gm_console.rules.core.event import Event, Someone
from gm_console.rules.core.facet import Facet
from gm_console.rules.core.fields import (
    KNOWN,
    CommunityId,
    MaybePhrase,
    Number,
    Role,
    Who,
    Words,
)
from gm_console.rules.core.identities import key_of
from gm_console.rules.core.meeting import ADDRESSED, FoesAdded, meet, meeting_place
from gm_console.rules.core.names import fold, named
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.sightings import note_meeting
from gm_console.rules.core.state import GameState
from gm_console.rules.core.turn import Turn, not_dead
from gm_console.rules.people.cast import take_out
from gm_console.rules.people.ties import TIES
from gm_console.rules.road.groups import common_place

BESTIARY = Facet[list[FoeKind]]("bestiary", list[FoeKind], [], bulky=True)
"""The foes that the GM has typed, each as it was typed last."""


class FoesPrepared(Event, kind="foes_prepared"):
    name: str
    count: int
    scene: str


class Spared(Event, kind="spared", public="who"):
    who: Someone
    secret: bool = False


class FoesCleared(Event, kind="foes_cleared"):
    count: int
    unseen: Sequence[str] = ()
    """The ids of the hidden foes who leave no card behind."""

    @property
    def ends(self) -> list[str]:
        return list(self.unseen)


class FoesKept(Event, kind="foes_kept", tone="cool"):
    foes: Sequence[Someone]


class AddFoe(CreatureFields, Diced):
    verb = "foe add"
    positional = ("name",)

    name: Annotated[str, Words(is_name=True, source="foes"), Role.CREATURE]
    count: Annotated[int, Number(1, limits.FOES_AT_ONCE, dice=True), Role.COUNT] = 1
    community: CommunityId = None
    hp: Annotated[int | None, Number(1, dice=True), Role.HP] = None
    tactics: MaybePhrase = None
    wants: MaybePhrase = None
    moves: MaybePhrase = None
    scene: Annotated[str | None, Words(is_name=True, source="scenes")] = None
    hidden: Annotated[bool, KNOWN] = False
    entry: FoeKind | None = None

    def pinned(self, state: GameState, library: Library) -> Self:
        entry = entry_named(library().foes, self.name) if self.hp is None else None
        if entry and not (entry.wants or entry.moves):
            # A campaign may have kept its copy from before packs gave wants and moves.
            bare: dict[str, Any] = {"wants": {}, "moves": []}
            same = (each for each in library().foes if each.model_copy(update=bare) == entry)
            entry = next((each for each in same if each.wants or each.moves), entry)
        return self.with_(entry=entry)

    def _ways(self) -> dict[str, str]:
        given = {"note": self.tactics, "wants": self.wants, "moves": self.moves}
        return {name: text for name, text in given.items() if text}

    def starts_play(self) -> bool:
        return self.scene is None

    def apply(self, turn: Turn) -> None:
        if self.scene is None:
            bring_troop(turn, self._troop(turn))
        else:
            self.join(turn, scene_meant(turn, self.scene, "scene"))

    def join(self, turn: Turn, scene: Scene) -> None:
        troop = self._troop(turn)
        if troop.person and any(each.person == troop.person for each in scene.troops):
            raise Refusal("name_taken", field="name", name=troop.name)
        scene.troops.append(troop)
        if sum(each.count for each in scene.troops) > limits.FOES_AT_ONCE:
            raise Refusal("scene_limit", field="count", limit=limits.FOES_AT_ONCE)
        Words(is_name=True).check("name", troop.name if troop.person else f"{troop.name} 100")
        turn.say(FoesPrepared(name=troop.name, count=troop.count, scene=scene.name))

    def _troop(self, turn: Turn) -> Troop:
        state = turn.state
        person = turn.identities.find(key_of("npc", self.name), state.npcs, self.name)
        community = state.anyone(self.community).id if self.community else None
        if self.scene and not person:  # Someone in particular may be in a fight just now.
            person = named([foe.as_npc() for foe in state.foes if foe.known], self.name)
        if named(state.allies, self.name) and self.count == 1:
            raise Refusal("is_an_ally", field="name", name=self.name)
        if person and (person.role, person.status, self.count) == ("npc", "alive", 1):
            return Troop(
                name=person.name,
                person=person.id,
                numbers=self._numbers_for(person),
                community=community,
                hidden=self.hidden,
            )
        kind = self.entry
        if self.hp is None and not kind:
            kind = entry_named(BESTIARY.of(state), self.name)
            if person and not kind:
                not_dead(person)
        values, stem = self.numbers(self.name, kind), self.name.strip()
        if kind:
            language = kind.language_for(stem)
            stem = in_language(kind.name, language)
            values["note"] = in_language(kind.note, language)
            ways = {
                "wants": in_language(kind.wants, language),
                "moves": "; ".join(in_language(each, language) for each in kind.moves),
            }
            values |= {name: text for name, text in ways.items() if text}
        values |= self._ways()
        if self.entry:
            keep(state.content.foes, self.entry)
        elif not kind:
            own = {name: value for name, value in values.items() if name != "max_hp"}
            keep(BESTIARY.of(state), FoeKind.model_validate(own | {"name": stem}))
        return Troop(
            name=stem, count=self.count, numbers=values, community=community, hidden=self.hidden
        )

    def _numbers_for(self, person: Npc) -> dict[str, Any]:
        """The same person comes in, wounds and all. Numbers that are given replace their own."""
        numbers = self.given("armor", "damage") | ({"pierce": True} if self.pierce else {})
        if person.hp is None and self.hp is None and not self.entry:
            raise Refusal("needs_hp", field="hp", who=person.name)
        if person.hp is None or self.hp is not None:
            numbers = self.numbers(self.name, self.entry)
            numbers["pierce"] |= person.pierce
        return numbers | self._ways()


def bring_troop(turn: Turn, troop: Troop, tag: str = "") -> None:
    """`tag` tells it from any other troop of that name which the same action brings."""
    state = turn.state
    if person := state.npcs.get(troop.person):
        if not troop.hidden:
            meet(turn, state.party, person)
        numbers = troop.numbers | ({"community": troop.community} if troop.community else {})
        foes = [person.model_copy(update=numbers).as_foe()]
        foes[0].hidden, foes[0].lurking = troop.hidden and person.hidden, troop.hidden
        state.npcs = state.npcs.without(person.id)
    else:
        unseen = {"hidden": troop.hidden, "lurking": troop.hidden}
        values = troop.numbers | unseen | {"community": troop.community}
        foes = []
        for place, name in enumerate(_names(state, troop.name, troop.count), 1):
            # Not by its name, whose number depends on the other foes.
            id = turn.new_id("foe", f"{troop.name} {tag} {place}")
            foes.append(Foe.model_validate(values | {"id": id, "name": turn.claim_name(name)}))
    state.foes += foes
    name, first = person.name if person else troop.name, foes[0]
    turn.say(FoesAdded(name=name, foes=foes, hp=first.hp, armor=first.armor, secret=troop.hidden))


def _names(state: GameState, stem: str, wanted: int) -> list[str]:
    pattern = re.compile(rf"{re.escape(fold(stem))}(?: ([0-9]+))?")
    kin = (pattern.fullmatch(fold(foe.name)) for foe in state.foes)
    last = max((int(match[1] or 1) for match in kin if match), default=0)
    if wanted == 1 and not last:
        if not state.npcs.named(stem):
            return [stem]
        last = 1
    # A foe who has outlived an earlier fight keeps their number.
    numbered = (f"{stem} {number}" for number in count(last + 1))
    names = list(islice((name for name in numbered if not state.npcs.named(name)), wanted))
    Words(is_name=True).check("name", names[-1])
    return names


class Spare(Command):
    verb = "spare"
    positional = ("who",)

    who: Annotated[list[str], Who(("foe", "ally"), many=True, later=("npc",)), Role.BODY]

    def apply(self, turn: Turn) -> None:
        for foe in map(turn.fighter, self.who):
            if foe.status != "dead":
                raise Refusal("still_standing", who=foe.name)
            is_seen = effects.stand_up(turn, foe)
            turn.say(Spared(who=foe, secret=not is_seen))


def _is_remembered(state: GameState, foe: Foe) -> bool:
    """Such a foe stays in the campaign as an NPC when the fight is cleared."""
    is_bonded = any(hero.bond_with(foe.id) for hero in state.heroes)
    is_tied = any(foe.id in tie.ends for tie in TIES.of(state))
    is_one_of_a_kind = [other.kind for other in state.foes].count(foe.kind) == 1
    has_a_future = foe.is_out and (foe.status != "fled" or is_one_of_a_kind)
    is_known = foe.known or foe.id in ADDRESSED.of(state) or bool(card_of(state, foe).size)
    return is_known or is_bonded or is_tied or has_a_future


class ClearFoes(Command):
    verb = "foe clear"
    is_play = False

    def apply(self, turn: Turn) -> None:
        state, kept = turn.state, []
        remembered = {foe.id for foe in state.foes if _is_remembered(state, foe)}
        unseen = [foe.id for foe in state.foes if foe.hidden and foe.id not in remembered]
        turn.say(FoesCleared(count=len(state.foes), unseen=unseen))
        end_covers(turn)
        if not loot_to_share(state):
            PLAYING.set(state, None)
        were_npcs = {foe.id for foe in state.foes if foe.known}
        for foe in list(state.foes):
            if foe.id in remembered:
                place = None if foe.status == "fled" else common_place(state)
                foe.at = foe.at or (place.id if place else None)
                kept.append(foe.as_npc())
                if not (foe.lurking or foe.known):
                    note_meeting(state, foe.id, meeting_place(state, state.party, foe))
                MARKS.of(state).pop(foe.id, None)
            else:
                take_out(turn, foe)
        ADDRESSED.set(state, [])
        if kept:
            state.foes, state.npcs = [], state.npcs.with_all(kept)
        if newly := [npc for npc in kept if npc.id not in were_npcs]:
            turn.say(FoesKept(foes=newly))


def after_the_fight(state: GameState, command: Command) -> list[Command]:
    """Moving on clears away a fight that is over. A captive may be coming along, so is left."""
    is_over = state.foes and all(foe.status not in ("alive", "captured") for foe in state.foes)
    return [ClearFoes(), command] if is_over else [command]
