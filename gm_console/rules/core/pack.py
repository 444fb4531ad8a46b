"""All that packs offer. A campaign keeps the `Content` that it uses, and of tables only results."""

from functools import cached_property
from typing import Literal

from pydantic import Field, ValidationInfo, field_validator
from pydantic_core import PydanticKnownError

from gm_console.rules.core.content import AllyKind, Content, PackEntry, PackPositive, PackText
from gm_console.rules.core.tables import Table, TableIndex

OCCASIONS = ("miss", "twist", "feast")
"""When a GM move may be offered, besides a miss on one move, which goes by that move's id."""


class GmMove(PackEntry):
    does: Literal["damage", "injure", "supplies", "silver", "mark", "front", "scene", "draw"]
    after: list[str] = Field(default_factory=lambda: ["miss"], min_length=1)
    amount: PackPositive = 1
    table: str = Field("", validate_default=True)
    mark: PackText = Field(default_factory=dict, validate_default=True)

    @field_validator("table", "mark")
    @classmethod
    def _is_there_if_needed(cls, value: object, info: ValidationInfo) -> object:
        needed = {"draw": "table", "mark": "mark"}.get(info.data.get("does", ""))
        if info.field_name == needed and not value:
            raise PydanticKnownError("missing")
        return value


class Pack(Content):
    allies: list[AllyKind] = Field(default_factory=list)
    tables: list[Table] = Field(default_factory=list)
    gm_moves: list[GmMove] = Field(default_factory=list)


class Packed(Pack):
    """Several packs as one. A lookup finds the entry of the earliest first."""

    language: str
    """That of the results which are drawn."""
    has_own_gm_moves: bool

    @classmethod
    def of(cls, own: list[Content], starter: Pack, language: str) -> "Packed":
        sections = {
            section: [entry for layer in (*own, starter) for entry in getattr(layer, section, ())]
            for section in Pack.model_fields
        }
        moves = [move for layer in own if isinstance(layer, Pack) for move in layer.gm_moves]
        sections["gm_moves"] = moves or starter.gm_moves
        return cls.model_construct(
            None, language=language, has_own_gm_moves=bool(moves), **sections
        )

    @cached_property
    def by_name(self) -> TableIndex:
        return TableIndex(self.tables)
