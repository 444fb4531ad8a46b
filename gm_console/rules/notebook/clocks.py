"""Progress clocks, and fronts: clocks whose steps have names, or that move with the days."""

from typing import Annotated, ClassVar, Self

from pydantic import Field, NonNegativeInt, PositiveInt

from gm_console.rules.core import limits
from gm_console.rules.core.base import Model
from gm_console.rules.core.command import Command
from gm_console.rules.core.event import Event
from gm_console.rules.core.facet import Facet
from gm_console.rules.core.fields import (
    MaybeTrip,
    Name,
    Number,
    Phrase,
    Secrecy,
    Signed,
    Words,
)
from gm_console.rules.core.identities import key_of
from gm_console.rules.core.names import clauses_of, find, fold, name_meant, named
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.turn import Turn

_USUAL_SIZE = 6

ClockName = Annotated[str, Words(is_name=True, source="clocks")]


class Clock(Model):
    name: str
    size: PositiveInt
    filled: NonNegativeInt = 0
    secret: bool = False
    steps: list[str] = Field(default_factory=list)
    every: PositiveInt | None = None
    waited: NonNegativeInt = 0
    """The days since it last moved by itself."""
    moved_by: NonNegativeInt = 0
    """The number of the action whose days did that."""

    def step_at(self, filled: int) -> str | None:
        return self.steps[filled - 1] if 0 < filled <= len(self.steps) else None

    @property
    def ahead(self) -> list[tuple[int, int]]:
        """In how many days it will reach each segment, if it is left alone."""
        ticks = range(1, self.size - self.filled + 1) if self.every else ()
        return [((self.every or 0) * n - self.waited, self.filled + n) for n in ticks]


CLOCKS = Facet[list[Clock]]("clocks", list[Clock], [])


class ClockEvent(Event):
    name: str
    size: int
    filled: int
    secret: bool
    step: str | None = None

    @classmethod
    def of(cls, clock: Clock) -> Self:
        face = clock.model_dump(include=set(_FACE.split()))
        return cls(**face, step=clock.step_at(clock.filled))

    @property
    def about(self) -> list[str]:
        return [f"clock {fold(self.name)}"]


_FACE = "name size filled secret"


class ClockAdded(ClockEvent, kind="clock_added", section="open", public=_FACE):
    pass


class ClockTicked(ClockEvent, kind="clock", section="open", public=_FACE):
    pass


class ClockFull(ClockEvent, kind="clock_full", tone="bad", section="open", public=_FACE):
    pass


class ClockRevealed(ClockEvent, kind="clock_revealed", section="open", public=_FACE):
    pass


class ClockDropped(ClockEvent, kind="clock_dropped"):
    @property
    def ends(self) -> list[str]:
        return self.about


class ClockHidden(ClockDropped, kind="clock_hidden"):
    pass


def _tick(turn: Turn, clock: Clock, change: int) -> None:
    clock.filled = max(0, min(clock.size, clock.filled + change))
    turn.say((ClockFull if clock.filled == clock.size else ClockTicked).of(clock))


def move_fronts(turn: Turn, days: int) -> None:
    for clock in CLOCKS.of(turn.state):
        if clock.every and clock.filled < clock.size:
            ticks, clock.waited = divmod(clock.waited + days, clock.every)
            if ticks:
                clock.moved_by = turn.number
                _tick(turn, clock, ticks)


class AddClock(Command):
    verb = "clock add"
    positional = ("name",)
    is_play = False

    name: Name
    size: Annotated[int, Number(1, limits.CLOCK)] = _USUAL_SIZE
    secret: Secrecy = True
    steps: Phrase = ""
    every: MaybeTrip = None

    def apply(self, turn: Turn) -> None:
        if taken := named(CLOCKS.of(turn.state), self.name):
            raise Refusal("name_taken", field="name", name=taken.name)
        steps = clauses_of(self.steps)
        if "," in self.steps and ";" not in self.steps:
            raise Refusal("steps_need_semicolons", field="steps")
        if len(steps) > limits.CLOCK:
            raise Refusal("step_limit", field="steps", limit=limits.CLOCK)
        if steps and self.size not in (len(steps), _USUAL_SIZE):
            raise Refusal("size_is_steps", field="size", steps=len(steps))
        clock = Clock(**self.values() | {"steps": steps, "size": len(steps) or self.size})
        CLOCKS.of(turn.state).append(clock)
        turn.say(ClockAdded.of(clock))


class ClockCommand(Command):
    positional: ClassVar[tuple[str, ...]] = ("name",)
    is_play = False

    name: ClockName

    def clock(self, turn: Turn) -> Clock:
        clocks = CLOCKS.of(turn.state)

        def choose() -> str:
            whole = name_meant((clock.name for clock in clocks), self.name)
            return find(clocks, whole or self.name, "clock").name

        name = turn.identities.same(key_of("clock", self.name), choose)
        if clock := named(clocks, name):
            return clock
        raise Refusal("unknown_thing", what="clock", name=name, candidates=[])


class Tick(ClockCommand):
    verb = "tick"
    positional = ("name", "change")

    change: Signed = 1

    def apply(self, turn: Turn) -> None:
        _tick(turn, self.clock(turn), self.change)


class RevealClock(ClockCommand):
    verb = "clock reveal"

    def apply(self, turn: Turn) -> None:
        clock = self.clock(turn)
        clock.secret = False
        turn.say(ClockRevealed.of(clock))


class HideClock(ClockCommand):
    verb = "clock hide"

    def apply(self, turn: Turn) -> None:
        clock = self.clock(turn)
        clock.secret = True
        turn.say(ClockHidden.of(clock))


class DropClock(ClockCommand):
    verb = "clock drop"

    def apply(self, turn: Turn) -> None:
        CLOCKS.of(turn.state).remove(clock := self.clock(turn))
        turn.say(ClockDropped.of(clock))
