"""The base of all commands, and the one function that applies them."""

from collections.abc import Callable
from functools import cache
from typing import Any, ClassVar, NamedTuple, Self

from gm_console.rules.core.base import Frozen
from gm_console.rules.core.fields import Amount, FieldSpec, Number, Role, Shares, Throw, Words
from gm_console.rules.core.identities import key_of
from gm_console.rules.core.pack import Packed
from gm_console.rules.core.state import GameState
from gm_console.rules.core.turn import Turn

Library = Callable[[], Packed]
"""The content that commands may draw on. It is a function because most never need it."""


class Slot(NamedTuple):
    """A field that people fill in."""

    name: str
    spec: FieldSpec
    required: bool
    default: Any
    role: Role | None = None

    @property
    def word(self) -> str:
        """The name as typed: `for_` is `for`."""
        return self.name.rstrip("_")

    @property
    def is_place(self) -> bool:
        return isinstance(self.spec, Words) and self.spec.source == "places"


class Command(Frozen):
    """A field with a `FieldSpec` is typed as `name=value`, unless it is listed in `positional`."""

    verb: ClassVar[str]
    positional: ClassVar[tuple[str, ...]] = ()
    is_play: ClassVar[bool] = True
    """False for the bookkeeping that may follow End of Session without starting the next one."""
    wraps_up: ClassVar[bool] = False
    """Whether, done after End of Session, it is still told as part of the session that ended."""
    ends_rest: ClassVar[bool] = True
    """False for what may stand between rests that are taken on the same days."""
    players_fields: ClassVar[tuple[str, ...]] = ()
    """Those that are the player's to decide or roll. A phone's form is made of them."""

    def model_post_init(self, context: Any) -> None:
        for slot in self.slots().values():
            if (value := getattr(self, slot.name)) is not None:
                slot.spec.check(slot.word, value)

    @classmethod
    @cache
    def slots(cls) -> dict[str, Slot]:
        slots = {
            name: Slot(
                name,
                spec,
                info.is_required(),
                None if info.is_required() else info.default,
                next((each for each in info.metadata if isinstance(each, Role)), None),
            )
            for name, info in cls.model_fields.items()
            for spec in info.metadata
            if isinstance(spec, FieldSpec)
        }
        return {name: slots[name] for name in cls.positional} | slots

    @classmethod
    def amounts(cls) -> list[Slot]:
        """The fields that can be corrected afterwards."""
        numeric = Number | Amount | Shares | Throw
        return [slot for slot in cls.slots().values() if isinstance(slot.spec, numeric)]

    def corrected(self, words: dict[str, Any]) -> Self:
        return type(self)(**self.values() | words)

    def pinned(self, state: GameState, library: Library) -> Self:
        """The command with all that it takes from its moment written in, so that it replays."""
        return self

    def drawn(self, turn: Turn, library: Library) -> Self:
        """The command with what it draws from tables written in. The tables are not kept."""
        return self

    def starts_play(self) -> bool:
        return self.is_play

    def rolled(self, turn: Turn) -> Self:
        """The command with numbers in place of any dice that stand for them."""
        return self

    def apply(self, turn: Turn) -> None:
        raise NotImplementedError

    def long_texts(self) -> list[str]:
        """What it writes on cards. That is saved apart from the state, which holds only keys."""
        return []

    def dump(self) -> dict[str, Any]:
        return {"verb": self.verb, **self.model_dump(mode="json", exclude_defaults=True)}

    def given(self, *names: str) -> dict[str, Any]:
        """Those of the named fields that have a value."""
        return {name: value for name in names if (value := getattr(self, name)) is not None}


def _with_same_places(turn: Turn, command: Command) -> Command:
    """Places are given by name, and a rename may have been taken back since."""
    for slot in command.slots().values():
        if slot.is_place and (name := getattr(command, slot.name)):
            place = turn.identities.find(key_of("place", name), turn.state.places, name)
            command = command.with_(**{slot.name: place.name}) if place else command
    return command


def apply(turn: Turn, command: Command) -> None:
    _with_same_places(turn, command).rolled(turn).apply(turn)
    turn.give_back()
    if command.starts_play():
        turn.state.between_sessions = False
    if command.ends_rest:
        turn.state.resting = {}
