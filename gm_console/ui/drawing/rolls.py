"""A roll as the GM's desk and the players' screen both show it."""

from gm_console.engine.players import SeenRoll
from gm_console.rules.core.state import Roll
from gm_console.text.catalogue import Wording
from gm_console.text.sentences import arithmetic, roll_heading
from gm_console.ui.drawing.spans import Line, Span


def heading(t: Wording, hero: str, roll: Roll | SeenRoll) -> Line:
    return [Span(hero, "bold"), Span(f" · {roll_heading(t, roll)}")]


def sum_line(t: Wording, roll: Roll | SeenRoll) -> Line:
    badge = Span(
        f" {t(f'terms.tier.{roll.tier}').upper()} ".replace(" ", "\xa0"),
        f"{roll.tier} reverse bold",
    )
    if roll.dice is None:
        return [Span(t("ui.roll.too_heavy") + " "), badge]
    return [Span(arithmetic(t, roll) + "  "), badge]
