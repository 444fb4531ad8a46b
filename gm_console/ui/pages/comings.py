"""What a death or a new hero leaves to be seen to: the dead one's goods, the new one's company."""

from collections.abc import Iterator
from itertools import takewhile

from gm_console.rules.core.command import Command
from gm_console.rules.core.effects import Died
from gm_console.rules.core.event import Event
from gm_console.rules.heroes.sheet import HeroAdded
from gm_console.rules.road.camp import JoinCamp, JoinedCamp
from gm_console.rules.road.days import DayPassed
from gm_console.rules.road.groups import groups, groups_with
from gm_console.rules.road.journey import Departed
from gm_console.rules.road.parting import Follow, Followed, Stopped
from gm_console.rules.road.places import At, PutAt
from gm_console.ui.forms.fields import names_of
from gm_console.ui.forms.page import Page
from gm_console.ui.pages.suggestions import Suggestion, suggest
from gm_console.ui.requests import OpenForm

_GOINGS = (Departed, Stopped, Followed, PutAt, JoinedCamp, DayPassed)


def _lately(page: Page) -> Iterator[Event]:
    return (event for action in page.context.lately() for event in action)


def bequests(page: Page) -> Iterator[Suggestion]:
    t, state = page.t, page.state
    owning = [h for h in state.heroes if h.status == "dead" and (h.items or h.supplies or h.silver)]
    dead = {event.who.id for event in _lately(page) if isinstance(event, Died)} if owning else ()
    for hero in (hero for hero in owning if state.party and hero.id in dead):
        presets = {"who": hero.id, "item": t.word("everything", "spoken")}
        yield Suggestion(t("ui.offers.bequeath", name=hero.name), OpenForm("give", presets), [])


def company(page: Page) -> Iterator[Suggestion]:
    """For a hero who was added when the others were on the road, or apart."""
    state = page.state
    if not (party := groups(state))[1:]:
        return
    own = next(iter(groups_with(state, new := _unplaced(page))), None)
    if not own or own.journey:
        return
    heroes = [hero for hero in own.heroes if hero.id in new]
    who, title = [hero.id for hero in heroes], page.t("ui.offers.join", names=names_of(heroes))
    for group in (group for group in party if group != own):
        joining: Command
        if camp := state.camp_of(group.ids[0]):
            joining = JoinCamp(who=who, party=camp.party)
        elif group.place and not group.journey:
            joining = At(who=who, place=group.place.name)
        else:
            joining = Follow(who=who, party=group.ids)
        yield from suggest(page, title, [joining], names_of(group.heroes))


def _unplaced(page: Page) -> set[str]:
    """The heroes who have been added today, since anybody last went anywhere."""
    since = takewhile(lambda event: not isinstance(event, _GOINGS), _lately(page))
    return {event.who.id for event in since if isinstance(event, HeroAdded)}
