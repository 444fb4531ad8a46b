"""Heroes, foes, NPCs and communities, and the values in force that follow from their sheets."""

from functools import lru_cache
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, NonNegativeInt, PositiveInt, model_validator

from gm_console.rules.core import limits
from gm_console.rules.core.base import (
    MAX_BOND,
    STATS,
    Listed,
    Load,
    Model,
    Stat,
    Status,
    Weight,
    whole_if_it_can,
)
from gm_console.rules.core.formula import Formula
from gm_console.rules.core.names import fold, kind_of
from gm_console.rules.core.refusal import Refusal

MEDIUM_MARGIN = 5
HEAVY_MARGIN = 12
DAY_HOURS = 24
PATIENT_DAYS = 7
"""For how many days an ally can go unpaid before it tells."""
Defeat = Literal["fled", "yielded", "captured"]


@lru_cache
def _notation(text: str) -> str:
    try:
        return str(Formula.parse(text))
    except Refusal:
        raise ValueError("not dice") from None


Notation = Annotated[str, AfterValidator(_notation)]


class Hurt(Model):
    """An injury or a scar."""

    stat: Stat
    note: str = ""


class Bonus(Model):
    value: int
    note: str = ""
    cause: str = ""
    """The verb of the move that gave it, when it was not the GM."""


class Item(Model):
    name: str
    count: PositiveInt = 1
    weight: Weight = 1
    armor: NonNegativeInt = 0
    bonus: int = 0
    pierce: bool = False
    wielded: bool = False
    price: NonNegativeInt | None = None


def _weight(supplies: int, items: list[Item]) -> float:
    # Summed in whole thousandths, because ten times 0.1 must be 1.
    scale: int = 10**limits.DECIMALS
    gear = sum(round(item.weight * scale) * item.count for item in items)
    return whole_if_it_can((supplies * scale + gear) / scale)


class Bond(Model):
    other: str
    written: int = Field(0, ge=0, le=MAX_BOND)
    spent: int = Field(0, ge=0, le=MAX_BOND)
    past: bool = False
    phrase: str = ""
    fallen: bool = False
    """Whether it was spent or lost down to nothing, as against never having been."""
    last_met: PositiveInt = 1
    apart: NonNegativeInt = 0
    """After a long absence, its days, until the bond is tested or the day is over."""

    @property
    def value(self) -> int:
        return self.written - self.spent

    def weaken(self, points: int) -> None:
        self.written -= points
        self.fallen = not self.written


class Counter(Model):
    name: str
    value: NonNegativeInt = 0
    max: NonNegativeInt | None = None


class Body(Model):
    """What takes and deals blows: a hero's own body, an animal form or a foe."""

    hp: NonNegativeInt
    max_hp: PositiveInt
    armor: NonNegativeInt = 0
    damage: Notation = "d6"
    pierce: bool = False

    @model_validator(mode="after")
    def _hp_within_maximum(self) -> Self:
        if self.hp > self.max_hp:
            raise ValueError("hp is above max_hp")
        return self


