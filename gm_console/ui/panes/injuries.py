"""Every injury and scar, with its stat and note."""

from functools import partial
from typing import TYPE_CHECKING

from gm_console.rules.core.characters import Hero
from gm_console.text.catalogue import Texts
from gm_console.ui.panes.pane import Pane
from gm_console.ui.spans import Line, Span, clickable, fit, wrap

if TYPE_CHECKING:
    from gm_console.ui.controller import Controller


def marks(t: Texts, hero: Hero) -> list[Span]:
    return [
        *(Span(t("ui.mark.injury", **mark.model_dump()), "bad") for mark in hero.injuries),
        *(Span(t("ui.mark.scar", **mark.model_dump()), "dim") for mark in hero.scars),
    ]


def injury_lines(controller: "Controller", width: int) -> list[Line]:
    lines = []
    for hero in controller.state.heroes:
        for mark in marks(controller.t, hero):
            line = [Span(fit(hero.name, 14).rstrip() + " "), mark]
            form = partial(controller.open_form, "cure" if hero.injuries else "injure", who=hero.id)
            lines += wrap(clickable(line, form), width, 2)
    return lines


class InjuriesPane(Pane):
    title_key = "ui.pane.injuries"
    action = "injury"

    def lines(self, width: int, height: int) -> list[Line]:
        empty = [Span(self.controller.t("ui.empty.injuries"), "dim")]
        return self.window(injury_lines(self.controller, width) or wrap(empty, width), height)
