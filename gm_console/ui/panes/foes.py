"""The foes in the scene."""

from rich.cells import cell_len

from gm_console.rules.combat.foes import Spare
from gm_console.rules.combat.marks import MARKS
from gm_console.rules.core.characters import Foe
from gm_console.rules.core.state import GameState
from gm_console.text.retelling import tally
from gm_console.ui.context import Context, kept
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
)
from gm_console.ui.panes.pane import Pane
from gm_console.ui.requests import Choose, OpenForm

_BAR = 5
_MARKED = " !"
"""As on a hero's row, it says that there is more to see."""


class FoesPane(Pane):
    title_key = "ui.pane.foes"
    action = "foes"

    def lines(self, width: int, height: int) -> list[Line]:
        if not self.context.state.foes:
            return self.window(self.empty("foes", width), height)
        lines = _lines(self.context, width, height)
        return self.window(lines, height, current_line(lines))

    def wanted_height(self, width: int) -> int:
        return len(_lines(self.context, width, 0))


def _lines(context: Context, width: int, height: int) -> list[Line]:
    """The living, with bars if they then fit the height; and the fallen in one line."""
    selected = context.selected.id if isinstance(context.selected, Foe) else None
    lines = _standing(context, selected, width, _BAR) + (fallen := _fallen(context))
    return lines if len(lines) <= height else _standing(context, selected, width, 0) + fallen


@kept(GameState.foes, MARKS)
def _standing(context: Context, selected: str | None, width: int, bar: int) -> list[Line]:
    foes = [(foe, _traits(context, foe)) for foe in context.state.foes if foe.status == "alive"]
    if not foes:
        return []
    hp_width = max(len(hp_text(foe)) for foe, _ in foes)
    fixed = 3 + hp_width + max(cell_len(traits) for _, traits in foes)
    name_width = min(max(cell_len(foe.name) for foe, _ in foes), 24, max(6, width - fixed))
    bar = bar if fixed + name_width + bar < width else 0
    size = min(width, fixed + name_width + (bar and bar + 1))
    cells = []
    for foe, traits in foes:
        chosen = foe.id == selected
        line = [
            Span("▸" if chosen else " ", "accent", current=chosen),
            Span(f"{fit_name(foe.name, name_width)} ", "accent bold" if chosen else ""),
            *([*hp_bar(foe, bar), Span(" ")] if bar else []),
            Span(fit(hp_text(foe), hp_width, ">"), hp_tone(foe)),
            Span(f" {traits}", "dim"),
        ]
        cells.append(clickable(fit_line(line, size), Choose(foe.id)))
    return flow(cells, width, gap=1)


def _fallen(context: Context) -> list[Line]:
    """A line for each way in which some are out of the fight."""
    lines, selected = [], context.selected
    for status in ("yielded", "captured", "fled", "dead"):
        if not (foes := [foe for foe in context.state.foes if foe.status == status]):
            continue
        others = {foe.id: foe.name for foe in foes if foe is not selected}
        names = [Span(f"▸{foe.name}", "accent", current=True) for foe in foes if foe is selected]
        names += [Span(name, "dim") for name in tally(others)]
        heading = context.t("ui.flag.felled" if status == "dead" else f"ui.foe.{status}")
        line = [Span(f" {heading}: ", "dim"), *joined(names, ", ")]
        lines.append(clickable(line, OpenForm(Spare) if status == "dead" else Choose(foes[0].id)))
    return lines


def _traits(context: Context, foe: Foe) -> str:
    traits = context.t("ui.foe.traits", armor=foe.armor, damage=foe.damage, pierce=foe.pierce)
    traits += f" {context.t('ui.foe.lurks')}" if foe.lurking else ""
    return traits + _MARKED if foe.id in MARKS.of(context.state) else traits
