"""The model base class and the game's small vocabularies."""

from typing import Annotated, Literal, get_args

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, PlainSerializer

Stat = Literal["daring", "instinct", "mind", "heart"]
Tier = Literal["strong", "weak", "miss"]
Status = Literal["alive", "dying", "dead"]
Load = Literal["light", "medium", "heavy", "overloaded"]

STATS: tuple[Stat, ...] = get_args(Stat)
TIERS: tuple[Tier, ...] = get_args(Tier)


class Model(BaseModel):
    # Validators are built on first use, because an evening touches few of the commands.
    model_config = ConfigDict(extra="forbid", defer_build=True)


def whole_if_it_can(number: float) -> float:
    return int(number) if number == int(number) else number


Weight = Annotated[
    float,
    Field(ge=0, allow_inf_nan=False),
    AfterValidator(whole_if_it_can),
    PlainSerializer(whole_if_it_can, return_type=int | float),
]
