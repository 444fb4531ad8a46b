"""What an import has found. The GM unticks things or changes their kinds, and then takes it in."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from pydantic import Field

from gm_console.engine.commands import InstallPack
from gm_console.engine.outcome import Outcome
from gm_console.intake.findings import FoundThing, ImportFound
from gm_console.rules.core.command import Command
from gm_console.rules.core.content import FoeKind
from gm_console.rules.core.event import Event
from gm_console.rules.core.tables import Table
from gm_console.text.sentences import sentence
from gm_console.ui.context import Context
from gm_console.ui.drawing.spans import Line, Span, fit
from gm_console.ui.entries import Entries
from gm_console.ui.forms.cells import Bound, Cell, Toggle, attribute
from gm_console.ui.forms.layout import SPACE, Grid, Prose, Row, label
from gm_console.ui.forms.list_cell import ListCell, ListItem
from gm_console.ui.forms.page import AnyPage, Page

_KINDS = ("npc", "place", "community", "page", "foe", "scene", "front", "table", "secret")
_AT_ONCE = 100
_KIND_WIDTH = 16


class FoundEntries(Entries):
    ticks: dict[str, bool] = Field(default_factory=dict)
    kinds: dict[str, str] = Field(default_factory=dict)
    is_for_all: bool = False
    first: int = 0
    """Of the things on show, when there are more than a page of them."""


class FoundPage(Page[FoundEntries]):
    model = FoundEntries
    takes_the_screen = True

    def __init__(self, context: Context, found: ImportFound) -> None:
        super().__init__(context)
        self._command, self._remarks = found.command, found.remarks
        self._things: list[FoundThing] = found.things
        self.subject = found.command.file

    def _is_ticked(self, thing: FoundThing) -> bool:
        return self.entries.ticks.get(thing.key, thing.is_ticked)

    def _kind(self, thing: FoundThing) -> str:
        return self.entries.kinds.get(thing.key, thing.kind)

    def rows(self) -> Iterator[Row]:
        t, entries, things = self.t, self.entries, self._things
        counts = Counter(self._kind(each) for each in things if self._is_ticked(each))
        told = (f"{t(f'terms.kinds.{kind}')} {count}" for kind, count in counts.items())
        yield Prose([Span(t("ui.found.title"), "accent bold"), Span(f" {', '.join(told)}")])
        yield from (Prose([Span(sentence(t, each), each.tone)], 2) for each in self._remarks)
        yield SPACE
        top: list[Cell] = [self._tick("all", t("ui.found.all"), things)]
        if isinstance(self._command, InstallPack):
            top.append(Toggle("for_all", t("ui.found.for_all"), attribute(entries, "is_for_all")))
        if len(things) > _AT_ONCE:
            starts = range(0, len(things), _AT_ONCE)
            pages = [ListItem(at, f"{at + 1}–{min(at + _AT_ONCE, len(things))}") for at in starts]
            top.append(ListCell("page", "", attribute(entries, "first"), choices=pages))
        yield top
        shown = things[entries.first : entries.first + _AT_ONCE]
        for folder, own in groupby(shown, lambda each: each.folder):
            if folder:
                whole = [each for each in things if each.folder == folder]
                yield self._row(f"{folder}/", f"{folder}/", whole)
            yield from (self._row(e.key, f"  {e.name}" if folder else e.name, [e]) for e in own)

    def _tick(self, key: str, name: str, things: list[FoundThing], width: int = 0) -> Toggle:
        def tick(is_ticked: bool) -> None:
            self.entries.ticks |= {each.key: is_ticked for each in things}

        return Toggle(
            ("tick", key), name, Bound(any(map(self._is_ticked, things)), tick), width=width
        )

    def _row(self, key: str, name: str, things: list[FoundThing]) -> Grid:
        """A folder's row sets all that is in it."""
        t, width = self.t, min(36, self.width // 2)
        cells: list[Cell] = [self._tick(key, fit(name, width - 5), things, width)]
        if entry := things[0].entry:
            about = fit(self._about(entry), self.width - width - 2).rstrip()
            return Grid([*cells, label(about, "dim")])

        def choose(kind: str) -> None:
            self.entries.kinds |= {each.key: kind or each.kind for each in things}

        first, *others = dict.fromkeys(map(self._kind, things))
        kinds = [
            ListItem(k, t(f"terms.kind.{k}")) for k in dict.fromkeys([*_KINDS, things[0].kind])
        ]
        kinds += [ListItem("", t("ui.found.mixed"))] if others else []
        bound = Bound("" if others else first, choose)
        cells.append(ListCell(("kind", key), "", bound, choices=kinds, width=_KIND_WIDTH))
        is_known = any(each.is_known for each in things)
        return Grid([*cells, label(t("ui.found.known"), "warn")] if is_known else cells)

    def _about(self, entry: Table | FoeKind) -> str:
        if isinstance(entry, FoeKind):
            return self.t("ui.found.foe", hp=entry.hp, armor=entry.armor, damage=entry.damage)
        first = entry.rows[0].said(self.t.language)
        return self.t(
            "ui.found.table", dice=entry.thrown_with.notation, rows=len(entry.rows), first=first
        )

    def commands(self) -> Sequence[Command]:
        choices = {
            each.key: self._kind(each) if self._is_ticked(each) else ""
            for each in self._things
            if self._is_ticked(each) != each.is_ticked
            or (self._is_ticked(each) and self._kind(each) != each.kind)
        }
        more = (
            {"is_for_all": self.entries.is_for_all}
            if isinstance(self._command, InstallPack)
            else {}
        )
        return [self._command.with_(choices=choices, **more)]

    def outcome(self) -> Outcome:
        """The page is its own preview."""
        return Outcome([], self.state)

    def preview(self, outcome: Outcome) -> Line:
        return [
            Span(
                self.t("ui.found.no_undo" if self.entries.is_for_all else "ui.found.one_step"),
                "dim",
            )
        ]

    def commit_label(self) -> str:
        return self.t("ui.found.take")


def after_import(context: Context, events: list[Event]) -> AnyPage | None:
    if isinstance(found := next(iter(events), None), ImportFound):
        return FoundPage(context, found)
    return None
