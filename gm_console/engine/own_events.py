"""What an action did to one hero, as their player may read it."""

from collections.abc import Iterator

from gm_console.engine.knowledge import Knowledge, under_names_of_today
from gm_console.engine.public_text import public_text
from gm_console.rules.combat.fight import Dealt
from gm_console.rules.core.cover import BlowTaken
from gm_console.rules.core.effects import Harmed
from gm_console.rules.core.event import Event, Mention
from gm_console.rules.core.roll_events import Rolled

_TOLD = """
    rolled too_heavy picked dismissed pulled tested forged harmed healed dying died survived scarred
    cured fate fate_capped xp supplies silver counter gave_supplies gave_silver gave_item
    from_the_bag level_stat level_move bond_written related rested unrested reverted
    open_to_trouble picks_unused exposed insight hero_added outfitted
""".split()  # noqa: SIM905
"""Each says no more than the hero's own sheet and the last roll do."""


def own_events(known: Knowledge, hero: Mention, events: list[Event]) -> Iterator[Event]:
    shields = {event.who.id for event in events if isinstance(event, BlowTaken)}
    for event in events:
        who = getattr(event, "who", None)
        if isinstance(event, Harmed) and event.who.id not in (hero.id, *shields):
            # The armour and the HP of whoever was struck are the GM's.
            yield Dealt(who=hero, terms=event.terms, total=max(0, sum(event.terms)))
        elif event.kind in _TOLD and who and who.id == hero.id and _is_open(known, event):
            texts = {n: public_text(v) for n, v in event.values().items() if isinstance(v, str)}
            event = under_names_of_today(event.with_(**texts), known.state)
            if isinstance(event, Rolled):
                event = event.with_(parts=[p.model_copy(update={"note": ""}) for p in event.parts])
            yield event


def _is_open(known: Knowledge, event: Event) -> bool:
    return known.hidden.isdisjoint(event.about) and not getattr(event, "secret", False)
