"""Loot, shared out evenly."""

from collections.abc import Sequence
from typing import Annotated

from gm_console.rules.combat.scenes import PLAYING
from gm_console.rules.core import effects
from gm_console.rules.core.diced import Diced
from gm_console.rules.core.event import Event, Someone
from gm_console.rules.core.fields import Number, Party, Role
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.sharing import even_shares
from gm_console.rules.core.turn import Turn
from gm_console.rules.road.groups import usual_party

Haul = Annotated[int, Number(dice=True)]


class Looted(Event, kind="looted", tone="good", section="story", public="party silver supplies"):
    party: Sequence[Someone]
    silver: int
    supplies: int


class Loot(Diced):
    verb = "loot"

    silver: Annotated[Haul, Role.SILVER] = 0
    supplies: Annotated[Haul, Role.SUPPLIES] = 0
    party: Annotated[Party, Role.GROUP] = None

    def apply(self, turn: Turn) -> None:
        if not (self.silver or self.supplies or self.diced):
            raise Refusal("nothing_to_share", field="silver")
        chosen = usual_party(turn, self.party)
        party = [hero for hero in turn.state.party if hero in chosen]
        turn.say(Looted(party=party, silver=self.silver, supplies=self.supplies))
        changes = ((effects.change_silver, self.silver), (effects.change_supplies, self.supplies))
        for change, total in changes:
            for hero, share in zip(party, even_shares(total, len(party)), strict=True):
                if share:
                    change(turn, hero, share)
        if playing := PLAYING.of(turn.state):
            playing.looted = True