class AnimalForm(Body):
    name: str
    size: str = ""
    traits: str = ""
    moves: list[str] = Field(default_factory=list)
    entry_hp: NonNegativeInt
    strain: NonNegativeInt = 0
    """Keep Humanity's stacked penalty."""
    hours: NonNegativeInt = 0
    """Since the form was taken or Keep Humanity was last rolled: a day for each dawn, and half of
    one for a night in camp whose dawn has not been entered.
    """

    @property
    def overdue(self) -> bool:
        """From the second night on."""
        return self.hours > DAY_HOURS

    def pass_days(self, days: int) -> None:
        """A night that was slept already belongs to the first of them."""
        self.hours = (self.hours // DAY_HOURS + days) * DAY_HOURS

    def pass_night(self) -> None:
        has_slept = self.hours % DAY_HOURS > 0
        self.hours += DAY_HOURS if has_slept else DAY_HOURS // 2


class Hero(Body):
    id: str
    name: str
    role: Literal["hero"] = "hero"
    status: Status = "alive"
    present: bool = True
    archetype: str = ""
    drive: str = ""
    level: PositiveInt = 1
    xp: NonNegativeInt = 0
    daring: int = 0
    instinct: int = 0
    mind: int = 0
    heart: int = 0
    fate: NonNegativeInt | None = 1
    max_fate: NonNegativeInt | None = None
    armor_off: bool = False
    load: NonNegativeInt = 10
    supplies: NonNegativeInt = 0
    silver: NonNegativeInt = 0
    max_bonds: NonNegativeInt | None = None
    insights: NonNegativeInt = 0
    """Recall's +1s that wait for a roll to act on them."""
    injuries: list[Hurt] = Field(default_factory=list)
    scars: list[Hurt] = Field(default_factory=list)
    items: list[Item] = Field(default_factory=list)
    forward: list[Bonus] = Field(default_factory=list)
    ongoing: list[Bonus] = Field(default_factory=list)
    bonds: list[Bond] = Field(default_factory=list)
    counters: list[Counter] = Field(default_factory=list)
    moves: list[str] = Field(default_factory=list)
    form: AnimalForm | None = None
    days_rested: NonNegativeInt = 0
    """Days of the last stay that have not yet gone to a cure."""
    rested_until: NonNegativeInt = 0
    """The day on which that stay was last entered."""
    days_waited: int = 0
    """Days that passed on others' journeys, less those that have gone to Recover."""
    rebonded: bool = False
    """Whether a bond point has been moved since the last End of Session."""

    @property
    def active(self) -> bool:
        """Whether the hero takes part in what the party does."""
        return self.present and self.status != "dead"

    @property
    def body(self) -> Body:
        return self.form or self

    @property
    def is_only_a_name(self) -> bool:
        has_more = self.archetype or self.moves or any(map(self.written, STATS))
        return self.status == "alive" and self.level == 1 and not has_more

    @property
    def gear_armor(self) -> int:
        return self.armor + sum(item.armor for item in self.items)

    @property
    def protection(self) -> int:
        if self.form:
            return self.form.armor
        return 0 if self.armor_off else self.gear_armor

    @property
    def weapon(self) -> Item | None:
        return None if self.form else next((item for item in self.items if item.wielded), None)

    @property
    def weight(self) -> float:
        return _weight(self.supplies, self.items)

    @property
    def load_limits(self) -> dict[Load, int]:
        return {
            "light": self.load,
            "medium": self.load + MEDIUM_MARGIN,
            "heavy": self.load + HEAVY_MARGIN,
        }

    @property
    def load_band(self) -> Load:
        carried = 0 if self.form else int(self.weight)
        bands = (band for band, limit in self.load_limits.items() if carried <= limit)
        return next(bands, "overloaded")

    @property
    def stats(self) -> dict[Stat, int]:
        """The stats in force."""
        return {stat: self.written(stat) - self.injured(stat) for stat in STATS}

    def written(self, stat: Stat) -> int:
        value: int = getattr(self, stat)
        return value

    def injured(self, stat: Stat) -> int:
        return sum(injury.stat == stat for injury in self.injuries)

    def knows(self, *names: str) -> bool:
        """Whether a move of any of these names is on the sheet."""
        return not set(map(fold, names)).isdisjoint(map(fold, self.moves))

    def bond_with(self, other: str) -> Bond | None:
        return next((bond for bond in self.bonds if bond.other == other), None)


class Npc(Listed):
    """Someone of the GM's, or a whole community."""

    role: Literal["npc", "community"] = "npc"
    community: str | None = None
    note: str = ""
    at: str | None = None
    hidden: bool = False
    status: Literal["alive", "dead"] = "alive"
    hp: NonNegativeInt | None = None
    max_hp: PositiveInt | None = None
    armor: NonNegativeInt = 0
    damage: Notation = "d6"
    pierce: bool = False
    wants: str = ""
    moves: str = ""
    """What they do when a hero misses, parted by semicolons."""

    def as_foe(self) -> "Foe":
        """Only for one who has HP."""
        return Foe(**self.model_dump(exclude={"role"}), known=True)


class Bearer(Model):
    """Carries things, and goes where a hero goes."""

    id: str
    name: str
    load: NonNegativeInt | None = None
    """The most that it can carry."""
    supplies: NonNegativeInt = 0
    silver: NonNegativeInt = 0
    items: list[Item] = Field(default_factory=list)

    @property
    def weight(self) -> float:
        return _weight(self.supplies, self.items)

    @property
    def load_band(self) -> Load:
        return "overloaded" if self.load is not None and int(self.weight) > self.load else "light"


class Stash(Bearer):
    """A pack horse, a cart or a common purse."""

    role: Literal["stash"] = "stash"
    keeper: str | None = None


class Ally(Bearer, Body):
    """An NPC who goes with a hero. The game has no rules for them, so these are ours."""

    role: Literal["ally"] = "ally"
    keeper: str
    status: Literal["alive", "dead"] = "alive"
    wage: NonNegativeInt = 0
    owed: NonNegativeInt = 0
    forages: bool = False
    community: str | None = None
    note: str = ""
    wants: str = ""
    moves: str = ""

    def as_npc(self, at: str | None = None) -> Npc:
        return Npc(**self.model_dump(include=Npc.model_fields.keys() - {"role"}), at=at)

    @property
    def is_long_unpaid(self) -> bool:
        return 0 < self.wage * PATIENT_DAYS <= self.owed

    @property
    def body(self) -> Body:
        return self

    @property
    def protection(self) -> int:
        return self.armor + sum(item.armor for item in self.items)


class Foe(Body):
    id: str
    name: str
    role: Literal["foe"] = "foe"
    status: Literal["alive", "dead", Defeat] = "alive"
    community: str | None = None
    note: str = ""
    wants: str = ""
    moves: str = ""
    at: str | None = None
    known: bool = False
    """Whether it is someone in particular, who is an NPC again when the fight is over."""
    hidden: bool = False
    lurking: bool = False
    """Whether players have yet to see them in this fight, even if they know of them."""

    def as_npc(self) -> Npc:
        values = self.model_dump(exclude={"role", "known", "lurking", "status"})
        return Npc(**values, status="dead" if self.status == "dead" else "alive")

    @property
    def is_out(self) -> bool:
        """Beaten, but alive."""
        return self.status not in ("alive", "dead")

    @property
    def kind(self) -> str:
        return kind_of(self.name)

    @property
    def body(self) -> Body:
        return self

    @property
    def protection(self) -> int:
        return self.armor


Fighter = Hero | Ally | Foe
Member = Hero | Ally
"""Of the party: one who eats, sleeps and stands watch."""
Carrier = Hero | Ally | Stash
Character = Hero | Ally | Foe | Npc | Stash
