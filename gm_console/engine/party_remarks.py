"""What is said of reading a party from a spreadsheet. None of it is saved."""

from gm_console.rules.core.event import Event, Remark


class TotalsRow(Event, kind="totals_row", tone="warn"):
    row: int


class SheetEnds(Event, kind="sheet_ends", tone="warn"):
    text: str


class OnlyNames(Event, kind="only_names", tone="warn"):
    names: list[str]


class UnknownColumns(Event, kind="unknown_columns", tone="warn"):
    columns: list[str]


class ColumnsRead(Remark, kind="columns_read", tone="cool"):
    headings: list[str]
    fields: list[str]
