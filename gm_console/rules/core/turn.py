"""One action in progress: the working copy that it changes and the events that it reports."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from gm_console.rules.core.characters import (
    Ally,
    Body,
    Carrier,
    Character,
    Fighter,
    Foe,
    Hero,
    Npc,
)
from gm_console.rules.core.dice import Cup
from gm_console.rules.core.event import Event, Someone
from gm_console.rules.core.formula import Formula
from gm_console.rules.core.identities import Identities, key_of
from gm_console.rules.core.modifier import Plan
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.state import GameState


class DiceRolled(Event, kind="dice"):
    dice: str
    faces: list[int]
    total: int


class LeftOut(Event, kind="left_out", tone="warn"):
    party: Sequence[Someone]


@dataclass
class Turn:
    state: GameState
    cup: Cup
    identities: Identities
    makes_known: bool = False
    """True only when an action is played again from a release in which new things were public."""
    events: list[Event] = field(default_factory=list)
    plan: Plan | None = None
    """The modifier of the roll that this action makes, for a dry run to show."""
    borrowed: dict[str, Foe] = field(default_factory=dict)
    """NPCs who take or deal blows, as foes. What befalls them is written back afterwards."""

    @property
    def number(self) -> int:
        return self.identities.action

    def say(self, event: Event) -> None:
        self.events.append(event)

    def say_who_is_left_out(self, party: list[Hero]) -> None:
        """Not those who are plainly about something else: in another camp, or on another road."""
        state = self.state
        roads = [None, *(state.journey_of(hero.id) for hero in party)]
        others = [hero for hero in state.party if hero not in party and not state.camp_of(hero.id)]
        if others := [hero for hero in others if state.journey_of(hero.id) in roads]:
            self.say(LeftOut(party=others))

    def trial(self) -> "Turn":
        """A dry run from where this one has got to."""
        state = GameState(self.state.data | self.state.changed())
        return Turn(state, Cup(None), Identities(self.number, self.identities.earlier))

    def new_id(self, kind: str, name: str) -> str:
        return self.identities.new(key_of(kind, name), self.state.has)

    def throw(self, purpose: str, notation: str) -> tuple[list[int], int]:
        """Roll dice that were not given, unless the campaign wants every die from the table."""
        formula = Formula.parse(notation)
        if self.state.settings.ask_dice == "on" and formula.would_roll(self.cup, purpose):
            raise Refusal("need_dice", field=purpose, dice=str(formula))
        return formula.roll(self.cup, purpose)

    def amount(self, purpose: str, notation: str, given: int | None = None) -> int:
        return max(0, self.throw(purpose, notation)[1]) if given is None else given

    def told_amount(self, purpose: str, notation: str) -> int:
        """The same, with any dice in the log."""
        faces, total = self.throw(purpose, notation)
        if faces:
            self.say(
                DiceRolled(dice=str(Formula.parse(notation)), faces=faces, total=max(0, total))
            )
        return max(0, total)

    def claim_name(self, name: str, owner: Character | None = None) -> str:
        holder = self.state.named(name)
        if holder and not (owner and holder.id == owner.id):
            raise Refusal("name_taken", field="name", name=holder.name)
        return name.strip()

    def heroes(self, ids: list[str]) -> list[Hero]:
        return [self.state.hero(id) for id in ids]

    def carriers(self, ids: list[str]) -> list[Carrier]:
        return [self.state.carrier(id) for id in ids]

    def ally(self, id: str) -> Ally:
        if not isinstance(found := self.state.anyone(id), Ally):
            raise Refusal("wrong_role", who=found.name, role=found.role, roles=["ally"])
        return found

    def fighter(self, id: str) -> Fighter:
        found = self.state.anyone(id)
        if isinstance(found, Npc) and found.hp is not None:
            return self.borrowed.setdefault(id, found.as_foe())
        if not isinstance(found, Fighter):
            raise Refusal("no_hp", who=found.name)
        return found

    def give_back(self) -> None:
        while self.borrowed:
            id, foe = self.borrowed.popitem()
            self.state.edit(
                self.state.anyone(id), **foe.model_dump(include={"status", *Body.model_fields})
            )

    def participant(self, id: str) -> Hero:
        """A hero who is at the table and not dead."""
        hero = self.state.hero(id)
        not_dead(hero)
        if not hero.present:
            raise Refusal("absent", who=hero.name)
        return hero

    def actor(self, id: str) -> Hero:
        """A hero who can make a move."""
        hero = self.participant(id)
        on_their_feet(hero)
        return hero

    def party(self, ids: list[str] | None) -> list[Hero]:
        party = self.state.party if ids is None else [self.participant(id) for id in ids]
        if not party:
            raise Refusal("no_party")
        return party

    def among(self, ids: list[str], party: list[Hero]) -> list[Hero]:
        """The named members of a part of the party. Naming all heroes means all of that part."""
        members = {hero.id for hero in party}
        everybody = set(ids) == {hero.id for hero in self.state.party}
        chosen = [self.participant(id) for id in ids if id in members or not everybody]
        for hero in chosen:
            if hero.id not in members:
                raise Refusal("not_in_party", who=hero.name)
        return chosen


def not_dead(who: Character) -> None:
    if isinstance(who, Fighter | Npc) and who.status == "dead":
        raise Refusal("dead", who=who.name)


def on_their_feet(who: Fighter) -> None:
    not_dead(who)
    if who.status == "dying":
        raise Refusal("dying", who=who.name)
