"""Allies: taking one along, and parting with one. These rules are ours, not the game's."""

from typing import Annotated, Any, Self

from gm_console.rules.core import limits
from gm_console.rules.core.cards import id_for_new
from gm_console.rules.core.characters import Ally, Character, Foe, Hero, Npc
from gm_console.rules.core.command import Command, Library
from gm_console.rules.core.content import AllyKind, entry_named, in_language
from gm_console.rules.core.effects import LoadChanged
from gm_console.rules.core.event import Event, Someone
from gm_console.rules.core.facet import Facet, without_key
from gm_console.rules.core.fields import (
    Flag,
    HeroId,
    MaybeCount,
    MaybeDice,
    MaybePositive,
    Role,
    Who,
    Words,
)
from gm_console.rules.core.identities import key_of
from gm_console.rules.core.meeting import meet
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.sightings import note_meeting
from gm_console.rules.core.state import GameState, Traveller
from gm_console.rules.core.turn import Turn, not_dead
from gm_console.rules.core.whereabouts import place_of
from gm_console.rules.road.groups import tonight_at, within_reach
from gm_console.rules.road.places import put
from gm_console.rules.road.rations import catch_up, take_off_road
from gm_console.rules.road.watch import WATCHES

FORMER = Facet[dict[str, Ally]]("former_allies", dict[str, Ally], {}, without=without_key)
"""As each was when they left. An NPC has no bag, so this keeps it for their return."""
_BAG_AND_TERMS = {"load", "supplies", "silver", "items", "wage", "owed", "forages"}


class AllyJoined(Event, kind="ally_joined", tone="cool", section="story", public="who hero"):
    who: Someone
    hero: Someone
    hp: int
    wage: int


class AllyLeft(Event, kind="ally_left", section="story", public="who"):
    who: Someone
    owed: int


class AddAlly(Command):
    verb = "ally add"
    positional = ("name",)
    is_play = False

    name: Annotated[str, Words(is_name=True, source="allies"), Role.PERSON]
    keeper: Annotated[HeroId, Role.KEEPER]
    hp: Annotated[MaybePositive, Role.HP] = None
    armor: MaybeCount = None
    damage: MaybeDice = None
    load: MaybeCount = None
    supplies: Annotated[MaybeCount, Role.SUPPLIES] = None
    wage: MaybeCount = None
    forages: Annotated[bool | None, Flag()] = None
    entry: AllyKind | None = None

    def pinned(self, state: GameState, library: Library) -> Self:
        is_new = not state.named(self.name)
        return self.with_(entry=entry_named(library().allies, self.name) if is_new else None)

    def apply(self, turn: Turn) -> None:
        state, hero = turn.state, turn.state.hero(self.keeper)
        not_dead(hero)
        if len(state.allies) >= limits.ALLIES:
            raise Refusal("ally_limit", limit=limits.ALLIES)
        known = turn.identities.find(key_of("npc", self.name), state.npcs, self.name)
        if person := known or state.named(self.name):
            values = self._taken_up(turn, person)
        else:
            values = self._made(turn)
        values |= self.given("armor", "damage", "load", "wage", "forages")
        values |= {"hp": self.hp, "max_hp": self.hp} if self.hp else {}
        ally = Ally(**values | {"keeper": hero.id})
        ally.supplies += self.supplies or 0
        state.allies.append(ally)
        turn.say(AllyJoined(who=ally, hero=hero, hp=ally.hp, wage=ally.wage))
        _take_on_road(turn, ally)
        if ally.load_band != "light":
            turn.say(LoadChanged(who=ally, load=ally.load_band, weight=ally.weight))

    def _made(self, turn: Turn) -> dict[str, Any]:
        kind = self.entry or AllyKind(name={"en": self.name})
        language = kind.language_for(self.name)
        texts = {n: in_language(getattr(kind, n), language) for n in ("name", "note", "wants")}
        id = id_for_new(turn, "npc", self.name)
        return kind.model_dump() | texts | {"id": id, "max_hp": kind.hp}

    def _taken_up(self, turn: Turn, person: Character) -> dict[str, Any]:
        """They keep their card, their wounds and whatever they had when they last left."""
        state = turn.state
        if isinstance(person, Ally):
            raise Refusal("is_an_ally", field="name", name=person.name)
        if not isinstance(person, Foe | Npc) or person.role == "community":
            roles = ["npc", "foe"]
            raise Refusal(
                "wrong_role", field="name", who=person.name, role=person.role, roles=roles
            )
        not_dead(person)
        meet(turn, [state.hero(self.keeper)], person, offer=False)
        state.npcs = state.npcs.without(person.id)
        state.foes = [foe for foe in state.foes if foe.id != person.id]
        usual = AllyKind(name={"en": person.name})
        values = person.model_dump(include=Ally.model_fields.keys() - {"role", "status"})
        if person.hp is None:
            values |= {"hp": usual.hp, "max_hp": usual.hp}
            is_unarmed = person.damage == Npc.model_fields["damage"].default
            values |= {"damage": usual.damage} if is_unarmed else {}
        before = FORMER.of(state).pop(person.id, None)
        return values | (
            before.model_dump(include=_BAG_AND_TERMS) if before else {"load": usual.load}
        )


