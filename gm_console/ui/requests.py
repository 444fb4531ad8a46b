"""What a page, a pane or a key asks for. Only the shell carries a request out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Self

from gm_console.rules.core.command import Command
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.notebook.writing import EditCard
from gm_console.ui.keyboard import Key


class Request:
    def __call__(self) -> Self:
        """So that a request serves wherever a click is wanted."""
        return self


Click = Callable[[], Request | None]
Reply = Request | bool
"""To a key: what it asks for, or else whether it was used."""
Presets = dict[str, Any]
"""Values for a command's fields, with which its form opens."""


@dataclass(frozen=True)
class Do(Request):
    commands: Sequence[Command]
    by: Literal["key", "form", "aside", "line"] = "key"
    """A form is cleared and left afterwards. After an aside the form goes on as it was."""
    then: Callable[[Refusal | None], object] | None = None
    leaves_tab: bool = False
    """Whether the open tab has nothing more to show afterwards."""
    sent_as: str = ""
    """The id of the player's suggestion that filled its form in."""


@dataclass(frozen=True)
class OpenForm(Request):
    command: type[Command]
    presets: Presets = field(default_factory=dict)
    returns: bool = False
    """Whether the page that is open takes the keys back afterwards."""
    selecting: str | None = None


@dataclass(frozen=True)
class OpenPage(Request):
    make: Callable[[Any], Any]
    """Makes the page from the context, or raises a `Refusal` that says why there is none."""
    returns: bool = False
    selecting: str | None = None


@dataclass(frozen=True)
class OpenTab(Request):
    name: str
    has_keys: bool = True


@dataclass(frozen=True)
class OpenWaiting(Request):
    """The most urgent of all that waits for an answer."""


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
class TypeIn(Request):
    """Text for the command line or the field that has the keys, from a paste or a click."""

    text: str


@dataclass(frozen=True)
class OpenLine(Request):
    pass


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


def open_card(id: str) -> OpenForm:
    """Over the open page, which is still there afterwards."""
    return OpenForm(EditCard, {"who": id}, returns=True)
