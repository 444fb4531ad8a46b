"""XP, Fate, waiting bonuses, named counters and learned moves."""

from typing import Annotated, Literal, Self

from gm_console.rules.core import effects, limits
from gm_console.rules.core.characters import Bonus, Counter, Hero
from gm_console.rules.core.command import Command, Library
from gm_console.rules.core.effects import BonusGiven
from gm_console.rules.core.event import Event, Someone
from gm_console.rules.core.fields import HeroId, HeroIds, MaybeCount, Number, Phrase, Words
from gm_console.rules.core.names import fold, named
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.state import GameState
from gm_console.rules.core.turn import Turn
from gm_console.rules.gear.belongings import PoolChange

SignedOrClear = Annotated[
    int | Literal["clear"], Number(-limits.NUMBER, signed=True, words=("clear",))
]


class BonusCleared(Event, kind="bonus_cleared"):
    who: Someone
    source: str


class BonusDropped(BonusGiven, kind="bonus_dropped"):
    pass


class CounterChanged(Event, kind="counter"):
    who: Someone
    name: str
    before: int
    after: int


class CounterDropped(Event, kind="counter_dropped"):
    who: Someone
    name: str


class Learned(Event, kind="learned"):
    who: Someone
    move: str


class Forgot(Learned, kind="forgot"):
    pass


class Xp(PoolChange):
    verb = "xp"
    is_play = False

    def apply(self, turn: Turn) -> None:
        for hero in turn.heroes(self.who):
            effects.change_xp(turn, hero, self.change)


class Fate(PoolChange):
    verb = "fate"
    is_play = False

    def apply(self, turn: Turn) -> None:
        heroes = turn.heroes(self.who)
        # In a group the fateless are passed over; named alone, they are refused.
        for hero in [hero for hero in heroes if hero.fate is not None] or heroes:
            effects.change_fate(turn, hero, self.change)


class Forward(Command):
    verb = "forward"
    positional = ("who", "change", "why")

    who: HeroIds
    change: SignedOrClear
    why: Phrase = ""

    def apply(self, turn: Turn) -> None:
        heroes = turn.heroes(self.who)
        if self.change == "clear" and self.why:
            self._drop_one(turn, heroes)
            return
        for hero in heroes:
            if self.change == "clear":
                self._bonuses(hero).clear()
                turn.say(BonusCleared(who=hero, source=self.verb))
            else:
                self._bonuses(hero).append(Bonus(value=self.change, note=self.why))
                turn.say(BonusGiven(who=hero, source=self.verb, value=self.change, note=self.why))

    def _bonuses(self, hero: Hero) -> list[Bonus]:
        bonuses: list[Bonus] = getattr(hero, self.verb)
        return bonuses

    def _drop_one(self, turn: Turn, heroes: list[Hero]) -> None:
        """In a group, those without such a bonus are passed over."""
        dropped = False
        for hero in heroes:
            bonuses = self._bonuses(hero)
            if found := [
                each for each in bonuses if fold(each.note or each.cause) == fold(self.why)
            ]:
                bonuses.remove(bonus := found[0])
                turn.say(
                    BonusDropped(who=hero, source=self.verb, value=bonus.value, note=bonus.note)
                )
                dropped = True
        if not dropped:
            known = {each.note or each.cause for hero in heroes for each in self._bonuses(hero)}
            raise Refusal(
                "unknown_thing", what="bonus", name=self.why, candidates=sorted(known - {""})
            )


class Ongoing(Forward):
    verb = "ongoing"


class ChangeCounter(Command):
    verb = "counter"
    positional = ("who", "name", "change")

    who: HeroId
    name: Annotated[str, Words(is_name=True, source="counters")]
    change: SignedOrClear
    max: MaybeCount = None

    def pinned(self, state: GameState, library: Library) -> Self:
        own = (counter.name for counter in state.hero(self.who).counters)
        return self.with_(name=state.content.spelt_as(self.name, own))

    def apply(self, turn: Turn) -> None:
        hero = turn.state.hero(self.who)
        counter = named(hero.counters, self.name)
        if self.change == "clear":
            if counter is None:
                known = [counter.name for counter in hero.counters]
                raise Refusal("unknown_thing", what="counter", name=self.name, candidates=known)
            hero.counters.remove(counter)
            turn.say(CounterDropped(who=hero, name=counter.name))
            return
        if counter is None:
            hero.counters.append(counter := Counter(name=self.name))
        if self.max is not None:
            counter.max = self.max
        before = counter.value
        if before + self.change < 0:
            raise Refusal("counter_empty", who=hero.name, name=counter.name, has=before)
        counter.value += self.change
        if counter.max is not None:
            counter.value = min(counter.value, counter.max)
        turn.say(CounterChanged(who=hero, name=counter.name, before=before, after=counter.value))


class Learn(Command):
    verb = "learn"
    positional = ("who", "move")
    is_play = False

    who: HeroId
    move: Annotated[str, Words(is_name=True, source="learnable")]

    def pinned(self, state: GameState, library: Library) -> Self:
        return self.with_(move=state.content.spelt_as(self.move, state.hero(self.who).moves))

    def apply(self, turn: Turn) -> None:
        hero = turn.state.hero(self.who)
        if hero.knows(self.move):
            raise Refusal("move_known", who=hero.name, move=self.move)
        hero.moves.append(self.move)
        turn.say(Learned(who=hero, move=self.move))


class Forget(Learn):
    verb = "forget"

    move: Annotated[str, Words(is_name=True, source="learned")]

    def apply(self, turn: Turn) -> None:
        hero = turn.state.hero(self.who)
        kept = [move for move in hero.moves if fold(move) != fold(self.move)]
        if kept == hero.moves:
            raise Refusal("unknown_thing", what="move", name=self.move, candidates=hero.moves)
        hero.moves = kept
        turn.say(Forgot(who=hero, move=self.move))