def _take_on_road(turn: Turn, ally: Ally) -> None:
    if (journey := turn.state.journey_of(ally.keeper)) and ally.hp and not ally.forages:
        catch_up(turn, journey, [ally])


def hand_over(turn: Turn, ally: Ally, keeper: str, forages: bool) -> None:
    """Rations follow a change of road or of diet."""
    state = turn.state
    not_dead(state.hero(keeper))
    is_same_road = state.journey_of(keeper) is state.journey_of(ally.keeper)
    if is_changed := not is_same_road or forages != ally.forages:
        take_off_road(turn, [ally])
    ally.keeper, ally.forages = keeper, forages
    if is_changed:
        _take_on_road(turn, ally)


def let_go(turn: Turn, ally: Ally) -> None:
    """They stay where they stand, as an NPC."""
    state, hero = turn.state, turn.state.hero(ally.keeper)
    place = tonight_at(state, hero)
    take_off_road(turn, [ally])
    state.allies.remove(ally)
    state.npcs = state.npcs.with_(npc := ally.as_npc(place.id if place else None))
    FORMER.of(state)[ally.id] = ally
    meet(turn, within_reach(state, [hero.id]), npc, offer=False)
    note_meeting(state, npc.id, npc.at)
    WATCHES.set(state, [id for id in WATCHES.of(state) if id != ally.id])
    for camp in state.camps:
        camp.watchers = [id for id in camp.watchers if id != ally.id]
    turn.say(AllyLeft(who=ally, owed=ally.owed))


def become_hero(turn: Turn, ally: Ally, hero: Hero) -> None:
    """The hero has the ally's id, and so their card, marks, shift and others' bonds."""
    state = turn.state
    not_dead(ally)
    state.allies.remove(ally)
    hero.supplies, hero.silver = hero.supplies + ally.supplies, hero.silver + ally.silver
    hero.items = ally.items
    put(state, [hero.id], place_of(state, state.hero(ally.keeper)))
    if camp := state.camp_of(ally.keeper):
        camp.party.append(hero.id)
    if journey := state.journey_of(ally.keeper):
        behind = journey.day - 1
        own = journey.traveller(ally.id) or Traveller(hero=ally.id, paid=behind, eaten=behind)
        journey.allies = [each for each in journey.allies if each is not own]
        journey.travellers.append(own)


class DropAlly(Command):
    verb = "ally drop"
    positional = ("who",)
    is_play = False

    who: Annotated[list[str], Who(("ally",), many=True)]

    def apply(self, turn: Turn) -> None:
        for id in self.who:
            let_go(turn, turn.ally(id))
