"""The GM's own content: what a pack holds, and what a campaign keeps of it."""

from collections.abc import Iterable, Iterator, Mapping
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
from gm_console.rules.core.base import MAX_BOND, SEASONS, STATS, TIERS, Model, Stat, Tier, Weight
from gm_console.rules.core.characters import Notation
from gm_console.rules.core.fields import Words
from gm_console.rules.core.move_effects import Effect, effects_in, written_out
from gm_console.rules.core.names import clauses_of, fold
from gm_console.rules.core.refusal import Refusal

PAST_BOND = 2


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


def _listed(value: Any) -> Any:
    return clauses_of(value) if isinstance(value, str) else value


def _effects(text: str) -> str:
    try:
        return written_out(text)
    except Refusal:
        raise ValueError("not an effect") from None


Effects = Annotated[str, Field(max_length=limits.LINE), AfterValidator(_effects)]
Clauses = Annotated[list[PackText], BeforeValidator(_listed)]


class CustomMove(PackEntry):
    stat: Annotated[str, Field(min_length=1, max_length=limits.NAME)] | None = None
    """One of the four, or the counter that it rolls."""
    spends: PackText = Field(default_factory=dict)
    """The counter of which it costs one."""
    text: PackText = Field(default_factory=dict)
    strong: PackText = Field(default_factory=dict)
    weak: PackText = Field(default_factory=dict)
    miss: PackText = Field(default_factory=dict)
    does_strong: Effects = ""
    """A move that is not rolled counts as strong, here and in its picks."""
    does_weak: Effects = ""
    does_miss: Effects = ""
    options: Clauses = Field(default_factory=list, max_length=limits.OPTIONS)
    picks: list[PackCount] = Field(default_factory=list, max_length=2)
    """How many on a strong result, and on a weak one. Left out, it is 1."""

    @field_validator("options")
    @classmethod
    def _can_be_told_apart(cls, options: list[dict[str, str]]) -> list[dict[str, str]]:
        texts = [text for each in options for text in set(map(fold, each.values()))]
        if len(set(texts)) < len(texts) or not all(0 < len(t) <= limits.OPTION_TEXT for t in texts):
            raise ValueError("unfit options")
        return options

    @field_validator("picks")
    @classmethod
    def _are_on_offer(cls, picks: list[int], info: ValidationInfo) -> list[int]:
        if "options" in info.data and max(picks, default=0) > len(info.data["options"]):
            raise ValueError("more picks than options")
        return picks

    def effects(self, tier: Tier) -> tuple[Effect, ...]:
        return effects_in(getattr(self, f"does_{tier}"))

    @property
    def every_effect(self) -> list[Effect]:
        return [effect for tier in TIERS for effect in self.effects(tier)]

    @property
    def needs_target(self) -> bool:
        return any(effect.is_on_target for effect in self.every_effect)

    def picks_on(self, tier: Tier) -> int:
        strong, weak = (*self.picks, 1, 1)[:2] if self.options else (0, 0)
        return {"strong": strong, "weak": weak, "miss": 0}[tier]

    def counters_named(self) -> Iterator[tuple[str, str]]:
        """Each counter that it rolls or changes, after the field that names it."""
        if self.stat and self.stat not in STATS:
            yield "stat", self.stat
        for tier in TIERS:
            yield from ((f"does_{tier}", e.what) for e in self.effects(tier) if e.is_counter)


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


class HeroPast(Model):
    """Something behind a hero, which gives a bond with someone."""

    text: PackText
    bond: Title
    community: StrictBool = False
    points: Annotated[int, Field(strict=True, ge=1, le=MAX_BOND)] = PAST_BOND


class Kit(Model):
    items: list[Title] = Field(default_factory=list)
    """One that is among the goods has their weight and armour."""
    supplies: PackCount = 0
    silver: PackCount = 0


class Archetype(PackEntry):
    hp: PackPositive
    damage: Damage = "d6"
    load: PackCount = 10
    bond_points: PackCount | None = None
    counters: list[StartingCounter] = Field(default_factory=list)
    moves: list[ArchetypeMove] = Field(default_factory=list)
    about: PackText = Field(default_factory=dict)
    invented: StrictBool = False
    """Whether the screen says that it is the console's own, and not the designer's."""
    stats: dict[Stat, Annotated[int, Field(strict=True, ge=-3, le=3)]] = Field(default_factory=dict)
    """The set to share out, in its usual places. This and the rest are for session zero."""
    drives: list[PackText] = Field(default_factory=list)
    pasts: list[HeroPast] = Field(default_factory=list)
    kits: list[Kit] = Field(default_factory=list)
    prompts: list[PackText] = Field(default_factory=list)
    names: list[Title] = Field(default_factory=list)


class Creature(PackEntry):
    hp: PackPositive
    armor: PackCount = 0
    damage: Damage = "d6"
    pierce: StrictBool = False


class FoeKind(Creature):
    note: PackText = Field(default_factory=dict)
    wants: PackText = Field(default_factory=dict)
    moves: Clauses = Field(default_factory=list)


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
        written += [option for move in self.every_move for option in move.options]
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
