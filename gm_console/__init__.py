"""A game master's console for Siveria. `Game` and `Refused` are its Python interface."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from gm_console.api import Game, Refused

__all__ = ["Game", "Refused"]


def __getattr__(name: str) -> Any:
    # Loaded on demand, so that the program can tune the collector before the heavy imports.
    if name not in __all__:
        raise AttributeError(name)
    from gm_console import api

    return getattr(api, name)
