"""Writing bonds and relationships on the sheet."""

from collections.abc import Sequence
from typing import Annotated, TypeVar

from gm_console.rules.core.base import MAX_BOND
from gm_console.rules.core.cards import is_hidden
from gm_console.rules.core.characters import Bond, Character, Hero
from gm_console.rules.core.command import Command
from gm_console.rules.core.event import Event, Someone
from gm_console.rules.core.fields import (
    NPCS,
    AnyId,
    HeroId,
    MaybePhrase,
    Number,
    Phrase,
    Switch,
    Who,
)
from gm_console.rules.core.meeting import reveal
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.state import GameState
from gm_console.rules.core.time import CALENDAR
from gm_console.rules.core.turn import Turn
from gm_console.rules.people.ties import tie

T = TypeVar("T")


class BondWritten(Event, kind="bond_written"):
    who: Someone
    target: Someone
    value: int
    note: str


class TooManyBonds(Event, kind="too_many_bonds", tone="warn"):
    who: Someone
    points: int
    limit: int


class Related(Event, kind="related", section="story", public="who target note"):
    who: Someone
    target: Someone
    note: str
    secret: bool = False


class Rebonded(Event, kind="rebonded", section="story", public="who weaker stronger"):
    who: Someone
    weaker: Someone
    stronger: Someone


class RebondedTwice(Event, kind="rebonded_twice", tone="warn"):
    who: Someone


def bond_to_write(state: GameState, hero: Hero, other: Character) -> Bond:
    if other is hero:
        raise Refusal("same_character", field="other", who=hero.name)
    if (bond := hero.bond_with(other.id)) is None:
        hero.bonds.append(bond := Bond(other=other.id, last_met=CALENDAR.of(state).day))
    return bond


def is_unwritten(hero: Hero, other: Hero) -> bool:
    bond = hero.bond_with(other.id)
    return not (bond and (bond.written or bond.phrase))


def points_left(state: GameState, hero: Hero) -> int | None:
    return None if hero.max_bonds is None else hero.max_bonds - companion_points(state, hero)


def prompt_about(state: GameState, hero: Hero, other: Hero, prompts: Sequence[T]) -> T:
    """They go round the companions in turn."""
    companions = [each for each in state.party if each is not hero]
    return prompts[companions.index(other) % len(prompts)]


def companion_points(state: GameState, hero: Hero) -> int:
    """What counts against the archetype's total."""
    companions = {companion.id for companion in state.heroes}
    return sum(bond.written for bond in hero.bonds if bond.other in companions)


class WriteBond(Command):
    verb = "bond"
    positional = ("who", "other", "points", "relationship")
    players_fields = ("relationship", "points")
    is_play = False

    who: HeroId
    other: AnyId
    points: Annotated[int, Number(0, MAX_BOND)]
    relationship: MaybePhrase = None
    past: Switch = False

    def apply(self, turn: Turn) -> None:
        hero, other = turn.state.hero(self.who), turn.state.anyone(self.other)
        bond = bond_to_write(turn.state, hero, other)
        bond.written, bond.spent, bond.past = self.points, 0, self.past
        if self.relationship is not None:
            bond.phrase = self.relationship
        turn.say(BondWritten(who=hero, target=other, value=bond.value, note=bond.phrase))
        if bond.value:
            reveal(turn, other)
        points = companion_points(turn.state, hero)
        if isinstance(other, Hero) and hero.max_bonds is not None and points > hero.max_bonds:
            turn.say(TooManyBonds(who=hero, points=points, limit=hero.max_bonds))


class Relate(Command):
    verb = "relate"
    positional = ("who", "other", "relationship")
    is_play = False
    wraps_up = True

    who: Annotated[str, Who(later=NPCS)]
    other: AnyId
    relationship: Phrase

    def apply(self, turn: Turn) -> None:
        hero, other = turn.state.anyone(self.who), turn.state.anyone(self.other)
        if not isinstance(hero, Hero):
            tie(turn, hero, other, self.relationship)
            return
        bond_to_write(turn.state, hero, other).phrase = self.relationship
        is_secret = is_hidden(turn.state, other)
        turn.say(Related(who=hero, target=other, note=self.relationship, secret=is_secret))


class Rebond(Command):
    verb = "rebond"
    positional = ("who", "weaker", "stronger")
    is_play = False
    wraps_up = True

    who: HeroId
    weaker: HeroId
    stronger: HeroId

    def apply(self, turn: Turn) -> None:
        hero, weaker, stronger = turn.heroes([self.who, self.weaker, self.stronger])
        if weaker is stronger:
            raise Refusal("same_character", field="stronger", who=weaker.name)
        giving, taking = (
            bond_to_write(turn.state, hero, weaker),
            bond_to_write(turn.state, hero, stronger),
        )
        if not giving.written:
            raise Refusal("no_bond", who=hero.name, other=weaker.name)
        if taking.written >= MAX_BOND:
            raise Refusal("bond_full", who=hero.name, other=stronger.name)
        giving.written -= 1
        taking.written += 1
        # A point that is already spent moves as a spent point.
        if giving.spent > giving.written:
            giving.spent -= 1
            taking.spent += 1
        turn.say(Rebonded(who=hero, weaker=weaker, stronger=stronger))
        if hero.rebonded:
            turn.say(RebondedTwice(who=hero))
        hero.rebonded = True
