"""The page of a key that needs no answers: it shows what Enter would do."""

from collections.abc import Iterator, Sequence

from gm_console.rules.core.command import Command
from gm_console.rules.core.refusal import Refusal
from gm_console.ui.context import Context
from gm_console.ui.entries import Entries
from gm_console.ui.forms.layout import Row, title
from gm_console.ui.forms.page import Page


class ConfirmPage(Page[Entries]):
    def __init__(self, context: Context, title: str, command: Command) -> None:
        super().__init__(context)
        self._title, self._command, self._made_in = title, command, context.state
        if isinstance(refusal := self.outcome(), Refusal):
            raise refusal

    def rows(self) -> Iterator[Row]:
        yield title(self._title)

    def commands(self) -> Sequence[Command]:
        return [self._command]

    def commit_label(self) -> str:
        return self._title

    def is_stale(self) -> bool:
        return self.state is not self._made_in
