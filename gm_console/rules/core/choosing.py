"""Moves that offer a choice: what an answer is, whether it fits, and how it is taken."""

from collections.abc import Iterable
from typing import Annotated, Any, ClassVar

from gm_console.rules.core import limits
from gm_console.rules.core.characters import Hero
from gm_console.rules.core.command import Command
from gm_console.rules.core.event import Event, Someone
from gm_console.rules.core.fields import Option
from gm_console.rules.core.house import HOUSE, own_text
from gm_console.rules.core.names import fold, names_like
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.state import Choice, GameState
from gm_console.rules.core.turn import Turn

Picks = Annotated[list[str] | None, Option((), many=True, open=True)]
Twist = Annotated[str | None, Option((), open=True)]


class Picked(Event, kind="picked", public="who picks"):
    who: Someone
    picks: list[str]


class Dismissed(Event, kind="dismissed"):
    who: Someone


class PicksUnused(Event, kind="picks_unused", tone="warn"):
    who: Someone
    count: int


class ChoiceWaits(Event, kind="choice_waits", tone="cool"):
    who: Someone


class Chooser(Command):
    """A move whose result may leave something to pick."""

    options: ClassVar[tuple[str, ...]] = ()
    can_dismiss: ClassVar[bool] = True

    def options_in(self, state: GameState) -> list[str]:
        """The game's, then the table's own."""
        return [*self.options, *HOUSE.of(state).options_of(self.verb)]

    def wordings_of(self, option: str) -> Iterable[str]:
        """Of an option that is not the game's."""
        return [own_text(option)]

    def meant(self, options: list[str], typed: str) -> str:
        """A table's own option is named by the start of any of its words."""
        if typed in options or typed in self.options:
            return typed
        own = {text: each for each in options if own_text(each) for text in self.wordings_of(each)}
        found = list(dict.fromkeys(own[text] for text in names_like(own, typed)))
        if found[1:]:
            raise Refusal("unclear_name", name=typed, candidates=list(map(own_text, found)))
        return found[0] if found else typed

    def useless_options(self, hero: Hero) -> set[str]:
        """Options that would do nothing here, and so are not worth showing."""
        return set()

    def figures(self, state: GameState, picks: list[str], twist: str | None) -> dict[str, str]:
        """The numbers that this answer needs, each with the dice or the value that is usual."""
        return {}

    def check_picks(self, hero: Hero, picks: list[str]) -> None:
        """Refuse picks that are on the list but that this hero cannot take."""

    def settle(self, turn: Turn, hero: Hero, choice: Choice, picks: list[str]) -> None:
        """Apply the picks, which may be none."""
        if picks:
            turn.say(Picked(who=hero, picks=[f"{self.verb}.{pick}" for pick in picks]))

    def turn_over(self, turn: Turn, choice: Choice, twist: str) -> None:
        """Apply the GM's reversal of an option."""
        raise NotImplementedError

    def offer(self, turn: Turn, hero: Hero, picks: int, **terms: Any) -> Choice:
        choice = Choice(
            action=turn.number,
            hero=hero.id,
            command=self.dump(),
            options=self.options_in(turn.state),
            picks=picks,
            thrown=turn.cup.thrown,
            **terms,
        )
        turn.state.choices.append(choice)
        return choice

    def check_answer(
        self, hero: Hero, choice: Choice, picks: list[str] | None, twist: str | None
    ) -> None:
        named = [self.meant(choice.options, each) for each in (*(picks or []), twist) if each]
        for option in named:
            if option not in choice.options:
                raise Refusal("bad_option", field="pick", value=option, options=choice.options)
        if len(picks or []) > choice.picks:
            raise Refusal("too_many_picks", who=hero.name, picks=choice.picks)
        if len(set(named + choice.used)) < len(named + choice.used) and not choice.repeats:
            raise Refusal("same_twist" if twist or choice.used else "same_pick")
        if picks == [] and not self.can_dismiss:
            raise Refusal("scar_is_owed", who=hero.name)
        self.check_picks(hero, picks or [])

    def answer(
        self, turn: Turn, choice: Choice, picks: list[str] | None, twist: str | None = None
    ) -> None:
        """Take an answer to either half of a choice. `None` leaves that half waiting."""
        hero = turn.state.hero(choice.hero)
        twist = self.meant(choice.options, twist) if twist and choice.twist_owed else None
        picks = picks and [self.meant(choice.options, each) for each in picks]
        self.check_answer(hero, choice, picks, twist)
        turn.cup.remember(choice.thrown)
        if picks == []:
            turn.say(Dismissed(who=hero))
        if picks is not None and choice.picks:
            usable = len(set(choice.options) - self.useless_options(hero) - set(choice.used))
            unused = (choice.picks if choice.repeats else min(choice.picks, usable)) - len(picks)
            choice.picks = 0
            choice.used += picks
            self.settle(turn, hero, choice, picks)
            if picks and unused > 0:
                turn.say(PicksUnused(who=hero, count=unused))
        if twist:
            choice.twist_owed = False
            choice.used.append(twist)
            self.turn_over(turn, choice, twist)
        if not choice.picks and not choice.twist_owed:
            turn.state.choices = [other for other in turn.state.choices if other is not choice]


def checked_options(field: str, texts: list[str], besides: int = 0) -> list[str]:
    """A table's own options for a move that has so many `besides`."""
    if len(texts) + besides > limits.OPTIONS:
        raise Refusal("option_limit", field=field, limit=limits.OPTIONS)
    for at, text in enumerate(texts):
        if len(text) > limits.OPTION_TEXT:
            raise Refusal("too_long", field=field, limit=limits.OPTION_TEXT)
        if fold(text) in map(fold, texts[:at]):
            raise Refusal("option_twice", field=field, value=text)
    return texts
