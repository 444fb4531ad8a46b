"""Who pays for the road's rations, who gets them back, and how long the food lasts."""

from collections.abc import Iterable

from gm_console.rules.core import effects
from gm_console.rules.core.characters import Ally, Carrier, Hero, Member, Stash
from gm_console.rules.core.effects import SuppliesChanged
from gm_console.rules.core.event import Event, Someone
from gm_console.rules.core.sharing import spread
from gm_console.rules.core.state import GameState, Journey, Traveller
from gm_console.rules.core.turn import Turn
from gm_console.rules.road.groups import groups, members


class RationsShort(Event, kind="rations_short", tone="warn"):
    who: Someone
    short: int


class FedByHero(Event, kind="fed_by_hero"):
    who: Someone
    hero: Someone
    count: int


def stock_of(stashes: Iterable[Stash]) -> int:
    return sum(stash.supplies for stash in stashes)


def eaters(state: GameState, heroes: list[Hero]) -> list[Member]:
    """The heroes, and then those of their allies who need food."""
    allies = state.allies_with([hero.id for hero in heroes])
    return [*heroes, *(ally for ally in allies if not ally.forages)]


def means(party: list[Member], days: int) -> list[int]:
    """What each has for so many days, once the heroes have spared their allies what they can."""
    has = {one.id: one.supplies for one in party}
    for ally in (one for one in party if isinstance(one, Ally) and one.keeper in has):
        lent = max(0, min(days - has[ally.id], has[ally.keeper] - days))
        has[ally.id], has[ally.keeper] = has[ally.id] + lent, has[ally.keeper] - lent
    return list(has.values())


def shortfalls(party: list[Member], stock: int, days: int) -> list[int]:
    """How many of so many days each has no ration for, with a stock that they share."""
    own = means(party, days)
    shares = spread(stock, own, [days] * len(party))
    return [max(0, days - has - share) for has, share in zip(own, shares, strict=True)]


def charge(
    turn: Turn, journey: Journey, payers: list[Member], days: int, tell: bool = False
) -> None:
    """Stashes pay first, and first for those who would go short. An ally's hero pays last."""
    state = turn.state
    stashes = state.stashes_with(members(state, journey))
    before = [stash.supplies for stash in stashes]
    shares = spread(sum(before), means(payers, days), [days] * len(payers))
    for who, share in zip(payers, shares, strict=True):
        traveller, short = _traveller(journey, who), days - share
        for stash in stashes:
            if taken := min(share, stash.supplies):
                stash.supplies, share = stash.supplies - taken, share - taken
                traveller.from_stashes.append((stash.id, taken))
        bags: list[Member] = [who, state.leader(who.id)] if isinstance(who, Ally) else [who]
        for bag in bags:
            if not (taken := min(short, bag.supplies)):
                continue
            bag.supplies, short = bag.supplies - taken, short - taken
            if isinstance(who, Ally):
                traveller.from_stashes.append((bag.id, taken))
            if bag is not who:
                turn.say(FedByHero(who=who, hero=bag, count=taken))
            elif tell:
                turn.say(SuppliesChanged(who=who, before=who.supplies + taken, after=who.supplies))
        traveller.paid += days - short
        if short:
            turn.say(RationsShort(who=who, short=short))
    for stash, had in zip(stashes, before, strict=True):
        if stash.supplies != had:
            turn.say(SuppliesChanged(who=stash, before=had, after=stash.supplies))


def _traveller(journey: Journey, who: Member) -> Traveller:
    """For an ally who has no rations yet, the days behind count as paid and eaten."""
    if not (traveller := journey.traveller(who.id)):
        behind = journey.day - 1
        journey.allies.append(traveller := Traveller(hero=who.id, paid=behind, eaten=behind))
    return traveller


def catch_up(turn: Turn, journey: Journey, late: list[Member]) -> None:
    """Whoever joins a journey has eaten today, and pays for the days ahead."""
    for who in late:
        _traveller(journey, who).paid = journey.day
    charge(turn, journey, late, journey.days - journey.day, tell=True)


def take_off_road(turn: Turn, allies: list[Ally]) -> None:
    """Their rations for the days ahead go back to whoever paid them."""
    ids = {ally.id for ally in allies}
    for journey in turn.state.journeys:
        refund(turn, [each for each in journey.allies if each.hero in ids], journey.day)
        journey.allies = [each for each in journey.allies if each.hero not in ids]


def refund(turn: Turn, travellers: list[Traveller], days: int) -> None:
    """Give back what was paid beyond so many days and is not eaten: the heroes' own first."""
    to_stashes: dict[str, int] = {}
    for traveller in travellers:
        if (spare := traveller.paid - max(days, traveller.eaten)) <= 0:
            continue
        who, listed = turn.state.member(traveller.hero), sum(n for _, n in traveller.from_stashes)
        own = (
            min(spare, traveller.paid - listed) if isinstance(who, Hero) else max(0, spare - listed)
        )
        traveller.paid, spare = traveller.paid - spare, spare - own
        if own:
            effects.change_supplies(turn, who, own)
        while spare:
            stash, count = traveller.from_stashes.pop()
            back = min(spare, count)
            to_stashes[stash], spare = to_stashes.get(stash, 0) + back, spare - back
            traveller.from_stashes += [(stash, count - back)] if count > back else []
    for stash, count in to_stashes.items():
        # One who paid may have left the party since.
        if isinstance(payer := turn.state.anyone(stash), Carrier):
            effects.change_supplies(turn, payer, count)


def road_ration(state: GameState, who: Member) -> Traveller | None:
    """Their place in a journey, if a ration paid for it can still be a camp meal."""
    journey = state.journey_of(state.leader(who.id).id)
    is_meal = state.settings.journey_feeds_camp == "on"
    traveller = journey.traveller(who.id) if journey and is_meal else None
    return traveller if traveller and traveller.eaten < traveller.paid else None


def days_of_food(state: GameState) -> dict[str, int]:
    """By id: the bag, the rations paid for the days ahead, and a share of the group's stashes."""
    food: dict[str, int] = {}
    for group in groups(state):
        own: dict[str, int] = {}
        for hero in group.heroes:
            household = eaters(state, [hero])
            has = [_paid_ahead(group.journey, one) for one in household]
            has[1:] = [n + ally.supplies for n, ally in zip(has[1:], household[1:], strict=True)]
            own |= _shared(hero.supplies, {o.id: n for o, n in zip(household, has, strict=True)})
        food |= _shared(stock_of(state.stashes_with(group.heroes)), own)
    return food


def _shared(stock: int, has: dict[str, int]) -> dict[str, int]:
    if not (stock and len(has) > 1):
        return {id: n + stock for id, n in has.items()}
    shares = spread(stock, list(has.values()), [stock] * len(has))
    return {id: has[id] + share for id, share in zip(has, shares, strict=True)}


def days_to_feed(journey: Journey, who: Member) -> int:
    """With today, unless today's ration has been eaten."""
    traveller = journey.traveller(who.id)
    return journey.days - max(traveller.eaten if traveller else 0, journey.day - 1)


def _paid_ahead(journey: Journey | None, who: Member) -> int:
    if not (journey and (traveller := journey.traveller(who.id))):
        return 0
    return max(0, traveller.paid - max(traveller.eaten, journey.day - 1))
