"""The GM's own content: what a pack holds, and what a campaign keeps of it."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal, TypeVar

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    StrictBool,
    ValidationInfo,
    field_validator,
)

from gm_console.rules import limits
from gm_console.rules.base import Model, Stat
from gm_console.rules.characters import Notation
from gm_console.rules.fields import Words
from gm_console.rules.names import fold
from gm_console.rules.refusal import Refusal


def _in_any_language(value: Any) -> Any:
    return {"en": value} if isinstance(value, str) else value


def _checked(kind: Words) -> AfterValidator:
    def check(texts: dict[str, str]) -> dict[str, str]:
        texts = {language: " ".join(text.split()) for language, text in texts.items()}
        try:
            kind.check("name", texts.values())
        except Refusal as refusal:
            raise ValueError(refusal.code) from None
        return texts

    return AfterValidator(check)


Translated = Annotated[dict[Literal["en", "ru"], str], BeforeValidator(_in_any_language)]
"""Written in a pack as one string, or as a table with `en` and `ru`."""
Title = Annotated[Translated, Field(min_length=1), _checked(Words(is_name=True, many=True))]
Prose = Annotated[Translated, _checked(Words(many=True))]
Count = Annotated[int, Field(strict=True, ge=0, le=limits.NUMBER)]
Positive = Annotated[int, Field(strict=True, ge=1, le=limits.NUMBER)]
Damage = Annotated[Notation, BeforeValidator(str)]


def in_language(texts: Translated, language: str) -> str:
    fallback = next(iter(texts.values()), "")
    return next((text for code, text in texts.items() if code == language), fallback)


class Entry(Model):
    name: Title

    def language_of(self, name: str) -> str | None:
        """The language in which the entry has this name, if it has."""
        return next((code for code, text in self.name.items() if fold(text) == fold(name)), None)


class CustomMove(Entry):
    stat: Stat | None = None
    text: Prose = Field(default_factory=dict)
    strong: Prose = Field(default_factory=dict)
    weak: Prose = Field(default_factory=dict)
    miss: Prose = Field(default_factory=dict)


class ArchetypeMove(CustomMove):
    starting: StrictBool = False
    uses_resource: StrictBool = False


class StartingCounter(Entry):
    max: Count | None = None
    start: Count = 0

    @field_validator("start")
    @classmethod
    def _within_max(cls, start: int, info: ValidationInfo) -> int:
        if (most := info.data.get("max")) is not None and start > most:
            raise ValueError("start is above its max")
        return start


class Archetype(Entry):
    hp: Positive
    damage: Damage = "d6"
    load: Count = 10
    bond_points: Count | None = None
    counters: list[StartingCounter] = Field(default_factory=list)
    moves: list[ArchetypeMove] = Field(default_factory=list)


class Creature(Entry):
    hp: Positive
    armor: Count = 0
    damage: Damage = "d6"
    pierce: StrictBool = False


class FoeKind(Creature):
    note: Prose = Field(default_factory=dict)


class Animal(Creature):
    size: Prose = Field(default_factory=dict)
    traits: Prose = Field(default_factory=dict)
    moves: list[Title] = Field(default_factory=list)


class Good(Entry):
    price: Count
    weight: Count = 1
    armor: Count = 0
    bonus: Count = 0
    pierce: StrictBool = False


E = TypeVar("E", bound=Entry)


def entry_named(entries: Iterable[E], name: str) -> E | None:
    return next((entry for entry in entries if entry.language_of(name)), None)


def keep(entries: list[E], entry: E) -> None:
    """Put an entry into a campaign's own content, in place of an older version of it."""
    for index, kept in enumerate(entries):
        if any(kept.language_of(name) for name in entry.name.values()):
            entries[index] = entry
            return
    entries.append(entry)


class Content(Model):
    archetypes: list[Archetype] = Field(default_factory=list)
    foes: list[FoeKind] = Field(default_factory=list)
    animals: list[Animal] = Field(default_factory=list)
    goods: list[Good] = Field(default_factory=list)
    moves: list[CustomMove] = Field(default_factory=list)

    @classmethod
    def merged(cls, layers: list["Content"]) -> "Content":
        """All the layers as one. A lookup finds the entry of the earliest layer first."""
        sections = {
            section: [entry for layer in layers for entry in getattr(layer, section)]
            for section in Content.model_fields
        }
        return Content.model_construct(None, **sections)

    @property
    def every_move(self) -> list[CustomMove]:
        return [*self.moves, *(move for kind in self.archetypes for move in kind.moves)]
