"""The model base class and the game's small vocabularies."""

from typing import Annotated, Any, Literal, Self, get_args

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, PlainSerializer

Stat = Literal["daring", "instinct", "mind", "heart"]
Tier = Literal["strong", "weak", "miss"]
Status = Literal["alive", "dying", "dead"]
Load = Literal["light", "medium", "heavy", "overloaded"]
Season = Literal["winter", "spring", "summer", "autumn"]

STATS: tuple[Stat, ...] = get_args(Stat)
TIERS: tuple[Tier, ...] = get_args(Tier)
SEASONS: tuple[Season, ...] = get_args(Season)
MAX_BOND = 3
MAX_INJURIES = 3


class Model(BaseModel):
    # Validators are built on first use, because an evening touches few of the commands.
    model_config = ConfigDict(extra="forbid", defer_build=True, protected_namespaces=())


class Frozen(Model):
    model_config = ConfigDict(frozen=True)

    def values(self) -> dict[str, Any]:
        return dict(self.__dict__)

    def with_(self, **changes: Any) -> Self:
        """A copy. The changes are not checked."""
        return self.model_copy(update=changes)


class Keyed(Frozen):
    """A row of a long list. To change one is to put another in its place."""

    id: str


class Listed(Keyed):
    name: str


def whole_if_it_can(number: float) -> float:
    return int(number) if number == int(number) else number


Weight = Annotated[
    float,
    Field(ge=0, allow_inf_nan=False),
    AfterValidator(whole_if_it_can),
    PlainSerializer(whole_if_it_can, return_type=int | float),
]
