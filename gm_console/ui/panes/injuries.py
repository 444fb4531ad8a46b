"""Every injury and scar, with its stat and note."""

from gm_console.rules.combat.health import Cure, Injure
from gm_console.rules.core.characters import Hero
from gm_console.rules.downtime.recover import DAYS_PER_CURE, Recover, days_to_cure
from gm_console.text.catalogue import Wording
from gm_console.ui.context import Context, kept
from gm_console.ui.drawing.spans import Line, Span, clickable, fit, wrap
from gm_console.ui.panes.pane import Pane
from gm_console.ui.requests import OpenForm


def marks(t: Wording, hero: Hero) -> list[Span]:
    return [
        *(Span(t("ui.mark.injury", **mark.model_dump()), "bad") for mark in hero.injuries),
        *(Span(t("ui.mark.scar", **mark.model_dump()), "dim") for mark in hero.scars),
    ]


@kept()
def injury_lines(context: Context, width: int) -> list[Line]:
    lines = []
    for hero in (hero for hero in context.state.heroes if hero.status != "dead"):
        for mark in marks(context.t, hero):
            line = [Span(fit(hero.name, 14).rstrip() + " "), mark]
            form = OpenForm(Cure if hero.injuries else Injure, {"who": hero.id})
            lines += wrap(clickable(line, form), width, 2)
        if hero.injuries and (days := days_to_cure(context.state, hero)) < DAYS_PER_CURE:
            rest = OpenForm(Recover, {"who": hero.id, "days": days, "more": True})
            lines += wrap(
                [Span(f"  {context.t('ui.mark.cure_in', days=days)}", "cool", rest)], width, 2
            )
    return lines


class InjuriesPane(Pane):
    title_key = "ui.pane.injuries"
    action = "injury"

    def lines(self, width: int, height: int) -> list[Line]:
        return self.window(
            injury_lines(self.context, width) or self.empty("injuries", width), height
        )
