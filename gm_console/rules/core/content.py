"""The GM's own content: what a pack holds, and what a campaign keeps of it."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Literal, TypeVar

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    StrictBool,
    ValidationInfo,
    field_validator,
)

from gm_console.rules.core import limits
from gm_console.rules.core.base import SEASONS, Model, Stat, Tier, Weight
from gm_console.rules.core.characters import Notation
from gm_console.rules.core.fields import Words
from gm_console.rules.core.names import clauses_of, fold
from gm_console.rules.core.refusal import Refusal


def _in_any_language(value: Any) -> Any:
    return {"en": value} if isinstance(value, str) else value


def _not_too_fine(weight: float) -> float:
    if round(weight, limits.DECIMALS) != weight:
        raise ValueError("too many decimals")
    return weight


def _checked(kind: Words) -> AfterValidator:
    def check(texts: dict[str, str]) -> dict[str, str]:
        texts = {language: " ".join(text.split()) for language, text in texts.items()}
        try:
            kind.check_storable("name", texts.values())
        except Refusal as refusal:
            raise ValueError(refusal.code) from None
        return texts

    return AfterValidator(check)


Translated = Annotated[dict[Literal["en", "ru"], str], BeforeValidator(_in_any_language)]
"""Written in a pack as one string, or as a table with `en` and `ru`."""
Title = Annotated[Translated, Field(min_length=1), _checked(Words(is_name=True, many=True))]
PackText = Annotated[Translated, _checked(Words(many=True))]
PackCount = Annotated[int, Field(strict=True, ge=0, le=limits.NUMBER)]
PackPositive = Annotated[int, Field(strict=True, ge=1, le=limits.NUMBER)]
PackWeight = Annotated[Weight, Field(strict=True, le=limits.NUMBER), AfterValidator(_not_too_fine)]
Damage = Annotated[Notation, BeforeValidator(str)]


def in_language(texts: Mapping[Any, str], language: str) -> str:
    fallback = next(iter(texts.values()), "")
    return next((text for code, text in texts.items() if code == language), fallback)


class PackEntry(Model):
    name: Title

    def language_for(self, name: str) -> str:
        """The one that its texts are taken in, when it was asked for by this name."""
        return self.language_of(name) or "en"

    def language_of(self, name: str) -> str | None:
        """The language in which the entry has this name, if it has."""
        return next((code for code, text in self.name.items() if fold(text) == fold(name)), None)


class CustomMove(PackEntry):
    stat: Stat | None = None
    spends: PackText = Field(default_factory=dict)
    """The counter of which it costs one."""
    text: PackText = Field(default_factory=dict)
    strong: PackText = Field(default_factory=dict)
    weak: PackText = Field(default_factory=dict)
    miss: PackText = Field(default_factory=dict)


class ArchetypeMove(CustomMove):
    starting: StrictBool = False
    uses_resource: StrictBool = False


class StartingCounter(PackEntry):
    max: PackCount | None = None
    start: PackCount = 0

    @field_validator("start")
    @classmethod
    def _within_max(cls, start: int, info: ValidationInfo) -> int:
        if (most := info.data.get("max")) is not None and start > most:
            raise ValueError("start is above its max")
        return start


class Archetype(PackEntry):
    hp: PackPositive
    damage: Damage = "d6"
    load: PackCount = 10
    bond_points: PackCount | None = None
    counters: list[StartingCounter] = Field(default_factory=list)
    moves: list[ArchetypeMove] = Field(default_factory=list)


class Creature(PackEntry):
    hp: PackPositive
    armor: PackCount = 0
    damage: Damage = "d6"
    pierce: StrictBool = False


def _listed(value: Any) -> Any:
    return clauses_of(value) if isinstance(value, str) else value


class FoeKind(Creature):
    note: PackText = Field(default_factory=dict)
    wants: PackText = Field(default_factory=dict)
    moves: Annotated[list[PackText], BeforeValidator(_listed)] = Field(default_factory=list)


class AllyKind(Creature):
    hp: PackPositive = 6
    damage: Damage = "d4"
    load: PackCount = 10
    wage: PackCount = 0
    forages: StrictBool = False
    note: PackText = Field(default_factory=dict)
    wants: PackText = Field(default_factory=dict)


class Animal(Creature):
    size: PackText = Field(default_factory=dict)
    traits: PackText = Field(default_factory=dict)
    moves: list[Title] = Field(default_factory=list)


class Good(PackEntry):
    price: PackCount
    weight: PackWeight = 1
    armor: PackCount = 0
    bonus: PackCount = 0
    pierce: StrictBool = False


class SeasonTable(PackEntry):
    """Named by its season."""

    weather: Annotated[list[Title], Field(min_length=1)]
    """From the fairest to the foulest."""

    @field_validator("name")
    @classmethod
    def _is_a_season(cls, name: dict[str, str]) -> dict[str, str]:
        if not {fold(text) for text in name.values()} & set(SEASONS):
            raise ValueError("not a season")
        return name


class Month(PackEntry):
    number: Annotated[int, Field(strict=True, ge=1, le=12)]
    in_dates: PackText = Field(default_factory=dict)
    """The form that follows a day's number, where it is not the name itself."""


E = TypeVar("E", bound=PackEntry)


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
    seasons: list[SeasonTable] = Field(default_factory=list)
    months: list[Month] = Field(default_factory=list)

    @property
    def every_move(self) -> list[CustomMove]:
        return [*self.moves, *(move for kind in self.archetypes for move in kind.moves)]

    def translations(self, text: str) -> dict[str, str]:
        """By language, if the text is an archetype, a counter, a move or what a move says."""
        counters = (counter for each in self.archetypes for counter in each.counters)
        written = [entry.name for entry in (*self.archetypes, *counters, *self.every_move)]
        written += [move.text for move in self.every_move]
        written += [move for animal in self.animals for move in animal.moves]
        same = (each for each in written if fold(text) in map(fold, each.values()))
        return dict(next(same, {}).items())

    def spelt_as(self, name: str, own: Iterable[str]) -> str:
        """The one of a hero's `own` names that is this name in any language, or else the name."""
        names = set(map(fold, self.translations(name).values()))
        return next((each for each in own if fold(each) in names), name)

    def outcome(self, move: str, tier: Tier) -> dict[str, str]:
        """What a move of the GM's own says of a result, by language."""
        entry = entry_named(self.moves, move) if move else None
        return dict(getattr(entry, tier)) if entry else {}
