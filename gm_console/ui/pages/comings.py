"""What a death or a new hero leaves to be seen to: the dead one's goods, the new one's company."""

from collections.abc import Iterator

from gm_console.rules.core.command import Command
from gm_console.rules.core.effects import Died
from gm_console.rules.core.event import Event
from gm_console.rules.heroes.sheet import HeroAdded
from gm_console.rules.road.camp import JoinCamp
from gm_console.rules.road.groups import groups
from gm_console.rules.road.parting import Follow
from gm_console.rules.road.places import At
from gm_console.ui.forms.fields import names_of
from gm_console.ui.forms.page import Page
from gm_console.ui.pages.suggestions import Suggestion, suggest
from gm_console.ui.requests import OpenForm


def _lately(page: Page, kind: type[Event]) -> set[str]:
    events = (event for action in page.context.lately() for event in action)
    return {id for event in events if isinstance(event, kind) for id in event.about}


def bequests(page: Page) -> Iterator[Suggestion]:
    t, state = page.t, page.state
    owning = [h for h in state.heroes if h.status == "dead" and (h.items or h.supplies or h.silver)]
    for hero in (hero for hero in owning if state.party and hero.id in _lately(page, Died)):
        presets = {"who": hero.id, "item": t.word("everything", "spoken")}
        yield Suggestion(t("ui.offers.bequeath", name=hero.name), OpenForm("give", presets), [])


def company(page: Page) -> Iterator[Suggestion]:
    """For a hero who was added when the others were on the road, or apart."""
    party = groups(page.state)
    nowhere = next((group for group in party if not group.journey and not group.place), None)
    if not (nowhere and party[1:] and _lately(page, HeroAdded).issuperset(nowhere.ids)):
        return
    for group in (group for group in party if group is not nowhere):
        joining: Command = (
            At(who=nowhere.ids, place=group.place.name)
            if group.place and not group.journey
            else Follow(who=nowhere.ids, party=group.ids)
        )
        camp = page.state.camp_of(group.ids[0])
        settling = [JoinCamp(who=nowhere.ids, party=camp.party)] if camp else []
        title = page.t("ui.offers.join", names=names_of(nowhere.heroes))
        yield from suggest(page, title, [joining, *settling], names_of(group.heroes))
