"""Who pays for the road's rations, who gets them back, and how long the food lasts."""

from collections.abc import Iterable

from gm_console.rules.core import effects
from gm_console.rules.core.characters import Hero, Stash
from gm_console.rules.core.effects import SuppliesChanged
from gm_console.rules.core.event import Event, Someone
from gm_console.rules.core.sharing import spread
from gm_console.rules.core.state import GameState, Journey, Traveller
from gm_console.rules.core.turn import Turn
from gm_console.rules.road.groups import groups, members


class RationsShort(Event, kind="rations_short", tone="warn"):
    who: Someone
    short: int


def stock_of(stashes: Iterable[Stash]) -> int:
    return sum(stash.supplies for stash in stashes)


def shortfalls(party: list[Hero], stock: int, days: int) -> list[int]:
    """How many of so many days each hero has no ration for, with a stock that they share."""
    own = [hero.supplies for hero in party]
    shares = spread(stock, own, [days] * len(party))
    return [max(0, days - has - share) for has, share in zip(own, shares, strict=True)]


def charge(turn: Turn, journey: Journey, payers: list[Hero], days: int, tell: bool = False) -> None:
    """Stashes pay before the heroes do, and first for those who would go short."""
    stashes = turn.state.stashes_with(members(turn.state, journey))
    before = [stash.supplies for stash in stashes]
    shares = spread(sum(before), [hero.supplies for hero in payers], [days] * len(payers))
    for hero, share in zip(payers, shares, strict=True):
        traveller = journey.traveller(hero.id)
        assert traveller
        own = min(days - share, hero.supplies)
        traveller.paid += share + own
        hero.supplies -= own
        if tell and own:
            turn.say(SuppliesChanged(who=hero, before=hero.supplies + own, after=hero.supplies))
        if short := days - share - own:
            turn.say(RationsShort(who=hero, short=short))
        for stash in stashes:
            if taken := min(share, stash.supplies):
                stash.supplies, share = stash.supplies - taken, share - taken
                traveller.from_stashes.append((stash.id, taken))
    for stash, had in zip(stashes, before, strict=True):
        if stash.supplies != had:
            turn.say(SuppliesChanged(who=stash, before=had, after=stash.supplies))


def refund(turn: Turn, travellers: list[Traveller], days: int) -> None:
    """Give back what was paid beyond so many days and is not eaten: the heroes' own first."""
    to_stashes: dict[str, int] = {}
    for traveller in travellers:
        if (spare := traveller.paid - max(days, traveller.eaten)) <= 0:
            continue
        own = min(spare, traveller.paid - sum(count for _, count in traveller.from_stashes))
        traveller.paid, spare = traveller.paid - spare, spare - own
        if own:
            effects.change_supplies(turn, turn.state.hero(traveller.hero), own)
        while spare:
            stash, count = traveller.from_stashes.pop()
            back = min(spare, count)
            to_stashes[stash], spare = to_stashes.get(stash, 0) + back, spare - back
            traveller.from_stashes += [(stash, count - back)] if count > back else []
    for stash, count in to_stashes.items():
        effects.change_supplies(turn, turn.state.carrier(stash), count)


def road_ration(state: GameState, hero: Hero) -> Traveller | None:
    """The hero's place in a journey, if a ration paid for it can still be a camp meal."""
    journey = state.journey_of(hero.id) if state.settings.journey_feeds_camp == "on" else None
    traveller = journey.traveller(hero.id) if journey else None
    return traveller if traveller and traveller.eaten < traveller.paid else None


def days_of_food(state: GameState) -> dict[str, int]:
    """By hero: the bag, the rations paid for the days ahead, and a share of the group's stashes."""
    food: dict[str, int] = {}
    for group in groups(state):
        own = [hero.supplies + _paid_ahead(group.journey, hero) for hero in group.heroes]
        stock = stock_of(state.stashes_with(group.heroes))
        shares = spread(stock, own, [stock] * len(own))
        food |= dict(zip(group.ids, map(sum, zip(own, shares, strict=True)), strict=True))
    return food


def _paid_ahead(journey: Journey | None, hero: Hero) -> int:
    if not (journey and (traveller := journey.traveller(hero.id))):
        return 0
    return max(0, traveller.paid - max(traveller.eaten, journey.day - 1))
