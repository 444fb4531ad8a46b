"""What a command's fields hold. The parser, the help and the forms are all built from these."""

import re
from dataclasses import dataclass
from enum import Enum
from typing import Annotated, Any

from gm_console.rules.core import limits
from gm_console.rules.core.base import STATS, Stat, Weight
from gm_console.rules.core.formula import Formula
from gm_console.rules.core.names import CONTROL, OVERRIDE, is_visible
from gm_console.rules.core.refusal import Refusal


def is_change(value: object) -> bool:
    return isinstance(value, str) and re.fullmatch("[-+][0-9]{1,7}", value) is not None


class Role(Enum):
    """What a field means in a sentence, so that it can be said without its name.

    A value that is in the catalogues' `typing.spoken` lists the words that say so.
    """

    COUNT = "count"
    DAYS = "days"
    HP = "hp"
    SILVER = "silver"
    SUPPLIES = "supplies"
    TO = "to"
    VIA = "via"
    FROM = "out_of"
    AT = "at"
    KEEPER = "kept_by"
    PAYER = "payer"
    SPIRIT = "spirit"
    ITEM = "item"
    """Takes a word that fits no other field."""
    GEAR = "gear"
    """A name that may be several words, and declined."""
    CREATURE = "creature"
    """A name that a count may come before."""
    PERSON = "person"
    """A new name, or any form of an NPC's."""
    NEW_PLACE = "new place"
    GROUP = "group"
    """Which part of a split party is meant."""
    BODY = "body"
    """Someone who has HP."""
    MET = "met"
    PROSE = "prose"
    """Text that may run to several lines."""


class FieldSpec:
    """What a field holds."""

    def check(self, field: str, value: Any) -> None:
        """Refuse a value that the field cannot hold."""


@dataclass(frozen=True)
class Flag(FieldSpec):
    """A word that is there or not."""

    opposite: str = ""
    """A word that turns it off."""


@dataclass(frozen=True)
class Who(FieldSpec):
    """The id of a character or community, or a list of ids."""

    roles: tuple[str, ...] = ("hero",)
    many: bool = False
    may_be_empty: bool = False
    all_means_absent: bool = False
    later: tuple[str, ...] = ()
    """More roles, among which a name is sought only when it fits none of the others."""
    keyword: str = ""
    """A word that may stand for the whole list, unless it begins someone's name."""
    rule_reads_all: bool = False
    """Whether `all` stays in the list as `EVERYONE`, because the rule decides whom it covers."""

    def check(self, field: str, value: Any) -> None:
        if not value and not self.may_be_empty:
            raise Refusal("nobody", field=field)


@dataclass(frozen=True)
class Number(FieldSpec):
    low: int = 0
    high: int = limits.NUMBER
    signed: bool = False
    words: tuple[str, ...] = ()
    """Words that may stand in the number's place."""
    fractional: bool = False
    dice: bool = False
    """Whether dice may stand in its place, in a `Diced` command."""
    relative: bool = False
    """Whether a sign makes it a change, which is kept as text such as `+5`."""

    def check(self, field: str, value: Any) -> None:
        if self.relative and is_change(value):
            return
        if isinstance(value, str) and value not in self.words:
            raise Refusal("not_a_number", field=field, value=value)
        if value in self.words or self.low <= value <= self.high:
            return
        raise Refusal("out_of_range", field=field, value=value, low=self.low, high=self.high)


@dataclass(frozen=True)
class Shares(FieldSpec):
    """A number for each of several heroes."""

    rule_reads_all: bool = False

    def check(self, field: str, value: Any) -> None:
        for share in value.values():
            Number().check(field, share)


@dataclass(frozen=True)
class Yeses(FieldSpec):
    """For each of some questions, the heroes who say yes. One that is shared needs none."""


@dataclass(frozen=True)
class Amount(FieldSpec):
    """A number or dice."""

    def check(self, field: str, value: Any) -> None:
        Formula.parse(value)


@dataclass(frozen=True)
class Throw(FieldSpec):
    """Dice from the table: their sum alone, or each face."""

    def check(self, field: str, value: Any) -> None:
        if len(value) == 1 and not 2 <= value[0] <= 12:
            raise Refusal("bad_sum", field=field, value=value[0])
        if len(value) != 1 and not (value and all(1 <= face <= 6 for face in value)):
            raise Refusal("bad_faces", field=field, value=value)


