"""What an action reports. Each kind of event is a class that declares its fields."""

from typing import (
    TYPE_CHECKING,
    Annotated,
    Any,
    ClassVar,
    Literal,
    NamedTuple,
    Protocol,
    Self,
    cast,
)

from pydantic import BaseModel, BeforeValidator, GetPydanticSchema

from gm_console.rules.core.base import Frozen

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


def _mention_of(value: Any) -> Any:
    return (
        Mention(value.id, value.name)
        if isinstance(value, BaseModel) and hasattr(value, "id") and hasattr(value, "name")
        else value
    )


Someone = Annotated[
    _Identified,
    GetPydanticSchema(lambda _, schema_of: schema_of(Mention)),
    BeforeValidator(_mention_of),
]
"""Given as a character, and kept as a `Mention`."""


class Event(Frozen):
    if TYPE_CHECKING:  # Set below. pydantic would weigh each of these again for every subclass.
        kind: ClassVar[str]
        """Its name in a save, and its sentence in the `events` catalogue."""
        usual_tone: ClassVar[Tone]
        section: ClassVar[Section | None]
        """Where a recap tells it, by its sentence in the `recap` catalogue."""
        public: ClassVar[tuple[str, ...]]
        """The fields that players may see. With none, the whole event is the GM's."""

    def __init_subclass__(
        cls, kind: str = "", tone: Tone = "", section: Section | None = None, public: str = ""
    ) -> None:
        """A class with no `kind` only lends its fields to others."""
        cls.kind, cls.usual_tone, cls.section = kind, tone, section
        cls.public = tuple(public.split())
        if kind and EVENTS.setdefault(kind, cls) is not cls:
            raise TypeError(f"two events are called {kind}")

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

    def dump(self) -> SavedEvent:
        return {"kind": self.kind, **self.model_dump(mode="json")}

    def for_players(self, gone: set[str]) -> Self | None:
        """Only its public fields, and nothing of what is `gone`."""
        if not self.public or vars(self).get("secret"):
            return None
        values = {name: getattr(self, name) for name in self.public}
        for name, value in values.items():
            if isinstance(value, list) and value and isinstance(value[0], Mention):
                values[name] = [one for one in value if one.id not in gone]
                if not values[name]:
                    return None
        event = cast(Self, self.model_construct(**values))
        return event if gone.isdisjoint(event.about) else None


class Remark(Event):
    """Said to the GM once, and never saved. An answer that begins with one is shown whole."""


class Unreadable(Event, kind="unreadable", tone="bad"):
    """Stands for a damaged event, so that one bad line does not hide the rest."""


def load_event(saved: SavedEvent) -> Event:
    values = dict(saved)
    try:
        return EVENTS[values.pop("kind")].model_validate(values)
    except (KeyError, TypeError, ValueError):
        return Unreadable()
