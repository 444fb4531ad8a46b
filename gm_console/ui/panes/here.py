"""Who and what is where the selected hero is."""

from typing import cast

from gm_console.rules.combat.scenes import SCENES, scenes_at
from gm_console.rules.combat.staging import StartScene
from gm_console.rules.core.characters import Hero
from gm_console.rules.core.state import GameState
from gm_console.rules.core.subjects import Place
from gm_console.rules.core.whereabouts import WHEREABOUTS, place_of
from gm_console.rules.people.presence import people_at
from gm_console.rules.road.days import Arrived
from gm_console.rules.road.parting import Stopped
from gm_console.rules.road.places import PutAt, place_names
from gm_console.rules.road.roads import ROADS
from gm_console.ui.context import Context, kept
from gm_console.ui.drawing.spans import Line, Span, joined
from gm_console.ui.requests import OpenForm, open_card

_MOST_NAMED = 12


@kept()
def arrivals(context: Context) -> list[Arrived | Stopped | PutAt]:
    """Of the latest action."""
    return [event for event in context.lately()[0] if isinstance(event, Arrived | Stopped | PutAt)]


def hero_in_view(context: Context) -> Hero | None:
    """The selected hero, unless others have only just arrived somewhere."""
    events = [] if context.selection.is_fresh else arrivals(context)
    ids = {one.id for event in events for one in event.party}
    arrived = [hero for hero in context.state.party if hero.id in ids]
    return arrived[0] if arrived and context.hero not in arrived else context.hero


def here_line(context: Context) -> Line:
    """Empty if there is nobody and nothing."""
    place = place_of(context.state, hero) if (hero := hero_in_view(context)) else None
    return _line(context, place.id) if place else []


@kept(GameState.npcs, GameState.places, GameState.stashes, SCENES, ROADS, WHEREABOUTS)
def _line(context: Context, id: str) -> Line:
    t, state, place = context.t, context.state, cast(Place, context.state.places.get(id))
    people = people_at(state, place)
    found = [
        Span(
            t("ui.here.hidden", name=npc.name) if npc.hidden else npc.name,
            "warn" if npc.hidden else "cool",
            open_card(npc.id),
        )
        for npc in people[:_MOST_NAMED]
    ]
    found += [Span(f"+{len(rest)}", "dim", open_card(id))] if (rest := people[_MOST_NAMED:]) else []
    found += [Span(each.name) for each in state.stashes if WHEREABOUTS.of(state).get(each.id) == id]
    found += [
        Span(
            t("ui.here.scene", name=each.name), "accent", OpenForm(StartScene, {"name": each.name})
        )
        for each in scenes_at(state, [id])
    ]
    rooms = place_names(state, ROADS.of(state).doors_from(id))
    if rooms := rooms or [room.name for room in state.places.where("within", id)]:
        found.append(
            Span(t("ui.here.rooms", names=rooms[:_MOST_NAMED]), "", context.request("map"))
        )
    return [Span(f"{t('ui.here.title')}: ", "dim"), *joined(found, ", ")] if found else []
