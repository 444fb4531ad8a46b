"""Getting ready for the road: a stash, sharing supplies, and buying what is short."""

from collections.abc import Iterable, Sequence
from typing import Annotated, NamedTuple, Self

from gm_console.rules.core import effects
from gm_console.rules.core.characters import Carrier, Hero, Stash
from gm_console.rules.core.command import Command, Library
from gm_console.rules.core.effects import LoadChanged
from gm_console.rules.core.event import Event, Someone
from gm_console.rules.core.fields import (
    CARRIERS,
    Count,
    Days,
    KeeperId,
    MaybeCount,
    Name,
    Party,
    Role,
    Who,
)
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.sharing import even_shares, even_split, spread
from gm_console.rules.core.state import GameState
from gm_console.rules.core.turn import Turn, not_dead
from gm_console.rules.gear.goods import SUPPLIES, good_named
from gm_console.rules.road.groups import common_place, usual_party
from gm_console.rules.road.places import put
from gm_console.rules.road.rations import eaters, means, shortfalls, stock_of


class StashAdded(Event, kind="stash_added"):
    who: Someone
    keeper: Someone | None
    supplies: int
    silver: int


class StashStays(Event, kind="stash_stays", tone="warn"):
    who: Someone


class Shared(Event, kind="shared"):
    party: Sequence[Someone]
    supplies: int


class Provisioned(Event, kind="provisioned", public="silver"):
    days: int
    count: int
    silver: int


class WellStocked(Event, kind="well_stocked"):
    days: int


class AddStash(Command):
    verb = "stash add"
    positional = ("name",)
    is_play = False

    name: Name
    keeper: Annotated[KeeperId, Role.KEEPER] = None
    load: MaybeCount = None
    supplies: Annotated[Count, Role.SUPPLIES] = 0
    silver: Annotated[Count, Role.SILVER] = 0

    def apply(self, turn: Turn) -> None:
        keeper = turn.state.hero(self.keeper) if self.keeper else None
        if keeper:
            not_dead(keeper)
        values = self.values() | {
            "name": turn.claim_name(self.name),
            "keeper": keeper and keeper.id,
        }
        turn.state.stashes.append(stash := Stash(id=turn.new_id("stash", self.name), **values))
        turn.say(StashAdded(who=stash, keeper=keeper, supplies=stash.supplies, silver=stash.silver))
        if not keeper:
            put(turn.state, [stash.id], common_place(turn.state))
            turn.say(StashStays(who=stash))
        if stash.load_band != "light":
            turn.say(LoadChanged(who=stash, load=stash.load_band, weight=stash.weight))


class Share(Command):
    verb = "share"

    party: Annotated[Party, Role.GROUP] = None

    def apply(self, turn: Turn) -> None:
        chosen = usual_party(turn, self.party)
        party = [hero for hero in turn.state.party if hero in chosen]
        total = sum(hero.supplies for hero in party)
        turn.say(Shared(party=party, supplies=total))
        for hero, share in zip(party, even_shares(total, len(party)), strict=True):
            if share != hero.supplies:
                effects.change_supplies(turn, hero, share - hero.supplies)


class Shopping(NamedTuple):
    short: list[int]
    """The rations that each of the eaters lacks."""
    stowed: dict[str, int]
    """Where those go once they are bought, by the id of the stash or the bag's owner."""


def shopping(state: GameState, heroes: list[Hero], days: int) -> Shopping:
    stashes, party = state.stashes_with(heroes), eaters(state, heroes)
    short = shortfalls(party, stock_of(stashes), days)
    stowed, left = {}, sum(short)
    for stash in stashes:
        room = left if stash.load is None else max(0, stash.load - int(stash.weight))
        stowed[stash.id] = min(left, room)
        left -= stowed[stash.id]
    # What the stashes cannot hold goes to whoever has least.
    own = means(party, days)
    in_bags = spread(left, own, [max(0, days - has) for has in own])
    return Shopping(short, stowed | {h.id: n for h, n in zip(party, in_bags, strict=True)})


class Provision(Command):
    verb = "provision"

    days: Annotated[Days, Role.DAYS]
    price: MaybeCount = None
    party: Annotated[Party, Role.GROUP] = None
    payer: Annotated[list[str] | None, Who(CARRIERS, many=True), Role.PAYER] = None

    def pinned(self, state: GameState, library: Library) -> Self:
        entry = good_named(library().goods, SUPPLIES) if self.price is None else None
        return self.with_(price=entry.price) if entry else self

    def apply(self, turn: Turn) -> None:
        if self.price is None:
            raise Refusal("not_in_packs", field="price", name=SUPPLIES)
        party = usual_party(turn, self.party)
        short, stowed = shopping(turn.state, party, self.days)
        if not any(short):
            turn.say(WellStocked(days=self.days))
            return
        bills = dict.fromkeys((hero.id for hero in party), 0)
        for eater, count in zip(eaters(turn.state, party), short, strict=True):
            bills[turn.state.leader(eater.id).id] += count * self.price
        costs = list(bills.values())
        turn.say(Provisioned(days=self.days, count=sum(short), silver=sum(costs)))
        for id, count in stowed.items():
            if count:
                effects.change_supplies(turn, turn.state.carrier(id), count)
        for who, cost in self._bills(turn, party, costs):
            if cost > who.silver:
                raise Refusal(
                    "cannot_provision", field="payer", who=who.name, has=who.silver, needs=cost
                )
            if cost:
                effects.change_silver(turn, who, -cost)

    def _bills(
        self, turn: Turn, party: list[Hero], costs: list[int]
    ) -> Iterable[tuple[Carrier, int]]:
        """Each pays for their own, or the payers share it all as evenly as their purses allow."""
        if not self.payer:
            return zip(party, costs, strict=True)
        payers = turn.carriers(self.payer)
        for who in payers:
            not_dead(who)
        purses = [who.silver for who in payers]
        if sum(purses) < sum(costs):
            names = [who.name for who in payers]
            raise Refusal(
                "cannot_provision", field="payer", who=names, has=sum(purses), needs=sum(costs)
            )
        return zip(payers, even_split(sum(costs), purses), strict=True)
