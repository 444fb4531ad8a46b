"""What a page, a pane or a key asks for. Only the shell carries a request out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Self

from gm_console.rules.core.command import Command
from gm_console.rules.core.refusal import Refusal
from gm_console.ui.keyboard import Key


class Request:
    def __call__(self) -> Self:
        """So that a request serves wherever a click is wanted."""
        return self


Click = Callable[[], Request | None]
Reply = Request | bool
"""To a key: what it asks for, or else whether it was used."""


@dataclass(frozen=True)
class Do(Request):
    commands: Sequence[Command]
    by: Literal["key", "form", "button", "aside", "line"] = "key"
    """A form shows its own refusal. It and a button leave their page blank afterwards.

    An aside leaves the page as it was, for the form to go on.
    """
    then: Callable[[Refusal | None], object] | None = None
    leaves_tab: bool = False
    """Whether the open tab has nothing more to show afterwards."""


@dataclass(frozen=True)
class OpenForm(Request):
    verb: str
    presets: dict[str, Any] = field(default_factory=dict)
    returns: bool = False
    """Whether the page that is open takes the keys back afterwards."""
    selecting: str | None = None


@dataclass(frozen=True)
class OpenCard(Request):
    """Over the open page, which is still there afterwards."""

    id: str


@dataclass(frozen=True)
class OpenTab(Request):
    name: str
    editing: bool = True


@dataclass(frozen=True)
class OpenWaiting(Request):
    """What is owed: Death's Breath, else the selected hero's choice, else the newest."""

    verb: str | None = None


@dataclass(frozen=True)
class Afterthought(Request):
    """Add a roll word, such as `fate`, to the roll just made."""

    word: str


@dataclass(frozen=True)
class Decline(Request):
    """Turn down what a player has sent."""

    hero: str
    slot: str


@dataclass(frozen=True)
class Choose(Request):
    """Select a hero or a foe."""

    id: str


@dataclass(frozen=True)
class InPage(Request):
    """Give the keys to the open page, and then click in it."""

    click: Click


@dataclass(frozen=True)
class Press(Request):
    key: Key


@dataclass(frozen=True)
class OpenLine(Request):
    text: str = ""


@dataclass(frozen=True)
class Tell(Request):
    """Say why a key did nothing."""

    text: str


@dataclass(frozen=True)
class Refuse(Request):
    refusal: Refusal


@dataclass(frozen=True)
class AskApp(Request):
    """What is the whole app's: another screen, the language, the theme, quitting."""

    id: str
    about: str = ""
    """What that screen opens on."""


Perform = Callable[[Request], None]
