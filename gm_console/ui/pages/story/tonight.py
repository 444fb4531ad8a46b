"""The Tonight page. It has the screen to itself, and each line opens the form that fills it."""

from collections.abc import Iterator
from itertools import zip_longest

from rich.cells import cell_len

from gm_console.engine.chronicle import Deed
from gm_console.language.usage import command_title
from gm_console.rules.core import limits
from gm_console.rules.notebook.notes import Retire, TellNote
from gm_console.text.tonight import Tonight, TonightLine
from gm_console.ui.context import Context
from gm_console.ui.drawing.spans import Line, Span, fit, fit_line, key_chip, wrap
from gm_console.ui.entries import Entries
from gm_console.ui.forms.cells import Cell, CellKey, Link, ListedLine
from gm_console.ui.forms.layout import Ready, Row, inset
from gm_console.ui.forms.page import Page
from gm_console.ui.keyboard import Key
from gm_console.ui.requests import Do, OpenForm, Reply, Request

_DROPPING = ("delete", "minus")
_ENOUGH_SECRETS = 30
"""With so many in sight, the history is read no further back."""


class TonightPage(Page[Entries]):
    takes_letters, takes_the_screen = False, True

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._deeds: list[Deed] = []
        self._secret_at: dict[CellKey, str] = {}

    def _sections(self) -> dict[str, list[TonightLine]]:
        def read() -> dict[str, list[TonightLine]]:
            work = Tonight(self.t, self.state, self._deeds).sections
            return self.context.remembered((Tonight, id(self._deeds), len(self._deeds)), work)

        self._deeds = self.context.deeds(reads_on=False)[0]
        if not self._deeds or len(read()["secrets"]) < _ENOUGH_SECRETS:
            self._deeds = self.context.deeds()[0]
        return read()

    def rows(self) -> Iterator[Row]:
        t, state, sections = self.t, self.state, self._sections()
        heading = [Span(t("ui.tonight.heading", session=state.session), "accent bold")]
        recap = Link(
            "recap",
            t("ui.tonight.recap", session=state.latest_played),
            action=self.context.request("recap"),
        )
        yield [inset(heading), *([recap] if self._deeds else [])]
        titles = {name: t(f"ui.tonight.section.{name}") for name in sections}
        margin = max(map(cell_len, titles.values())) + 1
        self._secret_at = {}
        shares = _shares(sections, self.height - 1)
        spare = self.height - 1 - sum(shares.values())
        for name, count in shares.items():
            for at, line in enumerate(sections[name][:count]):
                more = len(sections[name]) - count if at == count - 1 else 0
                title = fit("" if at else titles[name], margin)
                lines = wrap([Span(line.text, "warn" if line.is_gap else "")], self.width - margin)
                if rest := lines[1:] if len(lines) - 1 <= spare else []:  # If all of it has room.
                    line = line._replace(text="".join(span.text for span in lines[0]))
                spare -= len(rest)
                yield [self._cell((name, at), title, line, f" +{more}" if more else "")]
                yield Ready([[Span(" " * margin), *each] for each in rest])

    def _cell(self, key: tuple[str, int], title: str, line: TonightLine, more: str) -> Cell:
        room = self.width - cell_len(title + more)
        spans = [
            Span(title, "cool bold"),
            *fit_line([Span(line.text, "warn" if line.is_gap else "")], room),
        ]
        action: Request = OpenForm(line.command, line.presets, returns=True)
        if line.command is TellNote:
            self._secret_at[key] = line.presets["note"]
            action = Do([TellNote(note=line.presets["note"])], by="aside")
        hint = line.text[: limits.LINE] if cell_len(line.text) > room else ""
        label = command_title(self.t, line.command.verb)
        return ListedLine(key, label, action=action, line=[*spans, Span(more, "dim")], hint=hint)

    def first_cell(self) -> CellKey:
        """After the last of a section is gone, the cursor stays in that section."""
        section = self.cursor[0] if isinstance(self.cursor, tuple) else "party"
        return section, 0

    def press(self, key: Key, cell: Cell | None) -> Reply:
        if key.name in _DROPPING and (note := self._secret_at.get(self.cursor)):
            return Do([Retire(note=note)], by="aside")
        return False

    def key_hints(self, cell: Cell | None) -> list[Line]:
        t, hints = self.t, [key_chip("↑↓", self.t("ui.known.choose"))]
        if self.cursor in self._secret_at:
            return [
                key_chip("Enter", t("ui.tonight.tell")),
                key_chip("−", t("ui.tonight.drop")),
                *hints,
            ]
        return [key_chip("Enter", t("ui.key.enter")), *hints]


def _shares(sections: dict[str, list[TonightLine]], height: int) -> dict[str, int]:
    """Every section has a line, and then they get one more each in turn."""
    turns = zip_longest(*([name] * min(len(lines), height) for name, lines in sections.items()))
    names = [name for turn in turns for name in turn if name][: max(height, len(sections))]
    return {name: names.count(name) for name in sections}
