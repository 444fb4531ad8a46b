"""Answering a choice that waits."""

from typing import Self

from gm_console.rules.actions.playbook import UseMove
from gm_console.rules.core.characters import Hero
from gm_console.rules.core.choosing import Chooser, Picks, Twist
from gm_console.rules.core.command import Command, Library
from gm_console.rules.core.fields import MaybeCount, MaybeDays, Party
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.state import Choice, GameState
from gm_console.rules.core.turn import Turn
from gm_console.rules.moves import MOVE_COMMANDS

FIGURES = ("saved", "lost", "damage", "extra", "counter")
"""Numbers that a move may be given late, with its pick."""


def move_behind(choice: Choice, **figures: int) -> Chooser:
    command = UseMove if choice.verb == UseMove.verb else MOVE_COMMANDS[choice.verb]
    assert issubclass(command, Chooser)
    if strangers := [name for name in figures if name not in command.slots()]:
        raise Refusal("not_for_this_choice", field=strangers[0])
    values = {name: value for name, value in choice.command.items() if name != "verb"}
    return command(**values | figures)


class Answer(Command):
    is_play = False
    wraps_up = True
    ends_rest = False

    who: Party = None
    choices: list[tuple[int, str]] | None = None
    """The action and hero of each choice answered."""

    def pinned(self, state: GameState, library: Library) -> Self:
        return self.addressed(state)

    def addressed(self, state: GameState) -> Self:
        if self.choices:
            return self
        heroes: list[str | None] = [*self.who] if self.who else [None]
        found = [choice for hero in heroes if (choice := state.newest_choice(hero))]
        if found:
            return self.with_(choices=[(c.action, c.hero) for c in found])
        for hero in state.heroes:
            if hero.status == "dying" and hero.id in (self.who or [hero.id]):
                raise Refusal("dying", who=hero.name)
        raise Refusal("no_choice")

    def answered(self, turn: Turn) -> list[Choice]:
        waiting = {(choice.action, choice.hero): choice for choice in turn.state.choices}
        if not self.choices or not waiting.keys() >= set(self.choices):
            raise Refusal("no_choice")
        return [waiting[key] for key in self.choices]


class Pick(Answer):
    verb = "pick"
    positional = ("who", "options")
    players_fields = ("damage", "extra")

    options: Picks = None
    twist: Twist = None
    saved: MaybeDays = None
    lost: MaybeDays = None
    damage: MaybeCount = None
    extra: MaybeCount = None
    counter: MaybeCount = None

    def apply(self, turn: Turn) -> None:
        for choice in self.answered(turn):
            twist, options = self.twist if choice.twist_owed else None, self.options
            if choice.twist_owed and not (twist or choice.picks) and len(options or ()) == 1:
                twist, options = (options or [])[0], None  # Nothing else is left to be named.
            if not twist and (options is None or not choice.picks):
                raise Refusal(
                    "needs_pick" if choice.picks else "needs_twist", options=choice.options
                )
            move_behind(choice, **self.given(*FIGURES)).answer(turn, choice, options, twist)


class Dismiss(Answer):
    verb = "dismiss"
    positional = ("who",)

    def apply(self, turn: Turn) -> None:
        for choice in self.answered(turn):
            choice.twist_owed = False
            move_behind(choice).answer(turn, choice, [])


def useful_options(choice: Choice, hero: Hero) -> list[str]:
    useless = move_behind(choice).useless_options(hero).union(choice.used)
    return [option for option in choice.options if option not in useless]
