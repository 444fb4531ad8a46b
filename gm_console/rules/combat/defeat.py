"""Ways out of a fight other than death, and what a foe does while still in it."""

from typing import Annotated, ClassVar

from gm_console.rules.core.characters import Character, Foe
from gm_console.rules.core.command import Command
from gm_console.rules.core.event import Event, Someone
from gm_console.rules.core.fields import Phrase, Who
from gm_console.rules.core.meeting import come_out
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.turn import Turn, not_dead


class Beaten(Event):
    who: Someone
    secret: bool = False
    """Whether it happened out of the players' sight."""


class Fled(Beaten, kind="fled", tone="good", public="who"):
    pass


class Yielded(Beaten, kind="yielded", tone="good", public="who"):
    pass


class Captured(Beaten, kind="captured", tone="good", public="who"):
    pass


class FoeMoved(Event, kind="foe_moved", tone="warn"):
    who: Someone
    text: str


def still_fighting(who: Character) -> Character:
    if isinstance(who, Foe) and who.is_out:
        raise Refusal("out_of_the_fight", who=who.name, status=who.status)
    return who


class Beat(Command):
    positional = ("who",)
    told: ClassVar[type[Beaten]]
    """Its kind is also the status that the foe is left with."""

    who: Annotated[list[str], Who(("foe",), many=True)]

    def apply(self, turn: Turn) -> None:
        for foe in map(turn.state.anyone, self.who):
            if not isinstance(foe, Foe):
                raise Refusal("wrong_role", who=foe.name, role=foe.role, roles=["foe"])
            not_dead(foe)
            if foe.status == self.told.kind:
                still_fighting(foe)
            if self.told is not Fled:  # Only flight can go unseen.
                come_out(turn, foe)
            turn.state.edit(foe, status=self.told.kind)
            turn.say(self.told(who=foe, secret=foe.lurking))


class Flee(Beat):
    verb, told = "flee", Fled


class Yield(Beat):
    verb, told = "yield", Yielded


class Capture(Beat):
    verb, told = "capture", Captured


class MakeFoeMove(Command):
    """It changes no number."""

    verb = "foe move"
    positional = ("who", "text")

    who: Annotated[str, Who(("foe",))]
    text: Phrase

    def apply(self, turn: Turn) -> None:
        not_dead(foe := still_fighting(turn.state.anyone(self.who)))
        come_out(turn, foe)
        turn.say(FoeMoved(who=foe, text=self.text))
