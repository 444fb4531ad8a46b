"""The GM's own tables, listed to be removed."""

from collections.abc import Iterator
from functools import partial

from gm_console.rules.core.command import Command
from gm_console.rules.core.content import in_language
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.tables import Table
from gm_console.rules.improvising.own_tables import OWN_TABLES, DropTable
from gm_console.ui.context import Context
from gm_console.ui.drawing.spans import Span
from gm_console.ui.entries import Entries
from gm_console.ui.forms.cells import ListedLine
from gm_console.ui.forms.layout import SPACE, Row, title
from gm_console.ui.forms.page import Page
from gm_console.ui.pages.core.confirm import ConfirmPage
from gm_console.ui.requests import OpenPage, Presets


class OwnTablesPage(Page[Entries]):
    takes_letters = False

    def __init__(self, context: Context, command: type[Command], presets: Presets) -> None:
        super().__init__(context)
        if not any(self._tables()):
            raise Refusal("no_own_tables")

    def _tables(self) -> Iterator[tuple[Table, str]]:
        own = self.t("ui.tables.of_campaign")
        yield from ((table, own) for table in OWN_TABLES.of(self.state).tables)
        for table, file in self.context.installed_tables():
            yield table, self.t("ui.tables.of_file", file=file) if file else own

    def is_stale(self) -> bool:
        return not any(self._tables())

    def rows(self) -> Iterator[Row]:
        t, removing = self.t, self.t("forms.title.table drop")
        yield from (title(t("ui.tables.own")), SPACE)
        for at, (table, where) in enumerate(self._tables()):
            told = t(
                "events.table_read",
                name=table.name,
                dice=table.thrown_with.notation,
                rows=len(table.rows),
            )
            asking = partial(
                ConfirmPage,
                title=removing,
                command=DropTable(table=in_language(table.name, "en")),
            )
            line = [Span(told), Span(f" · {where}", "dim")]
            yield [ListedLine(at, removing, action=OpenPage(asking, returns=True), line=line)]

    def commit_label(self) -> str:
        return self.t("forms.title.table drop")
