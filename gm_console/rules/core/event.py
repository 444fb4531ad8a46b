"""What an action reports. Each kind of event is a class that declares its fields."""

from functools import cache
from typing import (
    Annotated,
    Any,
    ClassVar,
    Literal,
    NamedTuple,
    Protocol,
    Self,
    dataclass_transform,
)

from pydantic import BaseModel, GetPydanticSchema, create_model
from pydantic_core import to_jsonable_python

from gm_console.rules.core.base import Model

Tone = Literal["", "good", "warn", "bad", "cool", "strong", "weak", "miss"]
Section = Literal["story", "gains", "open"]
"""The parts of a recap: what happened day by day, what the heroes gained, and what is unsettled."""
SavedEvent = dict[str, Any]

EVENTS: dict[str, type["Event"]] = {}


class Mention(NamedTuple):
    """A character, by the name that they had at the time."""

    id: str
    name: str


class _Identified(Protocol):
    @property
    def id(self) -> str: ...

    @property
    def name(self) -> str: ...


Someone = Annotated[_Identified, GetPydanticSchema(lambda _, schema_of: schema_of(Mention))]
"""Given as a character, and kept as a `Mention`."""


@dataclass_transform(kw_only_default=True, frozen_default=True)
class Event:
    """Declared like a dataclass, and checked like one by mypy.

    It is none, because making over a hundred of those would delay every start.
    """

    kind: ClassVar[str]
    """Its name in a save, and its sentence in the `events` catalogue."""
    usual_tone: ClassVar[Tone]
    section: ClassVar[Section | None]
    """Where a recap tells it, by its sentence in the `recap` catalogue."""
    public: ClassVar[tuple[str, ...]]
    """The fields that players may see. With none, the whole event is the GM's."""
    _defaults: ClassVar[dict[str, Any]] = {}

    def __init_subclass__(
        cls, kind: str = "", tone: Tone = "", section: Section | None = None, public: str = ""
    ) -> None:
        """A class with no `kind` only lends its fields to others."""
        cls.kind, cls.usual_tone, cls.section = kind, tone, section
        cls.public = tuple(public.split())
        cls._defaults = cls._defaults | {
            n: vars(cls)[n] for n in cls.__annotations__ if n in vars(cls)
        }
        if kind and EVENTS.setdefault(kind, cls) is not cls:
            raise TypeError(f"two events are called {kind}")

    def __init__(self, **values: Any) -> None:
        vars(self).update(self._defaults | {name: _as_kept(each) for name, each in values.items()})

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.values()})"

    @classmethod
    def model(cls) -> type[BaseModel]:
        """The same fields as a pydantic model, to check what a save holds."""
        return _model(cls.kind)

    @property
    def tone(self) -> Tone:
        return self.usual_tone

    @property
    def about(self) -> list[str]:
        """The ids of all whom it names."""
        values = (value if isinstance(value, list) else [value] for value in vars(self).values())
        return [one.id for each in values for one in each if isinstance(one, Mention)]

    @property
    def ends(self) -> list[str]:
        """What it takes out of the campaign, so that players hear no more of it."""
        return []

    def values(self) -> dict[str, Any]:
        return dict(vars(self))

    def with_(self, **changes: Any) -> Self:
        return type(self)(**self.values() | changes)

    def dump(self) -> SavedEvent:
        return {"kind": self.kind, **to_jsonable_python(vars(self))}

    def for_players(self, gone: set[str]) -> Self | None:
        """Only its public fields, and nothing of what is `gone`."""
        if not self.public or getattr(self, "secret", False):
            return None
        values = {name: vars(self)[name] for name in self.public}
        for name, value in values.items():
            if isinstance(value, list) and value and isinstance(value[0], Mention):
                values[name] = [one for one in value if one.id not in gone]
                if not values[name]:
                    return None
        event = type(self)(**values)
        return event if gone.isdisjoint(event.about) else None


class Unreadable(Event, kind="unreadable", tone="bad"):
    """Stands for a damaged event, so that one bad line does not hide the rest."""


def load_event(saved: SavedEvent) -> Event:
    values = dict(saved)
    try:
        event = EVENTS[values.pop("kind")]
        return event(**dict(event.model().model_validate(values)))
    except (KeyError, TypeError, ValueError):
        return Unreadable()


@cache
def _model(kind: str) -> type[BaseModel]:
    event = EVENTS[kind]
    owners = [owner for owner in reversed(event.__mro__) if owner not in (Event, object)]
    fields: dict[str, Any] = {
        name: (type_, event._defaults.get(name, ...))
        for owner in owners
        for name, type_ in owner.__annotations__.items()
    }
    return create_model(event.__name__, __base__=Model, **fields)


def _as_kept(value: Any) -> Any:
    if isinstance(value, list):
        return [_as_kept(each) for each in value]
    if isinstance(value, BaseModel) and hasattr(value, "id") and hasattr(value, "name"):
        return Mention(value.id, value.name)
    return value
