"""The foes in the scene."""

from rich.cells import cell_len

from gm_console.rules.core.characters import Foe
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
    wrap,
)
from gm_console.ui.panes.pane import Pane
from gm_console.ui.requests import Choose

_BAR = 5


class FoesPane(Pane):
    title_key = "ui.pane.foes"
    action = "foes"

    def lines(self, width: int, height: int) -> list[Line]:
        context = self.context
        if not context.state.foes:
            return self.window(wrap([Span(context.t("ui.empty.foes"), "dim")], width), height)
        lines = self._grid(width, bars=True)
        lines = lines if len(lines) <= height else self._grid(width, bars=False)
        return self.window(lines, height, current_line(lines))

    def wanted_height(self, width: int, bars: bool) -> int:
        return len(self._grid(width, bars)) if self.context.state.foes else 0

    def _grid(self, width: int, bars: bool) -> list[Line]:
        context = self.context
        foes = context.state.foes
        hp_width = max(len(hp_text(foe)) for foe in foes)
        fixed = 3 + hp_width + max(cell_len(self._traits(foe)) for foe in foes)
        name_width = min(max(cell_len(foe.name) for foe in foes), 24, max(6, width - fixed))
        bar = _BAR if bars and fixed + name_width + _BAR < width else 0
        cells = []
        for foe in foes:
            chosen = foe is context.selected
            tone = "dim strike" if foe.status == "dead" else "accent bold" if chosen else ""
            name = fit_name(foe.name, name_width)
            line = [
                Span("▸" if chosen else " ", "accent", current=chosen),
                Span(name.rstrip(), tone),
                Span(" " * (len(name) - len(name.rstrip()) + 1)),
            ]
            if foe.status == "dead":
                line.append(Span(context.t("ui.flag.felled"), "dim"))
            else:
                line += [*hp_bar(foe, bar), Span(" ")] if bar else []
                line += [
                    Span(fit(hp_text(foe), hp_width, ">"), hp_tone(foe)),
                    Span(f" {self._traits(foe)}", "dim"),
                ]
            size = min(width, fixed + name_width + (bar and bar + 1))
            cells.append(clickable(fit_line(line, size), Choose(foe.id)))
        return flow(cells, width, gap=1)

    def _traits(self, foe: Foe) -> str:
        return self.context.t(
            "ui.foe.traits", armor=foe.armor, damage=foe.damage, pierce=foe.pierce
        )
