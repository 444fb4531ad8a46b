"""What commands and events share: fields that pydantic checks, but only once they are used.

There are hundreds of these classes and an evening uses few, so to make each a pydantic model or
a dataclass would delay every start.
"""

from functools import cache
from inspect import get_annotations
from typing import Any, ClassVar, NamedTuple, Self, dataclass_transform

from pydantic import BaseModel, Field, create_model

from gm_console.rules.core.base import Model

REQUIRED = ...


class Declaration(NamedTuple):
    type: Any
    default: Any


@dataclass_transform(kw_only_default=True, frozen_default=True, field_specifiers=(Field,))
class Declared:
    """Declared like a dataclass, and checked like one by mypy."""

    @classmethod
    @cache
    def declarations(cls) -> dict[str, Declaration]:
        return {
            name: Declaration(type_, vars(owner).get(name, REQUIRED))
            for owner in reversed(cls.__mro__)
            for name, type_ in get_annotations(owner).items()
            if getattr(type_, "__origin__", None) is not ClassVar
        }

    @classmethod
    @cache
    def model(cls) -> type[BaseModel]:
        """The same fields as a pydantic model."""
        fields: dict[str, Any] = {name: tuple(each) for name, each in cls.declarations().items()}
        return create_model(cls.__name__, __base__=Model, **fields)

    def values(self) -> dict[str, Any]:
        return dict(vars(self))

    def with_(self, **changes: Any) -> Self:
        """A copy. The changes are not checked."""
        copy = object.__new__(type(self))
        vars(copy).update(vars(self), **changes)
        return copy

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({vars(self)})"
