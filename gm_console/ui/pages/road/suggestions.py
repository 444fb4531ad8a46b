"""What the road suggests: armour after a warning, and company for a new hero."""

from collections.abc import Iterator
from itertools import takewhile

from gm_console.rules.core.command import Command
from gm_console.rules.gear.belongings import Armor
from gm_console.rules.heroes.sheet import HeroAdded
from gm_console.rules.road.camp import JoinCamp, JoinedCamp
from gm_console.rules.road.days import DayPassed
from gm_console.rules.road.groups import groups, groups_with, members
from gm_console.rules.road.journey import Departed
from gm_console.rules.road.parting import Follow, Followed, Stopped
from gm_console.rules.road.places import At, PutAt
from gm_console.rules.road.watch import Watch, has_watched
from gm_console.ui.context import Context
from gm_console.ui.drawing.offers import Offer
from gm_console.ui.forms.people import names_of
from gm_console.ui.pages.core.suggestions import suggest
from gm_console.ui.requests import Do

_GOINGS = (Departed, Stopped, Followed, PutAt, JoinedCamp, DayPassed)


def arming(context: Context) -> list[Offer]:
    """A strong Watch gives the camp time to put its armour back on."""
    state, roll = context.state, context.state.last_roll
    if not (roll and (roll.verb, roll.tier) == (Watch.verb, "strong")):
        return []
    camp = state.camp_of(roll.hero)
    heroes = members(state, camp) if camp and has_watched(state, camp, roll.hero) else []
    if not (bare := [h for h in heroes if h.armor_off and h.gear_armor and not h.form]):
        return []
    action = Do([Armor(who=[hero.id for hero in bare], worn="on")])
    return suggest(context, context.t("ui.offers.arm"), action, names_of(bare))


def company(context: Context) -> Iterator[Offer]:
    """For a hero who was added when the others were on the road, or apart."""
    state = context.state
    if not (party := groups(state))[1:]:
        return
    lately = (event for action in context.lately() for event in action)
    since_anyone_went = takewhile(lambda event: not isinstance(event, _GOINGS), lately)
    new = {event.who.id for event in since_anyone_went if isinstance(event, HeroAdded)}
    own = next(iter(groups_with(state, new)), None)
    if not own or own.journey:
        return
    heroes = [hero for hero in own.heroes if hero.id in new]
    who, title = [hero.id for hero in heroes], context.t("ui.offers.join", names=names_of(heroes))
    for group in (group for group in party if group != own):
        joining: Command
        if camp := state.camp_of(group.ids[0]):
            joining = JoinCamp(who=who, party=camp.party)
        elif group.place and not group.journey:
            joining = At(who=who, place=group.place.name)
        else:
            joining = Follow(who=who, party=group.ids)
        yield from suggest(context, title, Do([joining]), names_of(group.heroes))
