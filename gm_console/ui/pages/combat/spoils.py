"""What is suggested once the last foe is out of the fight."""

from collections.abc import Iterator
from typing import Any

from gm_console.rules.combat.defeat import Beaten
from gm_console.rules.combat.foes import ClearFoes
from gm_console.rules.combat.loot import Loot, Looted
from gm_console.rules.combat.scenes import PLAYING, loot_to_share, scene_in_play
from gm_console.rules.combat.staging import SceneStarted
from gm_console.rules.core.characters import Hero
from gm_console.rules.core.content import in_language
from gm_console.rules.core.effects import Felled
from gm_console.rules.core.event import Event
from gm_console.rules.core.time import CALENDAR
from gm_console.rules.downtime.session import SessionEnded
from gm_console.rules.improvising.draws import FINDS, Draw
from gm_console.rules.road.camp import Camped
from gm_console.rules.road.days import Dawn
from gm_console.rules.road.groups import companions, tonight_at
from gm_console.rules.road.journey import Departed
from gm_console.text.scenes import loot_text
from gm_console.ui.context import Context
from gm_console.ui.drawing.offers import Offer
from gm_console.ui.drawing.spans import Span
from gm_console.ui.forms.people import names_of
from gm_console.ui.pages.core.suggestions import suggest
from gm_console.ui.requests import Do, OpenForm

_MOVING_ON = (Dawn, Departed, Camped, SceneStarted, SessionEnded)


def spoils(context: Context) -> Iterator[Offer | None]:
    t, state = context.t, context.state
    if any(foe.status == "alive" for foe in state.foes) or not (hero := context.hero):
        return
    playing = PLAYING.of(state)
    is_today = playing and playing.action > CALENDAR.of(state).turned_by
    since = _since_last_fall(context) if state.foes else None
    if is_today and (prepared := loot_to_share(state)):
        yield from _prepared_loot(context, hero, prepared)
    elif since is not None:
        is_shared = any(isinstance(event, Looted) for event in since)
        yield None if is_shared else Offer(t("ui.scene.share_some"), OpenForm(Loot))
    if since is None:
        return
    if table := context.library().by_name.named(FINDS):
        name = in_language(table.name, t.language)
        yield from suggest(
            context, t("ui.scene.find"), Do([Draw(table=name)]), t("ui.offers.draw", table=name)
        )
    yield Offer(t("ui.scene.clear"), Do([ClearFoes()]))


def _prepared_loot(context: Context, selected: Hero, prepared: dict[str, str]) -> list[Offer]:
    """It goes to those who are at the scene."""
    t, state, scene = context.t, context.state, scene_in_play(context.state)
    there = (
        h for h in state.party if scene and (place := tonight_at(state, h)) and place.id == scene.at
    )
    party = companions(state, next(there, selected))
    amounts: dict[str, Any] = {name: int(n) if n.isdecimal() else n for name, n in prepared.items()}
    about = loot_text(t, prepared)
    if party and len(party) < len(state.party):
        about += f" → {names_of(map(state.hero, party))}"
    if state.settings.ask_dice == "on":
        return [Offer(t("ui.scene.share_some"), OpenForm(Loot, amounts), [Span(about)])]
    return suggest(context, t("ui.scene.share"), Do([Loot(party=party, **amounts)]), about)


def _since_last_fall(context: Context) -> list[Event] | None:
    """`None` unless it was only just now. A wound or two may be seen to before the loot is."""
    since: list[Event] = []
    for event in (event for action in context.lately() for event in reversed(action)):
        if isinstance(event, (Felled, Beaten, *_MOVING_ON)):
            return None if isinstance(event, _MOVING_ON) else since
        since.append(event)
    return None
