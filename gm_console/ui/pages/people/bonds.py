"""The Bonds tab: who is bound to whom, and the campaign's NPCs and communities."""

from collections.abc import Iterator
from functools import partial

from gm_console.rules.core.base import MAX_BOND
from gm_console.rules.core.characters import Bond
from gm_console.rules.core.state import GameState
from gm_console.rules.people.bond_moves import Forge, StrainBond
from gm_console.rules.people.bonds import Relate, WriteBond
from gm_console.rules.people.cast import AddCommunity, AddNpc, Meet
from gm_console.text.catalogue import Wording
from gm_console.ui.context import Context, kept
from gm_console.ui.drawing.spans import Line, Span, clickable, wrap
from gm_console.ui.entries import Entries
from gm_console.ui.forms.cells import Button
from gm_console.ui.forms.layout import SPACE, Prose, Ready, Row, label, prose
from gm_console.ui.forms.page import Page
from gm_console.ui.requests import OpenForm, open_card

_AT_ONCE = 20
_COMMANDS = (WriteBond, Relate, Forge, StrainBond, AddNpc, AddCommunity, Meet)


def bond_line(t: Wording, state: GameState, bond: Bond) -> Line:
    """`●○· Vesna 1/2`: in force, spent, and never written."""
    if not bond.written and not bond.phrase:
        return []
    figures = f"{bond.value}/{bond.written}" if bond.spent else str(bond.value)
    return [
        Span("●" * bond.value, "accent"),
        Span("○" * bond.spent, "warn"),
        Span("·" * (MAX_BOND - bond.written) + " ", "dim"),
        Span(f"{state.name_of(bond.other)} {figures}"),
        Span(t("ui.bonds.about", past=bond.past, phrase=bond.phrase), "dim"),
    ]


@kept(GameState.npcs)
def _cast_lines(context: Context, first: int, last: int, width: int) -> list[Line]:
    t, cast, lines = context.t, context.state.npcs, []
    for npc in (cast[at] for at in range(first, last)):
        community = cast.get(npc.community)
        kind = community.name if community else t(f"ui.bonds.{npc.role}")
        line = [Span(npc.name, "cool"), Span(f" ({kind}) ", "dim"), Span(npc.note)]
        line += [Span(f" {t('ui.card.hidden')}", "warn")] if npc.hidden else []
        lines += wrap(clickable(line, open_card(npc.id)), width, 2)
    return lines


class BondsPage(Page[Entries]):
    tab, is_tab, takes_letters = "bonds", True, False
    _part = 0

    def rows(self) -> Iterator[Row]:
        t, state = self.t, self.state
        yield [
            Button(each, t(f"ui.bonds.button.{each.verb}"), action=OpenForm(each, returns=True))
            for each in _COMMANDS
        ]
        yield SPACE
        for hero in state.heroes:
            lines = [line for bond in hero.bonds if (line := bond_line(t, state, bond))]
            yield from [prose(hero.name, "bold")] if lines else []
            yield from (Prose([Span(" "), *line], 5) for line in lines)
        if not any(hero.bonds for hero in state.heroes):
            yield prose(t("ui.empty.bonds"), "dim")
        yield from self._people()

    def _people(self) -> Iterator[Row]:
        """A long cast is shown a part at a time, the newest part first."""
        t, cast = self.t, self.state.npcs
        part = self._part % max(1, -(-len(cast) // _AT_ONCE))
        last = len(cast) - part * _AT_ONCE
        first = max(0, last - _AT_ONCE)
        if len(cast) > _AT_ONCE:
            yield [
                label(t("ui.bonds.part", first=first + 1, last=last, count=len(cast)), "dim"),
                *(
                    Button(name, t(f"ui.bonds.{name}"), action=partial(self._turn_to, part + step))
                    for name, step in (("earlier", 1), ("later", -1))
                ),
            ]
        yield Ready(_cast_lines(self.context, first, last, self.width))

    def _turn_to(self, part: int) -> None:
        self._part = part
