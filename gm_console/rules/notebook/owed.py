"""What a feast or a journey owes the players, until the GM has told them."""

from typing import Annotated

from gm_console.rules.core.base import Model
from gm_console.rules.core.characters import Hero
from gm_console.rules.core.command import Command
from gm_console.rules.core.event import Event, Someone
from gm_console.rules.core.facet import Facet
from gm_console.rules.core.fields import HeroIds, Option, Phrase, Secrecy
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.state import GameState
from gm_console.rules.core.turn import Turn
from gm_console.rules.notebook.notes import AddNote

DEBTS = ("contact", "info", "place", "threat")


class Debt(Model):
    hero: str
    what: str


OWED = Facet[list[Debt]](
    "owed", list[Debt], [], without=lambda debts, id: [each for each in debts if each.hero != id]
)


class Settled(Event, kind="settled"):
    who: Someone
    what: str


def owe(state: GameState, hero: Hero, picks: list[str]) -> None:
    for pick in (pick for pick in picks if pick in DEBTS):
        OWED.of(state).append(Debt(hero=hero.id, what=pick))


class Settle(Command):
    """With no `what`, all that they are owed. The text becomes a note."""

    verb = "settle"
    positional = ("who", "what", "text")
    is_play = False

    who: HeroIds
    what: Annotated[str | None, Option(DEBTS)] = None
    text: Phrase = ""
    secret: Secrecy = True

    def apply(self, turn: Turn) -> None:
        owed = OWED.of(turn.state)
        debts = [each for each in owed if each.hero in self.who and self.what in (None, each.what)]
        if not debts:
            raise Refusal("nothing_owed", who=turn.state.hero(self.who[0]).name)
        for debt in {each.hero: each for each in debts}.values() if self.what else debts:
            owed.remove(debt)
            turn.say(Settled(who=turn.state.hero(debt.hero), what=debt.what))
        if self.text.strip():
            AddNote(text=self.text, secret=self.secret).apply(turn)
