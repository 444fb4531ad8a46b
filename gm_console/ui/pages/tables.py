"""Drawing from a table, and making something of the result."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Literal

from gm_console.engine.links import unlinked
from gm_console.language.results import as_loot, as_note, as_npc, as_place
from gm_console.language.values import integer
from gm_console.rules.combat.loot import Loot
from gm_console.rules.core.command import Command
from gm_console.rules.core.content import in_language
from gm_console.rules.core.names import fold
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.state import GameState
from gm_console.rules.gear.belongings import AddItem
from gm_console.rules.improvising.draws import LAST_DRAW, Draw, Drawn, NewNpc, NpcInvented
from gm_console.rules.notebook.notes import AddNote
from gm_console.rules.people.cast import AddNpc
from gm_console.rules.road.groups import tonight_at
from gm_console.rules.road.places import AddPlace
from gm_console.text.scenes import loot_text
from gm_console.ui.context import Context
from gm_console.ui.drawing.preview import told
from gm_console.ui.drawing.spans import Span
from gm_console.ui.forms.audience import GM, audience_cell
from gm_console.ui.forms.layout import SPACE, Prose, Row, prose
from gm_console.ui.forms.list_cell import ListCell, ListItem
from gm_console.ui.forms.page import Page
from gm_console.ui.forms.text_cells import NumberCell
from gm_console.ui.keyboard import Key
from gm_console.ui.pages.suggestions import Suggestion, suggest, suggestion_rows
from gm_console.ui.requests import Do, OpenForm, Reply, Request, Tell


def fresh_draw(page: Page) -> Drawn | None:
    if not LAST_DRAW.of(page.state):
        return None
    return next((event for event in page.context.lately()[0] if isinstance(event, Drawn)), None)


def draw_rows(page: Page, drawn: Drawn, by: Literal["key", "aside"] = "key") -> Iterator[Row]:
    t, state, hero, text = page.t, page.state, page.context.hero, drawn.text
    yield Prose([Span(f"{drawn.table} ({drawn.roll}): ", "dim"), Span(unlinked(text), "bold")])
    library = page.context.library()
    troubles = (library.by_name.named(move.table) for move in library.gm_moves if move.table)
    is_trouble = any(each and drawn.table in each.names for each in troubles)
    makers: dict[str, Callable[[], Command | None]] = {
        "note": lambda: as_note(text),
        "npc": lambda: as_npc(state, text, hero),
        "place": lambda: as_place(state, text),
        "loot": lambda: as_loot(state, text, hero) if hero and not is_trouble else None,
    }
    uses: list[Suggestion | None] = []
    for name, make in makers.items():
        try:
            command = make()
        except Refusal:
            command = None
        command = command and _for_audience(page, command)
        about = _about(page, command) if command else ""
        found = suggest(page, t(f"ui.tables.{name}"), [command], about, by) if command else []
        uses += found or [None]
    yield from suggestion_rows(page, uses, brief=not page.roomy)


def _for_audience(page: Page, command: Command) -> Command:
    """Shared, if the page has been told to share what is made."""
    if not (audience := page.audience) or audience.value == GM:
        return command
    match command:
        case AddNote():
            return command.with_(secret=False)
        case AddPlace():
            return command.with_(hidden=False)
        case NewNpc() | AddNpc():
            return command.with_(**audience.words("hidden"))
    return command


def _about(page: Page, command: Command) -> str:
    match command:
        case AddNote():
            return page.t("ui.secret" if command.secret else "forms.audience.players")
        case NewNpc() | AddNpc() | AddPlace():
            is_secret = command.hidden is None and not getattr(command, "met", False)
            return ", ".join(filter(None, [command.name, page.t("ui.secret") if is_secret else ""]))
        case AddItem(name=name):
            return name
        case Loot():
            amounts = command.given("silver", "supplies")
            return loot_text(page.t, {name: str(n) for name, n in amounts.items() if n})
    return ""


class TablesPage(Page):
    watches_its_subject = True

    def __init__(self, context: Context, table: str = "") -> None:
        super().__init__(context)
        last = LAST_DRAW.of(context.state)
        self._made_in: GameState | None = None
        self._table = table or (last.table if last else "")

    def rows(self) -> Iterator[Row]:
        t, tables = self.t, self.context.library().by_name
        choices = [
            ListItem(name := in_language(each.name, t.language), name, tuple(map(fold, each.names)))
            for each in tables.listed
        ]
        cell = self.add(
            ListCell("table", t("forms.label.table"), default=self._table, choices=choices)
        )
        cell.width = self.width - 16 if self.roomy else 44
        dice = t.dice(tables.meant(cell.value).thrown_with.notation)
        yield [
            cell,
            self.add(NumberCell("roll", t("forms.label.roll"), placeholder=dice, signs="")),
        ]
        if self._made_in is not self.state:  # Each thing is shared by a choice of its own.
            self._made_in = self.state
            self.memory.values.pop("audience", None)
        audience = self.add(audience_cell(t, "audience", is_secret=True, can_meet=True))
        yield [
            self.button("npc", t("forms.title.npc new"), self._new_npc(), hotkey="f2"),
            self.button("file", t("ui.tables.file"), OpenForm("pack", returns=True), hotkey="f3"),
            audience,
        ]
        yield SPACE
        if drawn := fresh_draw(self):
            yield from draw_rows(self, drawn, "aside")
        elif any(isinstance(event, NpcInvented) for event in self.context.lately()[0]):
            yield Prose(told(t, self.context.lately()[0]))

    def _new_npc(self) -> Request:
        place = tonight_at(self.state, hero) if (hero := self.context.hero) else None
        return Do([_for_audience(self, NewNpc(at=place.name if place else None))], by="aside")

    def press(self, key: Key) -> Reply:
        if key.name == key.after == "f2":
            return Tell(self.t("ui.offers.doubled", key="F2"))
        return super().press(key)

    def cell_for(self, key: Key) -> str | None:
        return "table" if key.char.isalpha() and self.cursor != "table" else None

    def footnotes(self) -> Iterator[Prose]:
        yield prose(self.t("ui.tables.invented"), "dim")

    def commands(self) -> Sequence[Command]:
        roll = integer("roll", typed) if (typed := self.value("roll")) else None
        return [Draw(table=self.value("table"), roll=roll)]

    def commit(self) -> Request | None:
        request = super().commit()
        return (
            replace(request, by="aside", then=self._next_draw)
            if isinstance(request, Do)
            else request
        )

    def _next_draw(self, refusal: Refusal | None) -> None:
        if not refusal:
            self.memory.values.pop("roll", None)
            self.move_to("table")

    def commit_label(self) -> str:
        return self.t("forms.title.draw")
