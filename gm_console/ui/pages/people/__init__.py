"""Bonds, NPCs and communities."""

from collections.abc import Iterator

from gm_console.rules.core.characters import Bond
from gm_console.rules.core.meeting import reunions
from gm_console.rules.improvising.draws import NewNpc
from gm_console.rules.people.allies import AddAlly, DropAlly
from gm_console.rules.people.ally_moves import Pay
from gm_console.rules.people.bond_moves import Forge, StrainBond
from gm_console.rules.people.bonds import Rebond, Relate, WriteBond
from gm_console.rules.people.cast import AddCommunity, AddNpc
from gm_console.ui.context import Context
from gm_console.ui.drawing.offers import Offer
from gm_console.ui.forms.page import AnyPage
from gm_console.ui.forms.part import Part
from gm_console.ui.keymap import Action
from gm_console.ui.pages.core.command import CommandPage
from gm_console.ui.pages.people.allies import (
    AllyPage,
    after_a_death,
    orphans,
    takings_along,
    wages_due,
)
from gm_console.ui.pages.people.bonds import BondsPage
from gm_console.ui.requests import OpenForm, OpenTab, Presets


class _PairPage(CommandPage):
    """It goes round the party's pairs, so that a table's bonds are entered in one run."""

    def _is_written(self, bond: Bond | None) -> bool:
        return bool(
            bond and (bond.phrase if self.command is Relate else bond.written or bond.phrase)
        )

    def _next_pair(self, first: str | None) -> Presets:
        party = sorted(self.state.party, key=lambda hero: hero.id != first)
        pairs = ((hero, other) for hero in party for other in self.state.party if other is not hero)
        unwritten = (pair for pair in pairs if not self._is_written(pair[0].bond_with(pair[1].id)))
        return next(({"who": hero.id, "other": other.id} for hero, other in unwritten), {})

    def likely(self) -> Presets:
        who = self.presets.get("who") or getattr(self.context.hero, "id", None)
        pair = self._next_pair(who)
        return pair if pair.get("who") == who else {}

    def next_page(self) -> AnyPage | None:
        """One that was opened for a hero in particular leads back to where it came from."""
        if list(self.presets) == ["who"] or not (
            pair := self._next_pair(self.fields().value("who"))
        ):
            return None
        return self.again(pair)


class _RebondPage(CommandPage):
    def likely(self) -> Presets:
        """From the strongest bond to the weakest."""
        if not (hero := self.context.hero):
            return {}
        points = {bond.other: bond.written for bond in hero.bonds}
        others = sorted(
            (each.id for each in self.state.party if each is not hero),
            key=lambda id: points.get(id, 0),
        )
        return {"weaker": others[-1], "stronger": others[0]} if others else {}


def _reunions(context: Context) -> Iterator[Offer]:
    for hero, bond in reunions(context.state):
        other = context.state.anyone(bond.other)
        text = context.t("events.long_apart", who=hero.name, target=other.name, days=bond.apart)
        yield Offer(text, OpenForm(StrainBond, {"who": hero.id, "target": other.id, "time": True}))


PART = Part(
    actions=(Action("bonds", ("b",), OpenTab("bonds")), Action("ally", (), OpenForm(AddAlly))),
    tabs={"bonds": BondsPage},
    forms={WriteBond: _PairPage, Relate: _PairPage, Rebond: _RebondPage, AddAlly: AllyPage},
    related=((Forge, AddNpc, NewNpc, AddCommunity), (AddAlly, Pay, DropAlly)),
    waiting=(_reunions,),
    suggested=(after_a_death, wages_due),
    in_menu=(orphans, takings_along),
)
