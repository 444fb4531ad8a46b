"""The Bonds tab: who is bound to whom, and the campaign's NPCs and communities."""

from collections.abc import Iterator
from functools import partial

from gm_console.rules.core.characters import MAX_BOND, Bond
from gm_console.rules.core.state import GameState
from gm_console.text.catalogue import Texts
from gm_console.ui.forms.layout import SPACE, Prose, Row, prose
from gm_console.ui.forms.page import Page
from gm_console.ui.spans import Line, Span, clickable

_VERBS = ("bond", "relate", "forge", "test", "npc add", "community add")


def bond_line(t: Texts, state: GameState, bond: Bond) -> Line:
    """`●○· Vesna 1/2`: in force, spent, and never written."""
    if not bond.written and not bond.phrase:
        return []
    figures = f"{bond.value}/{bond.written}" if bond.spent else str(bond.value)
    return [
        Span("●" * bond.value, "accent"),
        Span("○" * bond.spent, "warn"),
        Span("·" * (MAX_BOND - bond.written) + " ", "dim"),
        Span(f"{state.anyone(bond.other).name} {figures}"),
        Span(t("ui.bonds.about", past=bond.past, phrase=bond.phrase), "dim"),
    ]


class BondsPage(Page):
    def rows(self) -> Iterator[Row]:
        t, state, open_form = self.t, self.state, self.controller.open_form
        yield [
            self.button(verb, t(f"ui.bonds.button.{verb}"), partial(open_form, verb, self))
            for verb in _VERBS
        ]
        yield SPACE
        for hero in state.heroes:
            lines = [line for bond in hero.bonds if (line := bond_line(t, state, bond))]
            yield from [prose(hero.name, "bold")] if lines else []
            yield from (Prose([Span(" "), *line], 5) for line in lines)
        if not any(hero.bonds for hero in state.heroes):
            yield prose(t("ui.empty.bonds"), "dim")
        for npc in state.npcs:
            community = state.find(npc.community)
            kind = community.name if community else t(f"ui.bonds.{npc.role}")
            line = [Span(npc.name, "cool"), Span(f" ({kind}) ", "dim"), Span(npc.note)]
            yield Prose(clickable(line, partial(open_form, "set", self, who=npc.id)), 2)
