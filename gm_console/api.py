"""The public Python interface: typed commands in, sentences and the JSON view out."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

from gm_console.engine.campaign import Campaign
from gm_console.engine.view import view
from gm_console.intake.dispatch import submit
from gm_console.language.parser import parse
from gm_console.rules.core.refusal import Refusal
from gm_console.storage.shelf import Shelf
from gm_console.text.catalogue import LANGUAGES, Wording
from gm_console.text.house import speak_for
from gm_console.text.sentences import explain, line, sentence


class Refused(Exception):
    """Nothing was changed. The message says why."""


class Game:
    """An open campaign. Unless it is `read_only`, it holds the campaign's lock until closed."""

    def __init__(
        self,
        name: str,
        *,
        saves: str | Path | None = None,
        create: bool = False,
        read_only: bool = False,
        language: str = "en",
        seed: int | None = None,
    ) -> None:
        if language not in LANGUAGES:
            raise ValueError(f"language must be one of {LANGUAGES}")
        self._wording = Wording(language)
        self._read_only = read_only
        with self._explaining():
            shelf = Shelf(saves)
            if create:
                shelf.create(name)
            self._campaign = Campaign(
                shelf, name, writable=not read_only, seed=seed, language=language
            )

        speak_for(self._wording, lambda: self._campaign.state)

    @property
    def warnings(self) -> list[str]:
        """What is wrong with the save, or lies beside it unread."""
        return [sentence(self._wording, notice) for notice in self._campaign.notices]

    def run(self, command: str) -> str:
        """Apply one typed command and save it. Returns its line of the log."""
        with self._explaining():
            outcome = submit(self._campaign, parse(command, self._campaign))
        return line(self._wording, outcome.events)

    def view(self) -> dict[str, Any]:
        """What `gm-console show --json` prints."""
        if self._read_only:
            with self._explaining():
                self._campaign.follow()
        return view(self._campaign.state, self._wording.language)

    def close(self) -> None:
        self._campaign.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            raise Refused(explain(self._wording, refusal)) from None
