"""A hero's allies, as they stand under that hero in the party."""

from gm_console.rules.combat.marks import MARKS
from gm_console.rules.core.characters import Ally
from gm_console.rules.core.state import GameState
from gm_console.ui.context import Context, kept
from gm_console.ui.drawing.gauges import hp_bar, hp_text, hp_tone
from gm_console.ui.drawing.spans import Line, Span, clickable, fit_name, flow
from gm_console.ui.requests import Choose

_BAR, _LONGEST_NAME = 5, 18


@kept(GameState.allies, MARKS)
def ally_lines(context: Context, hero: str, selected: str | None, width: int) -> list[Line]:
    own = (ally for ally in context.state.allies if ally.keeper == hero)
    return flow((_chip(context, ally, ally.id == selected) for ally in own), width)


def _chip(context: Context, ally: Ally, is_selected: bool) -> Line:
    t, tone = context.t, "accent bold" if is_selected else "cool"
    line = [Span("▸" if is_selected else "↳", "accent" if is_selected else "dim")]
    line.append(Span(fit_name(ally.name, _LONGEST_NAME).rstrip(), tone))
    if ally.status == "dead":
        line.append(Span(f" {t('ui.flag.dead')}", "dim"))
    else:
        line += [Span(" "), *hp_bar(ally, _BAR), Span(f" {hp_text(ally)}", hp_tone(ally))]
        flags = [*MARKS.of(context.state).get(ally.id, ())]
        flags += [t("ui.ally.owed", silver=ally.owed)] if ally.is_long_unpaid else []
        line += [Span(f" {flag}", "warn") for flag in flags]
    return clickable(line, Choose(ally.id))
