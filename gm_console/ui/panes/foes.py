"""The foes in the scene."""

from rich.cells import cell_len

from gm_console.rules.combat.marks import MARKS
from gm_console.rules.core.characters import Foe
from gm_console.text.recap import tally
from gm_console.ui.context import Context
from gm_console.ui.drawing.gauges import hp_bar, hp_text, hp_tone
from gm_console.ui.drawing.spans import (
    Line,
    Span,
    clickable,
    current_line,
    fit,
    fit_line,
    fit_name,
    flow,
    joined,
    wrap,
)
from gm_console.ui.panes.pane import Pane
from gm_console.ui.requests import Choose, OpenForm

_BAR = 5
_MARKED = " !"
"""As on a hero's row, it says that there is more to see."""


class FoesPane(Pane):
    title_key = "ui.pane.foes"
    action = "foes"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._drawn_from: object = None
        self._grids: dict[tuple[int, bool], list[Line]] = {}

    def _grid(self, width: int, bars: bool) -> list[Line]:
        """Most actions leave the foes as they were."""
        context, data = self.context, self.context.state.data
        selected = context.selected.id if isinstance(context.selected, Foe) else None
        if (
            source := (data["foes"], data[MARKS.name], selected, context.t.language)
        ) != self._drawn_from:
            self._drawn_from, self._grids = source, {}
        if (width, bars) not in self._grids:
            self._grids[width, bars] = _lines(context, width, bars)
        return self._grids[width, bars]

    def lines(self, width: int, height: int) -> list[Line]:
        context = self.context
        if not context.state.foes:
            return self.window(wrap([Span(context.t("ui.empty.foes"), "dim")], width), height)
        lines = self._grid(width, bars=True)
        lines = lines if len(lines) <= height else self._grid(width, bars=False)
        return self.window(lines, height, current_line(lines))

    def wanted_height(self, width: int, bars: bool) -> int:
        return len(self._grid(width, bars)) if self.context.state.foes else 0


def _lines(context: Context, width: int, bars: bool) -> list[Line]:
    """The living, and then the fallen in one line."""
    living = [foe for foe in context.state.foes if foe.status == "alive"]
    return [*(_living(context, living, width, bars) if living else []), *_fallen(context)]


def _living(context: Context, foes: list[Foe], width: int, bars: bool) -> list[Line]:
    hp_width = max(len(hp_text(foe)) for foe in foes)
    fixed = 3 + hp_width + max(cell_len(_traits(context, foe)) for foe in foes)
    name_width = min(max(cell_len(foe.name) for foe in foes), 24, max(6, width - fixed))
    bar = _BAR if bars and fixed + name_width + _BAR < width else 0
    size, selected = min(width, fixed + name_width + (bar and bar + 1)), context.selected
    cells = []
    for foe in foes:
        chosen = foe is selected
        line = [
            Span("▸" if chosen else " ", "accent", current=chosen),
            Span(f"{fit_name(foe.name, name_width)} ", "accent bold" if chosen else ""),
            *([*hp_bar(foe, bar), Span(" ")] if bar else []),
            Span(fit(hp_text(foe), hp_width, ">"), hp_tone(foe)),
            Span(f" {_traits(context, foe)}", "dim"),
        ]
        cells.append(clickable(fit_line(line, size), Choose(foe.id)))
    return flow(cells, width, gap=1)


def _fallen(context: Context) -> list[Line]:
    dead = {foe.id: foe.name for foe in context.state.foes if foe.status == "dead"}
    if not dead:
        return []
    selected = context.selected
    chosen = dead.pop(selected.id, "") if selected else ""
    names = [Span(f"▸{chosen}", "accent", current=True)] * bool(chosen)
    names += [Span(name, "dim") for name in tally(dead)]
    line = [Span(f" {context.t('ui.flag.felled')}: ", "dim"), *joined(names, ", ")]
    return [clickable(line, OpenForm("spare"))]


def _traits(context: Context, foe: Foe) -> str:
    traits = context.t("ui.foe.traits", armor=foe.armor, damage=foe.damage, pierce=foe.pierce)
    traits += f" {context.t('ui.foe.lurks')}" if foe.lurking else ""
    return traits + _MARKED * (foe.id in MARKS.of(context.state))
