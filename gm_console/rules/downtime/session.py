"""End of Session and Level Up."""

from collections.abc import Sequence
from typing import Annotated, Literal, Self

from gm_console.rules.core import effects
from gm_console.rules.core.base import STATS, Stat
from gm_console.rules.core.characters import Hero
from gm_console.rules.core.command import Command, Library
from gm_console.rules.core.content import Archetype, ArchetypeMove, entry_named, in_language, keep
from gm_console.rules.core.event import Event, Someone
from gm_console.rules.core.fields import (
    HeroId,
    MaybeStat,
    Shares,
    SomeHeroes,
    Switch,
    Words,
    Yeses,
)
from gm_console.rules.core.house import CHANGED, DRIVE, FOE, HOUSE, question_meant
from gm_console.rules.core.names import fold, name_meant
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.spotlight import SPOTLIGHT, moves_of
from gm_console.rules.core.state import GameState
from gm_console.rules.core.turn import Turn, not_dead
from gm_console.rules.heroes.sheet import HIGHEST_STAT, STARTING_STAT

VETERAN_LEVEL = 6


class EndedTwice(Event, kind="ended_twice", tone="warn"):
    pass


class StillWaiting(Event, kind="still_waiting", tone="warn"):
    party: Sequence[Someone]


class SessionEnded(Event, kind="session_ended", tone="cool"):
    session: int


class Spotlit(Event, kind="spotlit"):
    party: Sequence[Someone]
    moves: list[int]


class CanLevel(Event, kind="can_level", tone="good"):
    party: Sequence[Someone]


class StatRaised(
    Event, kind="level_stat", tone="good", section="gains", public="who level cost stat value"
):
    who: Someone
    level: int
    cost: int
    stat: Stat
    value: int


class MoveGained(
    Event, kind="level_move", tone="good", section="gains", public="who level cost move"
):
    who: Someone
    level: int
    cost: int
    move: str


class EndSession(Command):
    verb = "end"
    is_play = False

    foe: Switch = False
    changed: SomeHeroes = None
    drive: SomeHeroes = None
    fate: Annotated[dict[str, int] | None, Shares()] = None
    also: Annotated[dict[str, list[str]] | None, Yeses()] = None

    def _said_yes(self, state: GameState) -> list[set[str]]:
        """For each question that had a yes, the heroes who gain by it."""
        house, party = HOUSE.of(state), {hero.id for hero in state.party}
        given = {key: ids for key in (CHANGED, DRIVE) if (ids := getattr(self, key))}
        given |= {FOE: []} if self.foe else {}
        if dropped := [key for key in given if key in house.dropped]:
            raise Refusal("question_not_asked", field=dropped[0], question=dropped[0])
        found: dict[str, set[str]] = {}
        for name, ids in (*given.items(), *(self.also or {}).items()):
            question = question_meant(house, name)
            if question.shared and ids and set(ids) != party:
                raise Refusal("question_is_shared", field="also", question=question.key)
            if not (question.shared or ids):
                raise Refusal("question_needs_heroes", field="also", question=question.key)
            found.setdefault(question.key, set()).update(ids or party)
        return list(found.values())

    def apply(self, turn: Turn) -> None:
        state = turn.state
        said_yes = self._said_yes(state)
        as_fate = self.fate or {}
        for id in sorted(set(as_fate).union(*said_yes)):
            turn.participant(id)
        if state.between_sessions:
            turn.say(EndedTwice())
        if waiting := [hero for hero in state.party if state.waiting(hero)]:
            turn.say(StillWaiting(party=waiting))
        turn.say(SessionEnded(session=state.session))
        for hero in state.party:
            yeses = sum(hero.id in ids for ids in said_yes)
            self._reward(turn, hero, yeses, as_fate.get(hero.id, 0))
        for hero in state.heroes:
            hero.rebonded = False
            for bond in hero.bonds:
                bond.spent = 0
        effects.end_interference(turn)
        if ready := [hero for hero in state.party if turn.state.settings.can_level(hero)]:
            turn.say(CanLevel(party=ready))
        if any(moves := [moves_of(state, hero) for hero in state.party]) and moves[1:]:
            turn.say(Spotlit(party=state.party, moves=moves))
        SPOTLIGHT.set(state, {})
        state.session += 1
        state.between_sessions = True

    @staticmethod
    def _reward(turn: Turn, hero: Hero, yeses: int, as_fate: int) -> None:
        if as_fate > yeses:
            raise Refusal("too_few_yeses", who=hero.name, yeses=yeses, fate=as_fate)
        if hero.fate is not None or as_fate:
            effects.change_fate(turn, hero, 1 + as_fate)
        if yeses > as_fate:
            effects.change_xp(turn, hero, yeses - as_fate)


