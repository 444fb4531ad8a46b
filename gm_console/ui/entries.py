"""What the GM has entered in each form. It outlasts the page, so that Esc loses nothing."""

from collections.abc import Iterable
from contextlib import suppress
from typing import ClassVar, TypeVar, cast

from pydantic import ValidationError

from gm_console.rules.core.base import Model
from gm_console.rules.core.state import GameState
from gm_console.storage.drafts import Drafts, KeptForm


class Entries(Model):
    """One form's state. A value that is `None`, or not there, has not been entered."""

    saved_as: ClassVar[str] = ""
    """With a name here, it is kept on disk and outlasts the program too."""

    sent_as: str = ""
    """The id of the player's suggestion that filled it in."""

    @property
    def is_blank(self) -> bool:
        return not self.model_dump(exclude_defaults=True)

    def is_wanted(self, subject: str, state: GameState) -> bool:
        """Whether play may still come to what it is about."""
        return True


E = TypeVar("E", bound=Entries)


class EntryStore:
    def __init__(self, drafts: Drafts, saved_models: Iterable[type[Entries]]) -> None:
        self._drafts, self._on_disk = drafts, drafts.forms()
        self._entries: dict[tuple[type[Entries], str], Entries] = {}
        models = {model.saved_as: model for model in saved_models}
        for kept in self._on_disk:
            with suppress(KeyError, ValidationError):
                model = models[kept.form]
                self._entries[model, kept.subject] = model.model_validate(kept.entries)

    def of(self, model: type[E], subject: str) -> E:
        """`subject` tells apart the forms of one model, such as two heroes' moves."""
        if (model, subject) not in self._entries:
            self._entries[model, subject] = model()
        return cast(E, self._entries[model, subject])

    def clear(self, model: type[Entries], subject: str) -> None:
        self._entries.pop((model, subject), None)

    def save(self, state: GameState) -> None:
        kept = [
            KeptForm(form=model.saved_as, subject=subject, entries=entries.model_dump(mode="json"))
            for (model, subject), entries in self._entries.items()
            if model.saved_as and not entries.is_blank and entries.is_wanted(subject, state)
        ]
        if kept != self._on_disk:
            self._on_disk = kept  # First, so that a full disk is reported once for each change.
            self._drafts.keep_forms(kept)


class Sought(Entries):
    """The words in a search field."""

    text: str = ""
