"""What a page, a pane or a key asks for. Only the shell carries a request out."""

from collections.abc import Callable, Sequence
from dataclasses import field
from typing import Any, Literal, Self

from gm_console.rules.core.command import Command
from gm_console.rules.core.frozen import frozen
from gm_console.rules.core.refusal import Refusal
from gm_console.ui.keyboard import Key


class Request:
    def __call__(self) -> Self:
        """So that a request serves wherever a click is wanted."""
        return self


Click = Callable[[], Request | None]
Reply = Request | bool
"""To a key: what it asks for, or else whether it was used."""


@frozen
class Do(Request):
    commands: Sequence[Command]
    by: Literal["key", "form", "button", "aside", "line"] = "key"
    """A form shows its own refusal. It and a button leave their page blank afterwards.

    An aside leaves the page as it was, for the form to go on.
    """
    then: Callable[[Refusal | None], object] | None = None
    leaves_tab: bool = False
    """Whether the open tab has nothing more to show afterwards."""


@frozen
class OpenForm(Request):
    verb: str
    presets: dict[str, Any] = field(default_factory=dict)
    returns: bool = False
    """Whether the page that is open takes the keys back afterwards."""
    selecting: str | None = None


@frozen
class OpenCard(Request):
    """Over the open page, which is still there afterwards."""

    id: str


@frozen
class OpenTab(Request):
    name: str
    editing: bool = True


@frozen
class OpenWaiting(Request):
    """What is owed: Death's Breath, else the selected hero's choice, else the newest."""

    verb: str | None = None


@frozen
class Afterthought(Request):
    """Add a roll word, such as `fate`, to the roll just made."""

    word: str


@frozen
class Decline(Request):
    """Turn down what a player has sent."""

    hero: str
    slot: str


@frozen
class Choose(Request):
    """Select a hero or a foe."""

    id: str


@frozen
class InPage(Request):
    """Give the keys to the open page, and then click in it."""

    click: Click


@frozen
class Press(Request):
    key: Key


@frozen
class OpenLine(Request):
    text: str = ""


@frozen
class Tell(Request):
    """Say why a key did nothing."""

    text: str


@frozen
class Refuse(Request):
    refusal: Refusal


@frozen
class AskApp(Request):
    """What is the whole app's: another screen, the language, the theme, quitting."""

    id: str
    about: str = ""
    """What that screen opens on."""


Perform = Callable[[Request], None]