Gain = Literal["no", "xp", "fate"]
"""An answer: no, or a yes taken as XP or as Fate."""


def can_raise(hero: Hero, stat: Stat) -> bool:
    """Whether the hero's next level may go to this stat."""
    if hero.written(stat) < STARTING_STAT:
        return True
    has_highest = any(hero.written(other) >= HIGHEST_STAT for other in STATS)
    return hero.level + 1 >= VETERAN_LEVEL and not has_highest


class LevelUp(Command):
    verb = "levelup"
    positional = ("who", "stat")
    players_fields = ("stat", "move")
    is_play = False
    wraps_up = True

    who: HeroId
    stat: MaybeStat = None
    move: Annotated[str | None, Words(is_name=True, source="learnable")] = None
    from_: Annotated[str | None, Words(is_name=True, source="archetypes")] = None
    own: Archetype | None = None
    source: Archetype | None = None

    def pinned(self, state: GameState, library: Library) -> Self:
        if not self.move:
            return self
        archetypes = library().archetypes
        own = entry_named(archetypes, state.hero(self.who).archetype)
        if own and not (self.from_ or entry_named(library().every_move, self.move)):
            # XP must not be spent on an empty move that is called by the start of a real one.
            names = (name for move in own.moves for name in move.name.values())
            if meant := name_meant(names, self.move):
                return self.with_(move=meant).pinned(state, library)
        if self.from_:
            source = entry_named(archetypes, self.from_)
        else:
            # Only a hero whose own archetype is known can be told that a move is foreign.
            known = [own, *archetypes] if own else []
            source = next((one for one in known if entry_named(one.moves, self.move)), None)
        return self.with_(own=own, source=source)

    def apply(self, turn: Turn) -> None:
        hero = turn.state.hero(self.who)
        not_dead(hero)
        if (self.stat is None) == (self.move is None):
            raise Refusal("stat_or_move")
        cost = turn.state.settings.level_cost(hero)
        if not turn.state.settings.can_level(hero):
            raise Refusal("no_xp", who=hero.name, has=hero.xp, needs=cost)
        level = hero.level + 1
        if self.stat:
            if not can_raise(hero, self.stat):
                raise Refusal("stat_at_peak", who=hero.name, stat=self.stat)
            setattr(hero, self.stat, hero.written(self.stat) + 1)
            turn.say(
                StatRaised(
                    who=hero, level=level, cost=cost, stat=self.stat, value=hero.written(self.stat)
                )
            )
        elif self.move:
            hero.moves.append(self._new_move(turn, hero, self.move))
            turn.say(MoveGained(who=hero, level=level, cost=cost, move=hero.moves[-1]))
        hero.xp -= cost
        hero.level += 1

    def _new_move(self, turn: Turn, hero: Hero, name: str) -> str:
        move = entry_named(self.source.moves, name) if self.source else None
        spellings = list(move.name.values()) if move else [name]
        if hero.knows(*spellings):
            raise Refusal("move_known", who=hero.name, move=name)
        if self.source:
            foreign = not (self.own and any(map(self.own.language_of, self.source.name.values())))
        else:
            foreign = self.from_ is not None and fold(self.from_) != fold(hero.archetype)
        if foreign and hero.level + 1 < VETERAN_LEVEL:
            raise Refusal("foreign_move", who=hero.name, level=VETERAN_LEVEL)
        if not self.source or not move:
            return name
        if foreign and move.starting:
            raise Refusal("foreign_starting", move=name)
        if foreign and move.uses_resource:
            raise Refusal("foreign_resource", move=name)
        keep(turn.state.content.archetypes, self.source)
        return in_language(move.name, move.language_for(name))


def learnable(hero: Hero, archetypes: Sequence[Archetype]) -> list[ArchetypeMove]:
    """The archetypes' moves that the hero's next level may bring."""
    if not (own := entry_named(archetypes, hero.archetype)):
        return []
    moves = list(own.moves)
    if hero.level + 1 >= VETERAN_LEVEL:
        foreign = (move for kind in archetypes if kind is not own for move in kind.moves)
        moves += [move for move in foreign if not (move.starting or move.uses_resource)]
    return [move for move in moves if not hero.knows(*move.name.values())]
