"""Rolls for what the published rules leave out: playbook moves and plain dice."""

from typing import Annotated, ClassVar, Self

from gm_console.rules.actions.applying import counter_of
from gm_console.rules.core.base import STATS
from gm_console.rules.core.characters import Hero
from gm_console.rules.core.command import Command, Library
from gm_console.rules.core.content import CustomMove, entry_named, in_language, keep
from gm_console.rules.core.event import Event, Someone
from gm_console.rules.core.fields import ANYONE, Amount, HeroId, MaybeStat, Who, Words
from gm_console.rules.core.formula import Formula
from gm_console.rules.core.house import HOUSE
from gm_console.rules.core.modifier import stat_parts
from gm_console.rules.core.names import fold
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.rolling import RollCommand
from gm_console.rules.core.state import GameState, ModifierPart, Roll
from gm_console.rules.core.turn import DiceRolled, Turn


class MoveLostInForm(Event, kind="move_lost_in_form", tone="warn"):
    """Only in histories from when such a move was let through."""

    who: Someone


class FreeRoll(RollCommand):
    verb = "roll"
    positional: ClassVar[tuple[str, ...]] = ("who", "stat", "name")

    who: HeroId
    stat: MaybeStat = None
    name: Annotated[str | None, Words(is_name=True, source="moves")] = None
    target: Annotated[str | None, Who(ANYONE)] = None
    entry: CustomMove | None = None

    def pinned(self, state: GameState, library: Library) -> Self:
        found = entry_named(library().every_move, self.name) if self.name else None
        entry = found and CustomMove(**found.model_dump(include=set(CustomMove.model_fields)))
        return self.with_(entry=entry)

    def title(self) -> str:
        if self.name and self.entry:
            return in_language(self.entry.name, self.entry.language_for(self.name))
        return self.name or ""

    def check(self, turn: Turn) -> Hero:
        hero = super().check(turn)
        if hero.form and self._is_among(hero.moves) and not self._is_among(hero.form.moves):
            raise Refusal("move_lost_in_form", who=hero.name, move=self.title())
        return hero

    def base(self, turn: Turn, hero: Hero) -> list[ModifierPart]:
        if self.stat:
            return stat_parts(hero, self.stat)
        if hero.form and self._is_among(hero.form.moves):
            return stat_parts(hero, HOUSE.of(turn.state).stat_of("shift") or "instinct")
        if not (rolls := self.entry.stat if self.entry else None):
            return []
        if stat := next((each for each in STATS if each == rolls), None):
            return stat_parts(hero, stat)
        if not (counter := counter_of(turn.state, hero, rolls)):
            raise Refusal("no_counter_to_roll", who=hero.name, move=self.title(), name=rolls)
        return [ModifierPart(source="stat", value=counter.value, cause=counter.name)]

    def resolve(self, turn: Turn, hero: Hero, roll: Roll) -> None:
        if self.entry:
            keep(turn.state.content.moves, self.entry)

    def _is_among(self, moves: list[str]) -> bool:
        """Under its name in any language."""
        names = [self.name or "", *(self.entry.name.values() if self.entry else ())]
        return not set(map(fold, names)).isdisjoint(map(fold, moves))


class RollDice(Command):
    verb = "dice"
    positional = ("amount",)

    amount: Annotated[str, Amount()]

    def apply(self, turn: Turn) -> None:
        # Asking for a roll in so many words overrides the setting that wants table dice.
        dice = Formula.parse(self.amount)
        faces, total = dice.roll(turn.cup, "amount")
        turn.say(DiceRolled(dice=str(dice), faces=faces, total=total))
