"""The model base class and the game's small vocabularies."""

from typing import Literal, get_args

from pydantic import BaseModel, ConfigDict

Stat = Literal["daring", "instinct", "mind", "heart"]
Tier = Literal["strong", "weak", "miss"]
Status = Literal["alive", "dying", "dead"]
Load = Literal["light", "medium", "heavy", "overloaded"]

STATS: tuple[Stat, ...] = get_args(Stat)
TIERS: tuple[Tier, ...] = get_args(Tier)


class Model(BaseModel):
    # Validators are built on first use, because an evening touches few of the commands.
    model_config = ConfigDict(extra="forbid", defer_build=True)