@dataclass(frozen=True)
class Option(FieldSpec):
    options: tuple[str, ...]
    many: bool = False
    open: bool = False
    """Whether the rule judges the word itself, because what fits depends on the dice."""

    def check(self, field: str, value: Any) -> None:
        for word in value if self.many else [value]:
            Words().check(field, word)
            if word not in self.options and not self.open:
                raise Refusal("bad_option", field=field, value=word, options=self.options)


@dataclass(frozen=True)
class Words(FieldSpec):
    """Users' own text: a name, a list of names, or a phrase."""

    is_name: bool = False
    many: bool = False
    source: str = ""
    """Where suggestions come from, such as `goods` or `items`."""
    keyword: str = ""
    """A word that may stand in the name's place, and makes the value `None`."""
    runs_on: bool = False
    """Whether, without quotes, it takes the words that follow, up to the next field."""

    def check(self, field: str, value: Any) -> None:
        self.check_storable(field, value)
        for text in (value if self.many else [value]) if self.is_name else ():
            if OVERRIDE.search(text):
                raise Refusal("name_overrides", field=field)
            if not is_visible(text):
                raise Refusal("name_invisible", field=field)

    def check_storable(self, field: str, value: Any) -> None:
        """Saves and installed packs are held to this alone, so it must never grow stricter."""
        limit = limits.NAME if self.is_name else limits.LINE
        for text in value if self.many else [value]:
            if len(text) > limit:
                raise Refusal("too_long", field=field, limit=limit)
            if CONTROL.search(text):
                raise Refusal("control_character", field=field)
            if self.is_name and not text.strip():
                raise Refusal("missing", field=field)


EVERYONE = "all"
NPCS = ("foe", "npc", "community", "ally")
ANYONE = ("hero", *NPCS)
FIGHTERS = ("hero", "foe", "ally")
MEMBERS = ("hero", "ally")
CARRIERS = ("hero", "stash", "ally")
THINGS = ("place", "page")
NAMED = (*ANYONE, "stash")
CHANGE = Number(-limits.NUMBER, signed=True)

Switch = Annotated[bool, Flag()]
KNOWN = Flag(opposite="known")
PUBLIC = Flag(opposite="public")
Hiddenness = Annotated[bool | None, KNOWN]
"""Of someone or somewhere. Left out, it is as `starts_hidden` says."""
Secrecy = Annotated[bool, PUBLIC]
"""Of a text or a clock."""
HeroId = Annotated[str, Who()]
HeroIds = Annotated[list[str], Who(many=True)]
SomeHeroes = Annotated[list[str] | None, Who(many=True, may_be_empty=True)]
Party = Annotated[list[str] | None, Who(many=True)]
FighterIds = Annotated[list[str], Who(FIGHTERS, many=True, later=("npc",))]
CardId = Annotated[str, Who((*ANYONE, *THINGS))]
CarrierId = Annotated[str, Who(CARRIERS)]
CarrierIds = Annotated[list[str], Who(CARRIERS, many=True)]
KeeperId = Annotated[str | None, Who(may_be_empty=True)]
AllyId = Annotated[str, Who(("ally",))]
AnyId = Annotated[str, Who(ANYONE)]
NpcId = Annotated[str, Who(NPCS)]
CommunityId = Annotated[str | None, Who(("community",), may_be_empty=True)]
Count = Annotated[int, Number()]
MaybeCount = Annotated[int | None, Number()]
AnyWeight = Annotated[Weight, Number(fractional=True)]
MaybeWeight = Annotated[Weight | None, Number(fractional=True)]
Several = Annotated[int, Number(1, dice=True)]
MaybePositive = Annotated[int | None, Number(1)]
Signed = Annotated[int, CHANGE]
Days = Annotated[int, Number(1, limits.DAYS)]
MaybeDays = Annotated[int | None, Number(0, limits.DAYS)]
MaybeTrip = Annotated[int | None, Number(1, limits.DAYS)]
MaybeDice = Annotated[str | None, Amount()]
StatName = Annotated[Stat, Option(STATS)]
MaybeStat = Annotated[Stat | None, Option(STATS)]
Name = Annotated[str, Words(is_name=True)]
LongName = Annotated[str, Words(is_name=True, runs_on=True)]
MaybeNames = Annotated[list[str] | None, Words(is_name=True, many=True)]
ItemName = Annotated[str, Words(is_name=True, source="items")]
PlaceName = Annotated[str, Words(is_name=True, source="places")]
MaybePlace = Annotated[str | None, Words(is_name=True, source="places")]
Phrase = Annotated[str, Words()]
MaybePhrase = Annotated[str | None, Words()]
