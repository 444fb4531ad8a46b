"""What mattered in a game session, for the recap, "last time" and the closing questions."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from gm_console.engine.campaign import Campaign
from gm_console.engine.players import public_events
from gm_console.rules.combat.foes import FoesAdded, Spared
from gm_console.rules.combat.health import Revived
from gm_console.rules.core.effects import Felled, XpChanged
from gm_console.rules.core.event import Event, Mention, Section, Unreadable
from gm_console.rules.core.roll_events import LateAid, Pulled, Rolled
from gm_console.rules.notebook.clocks import ClockEvent
from gm_console.rules.people.bond_moves import BondTested
from gm_console.rules.people.cast import Removed, Renamed
from gm_console.rules.road.calendar import Today
from gm_console.rules.road.camp import Camped
from gm_console.storage.progress import Progress, unwatched
from gm_console.storage.records import Step

_TIES = ("aid", "interfere")


class Dated(NamedTuple):
    event: Event
    today: Today | None


@dataclass
class Digest:
    first_day: Today | None = None
    last_day: Today | None = None
    moments: dict[Section, list[Dated]] = field(default_factory=dict)
    foes_met: dict[str, str] = field(default_factory=dict)
    """What kind each foe is, by id."""
    foes_beaten: dict[str, str] = field(default_factory=dict)
    """Names by id, so that a foe who falls twice counts once."""
    foes_spared: dict[str, str] = field(default_factory=dict)
    ties: Counter[tuple[str, str, str]] = field(default_factory=Counter)
    """Who aided, hindered or pulled on whom: the doer's id, the deed and the other's name."""
    xp: Counter[str] = field(default_factory=Counter)
    has_gaps: bool = False


def events_of(steps: Iterable[Step | None]) -> list[Event]:
    """An unreadable event stands for each gap."""
    return [event for step in steps for event in (step.reported if step else [Unreadable()])]


def digest(events: list[Event]) -> Digest:
    result = Digest()
    renamed = {event.who.id: event.who for event in events if isinstance(event, Renamed)}
    for event in events:
        if isinstance(who := getattr(event, "who", None), Mention) and who.id in renamed:
            event = type(event)(**event.values() | {"who": renamed[who.id]})
        _take(result, event)
    return result


def _take(result: Digest, event: Event) -> None:
    match event:
        case Unreadable():
            result.has_gaps = True
        case Today():
            is_first = not result.first_day or result.first_day.day == event.day
            result.first_day, result.last_day = event if is_first else result.first_day, event
        case FoesAdded():
            result.foes_met |= {foe.id: event.name for foe in event.foes}
        case Felled(who=foe):
            result.foes_beaten[foe.id] = foe.name
            result.foes_spared.pop(foe.id, None)
        case Spared(who=foe):
            result.foes_spared[foe.id] = foe.name
        case Revived(who=foe) if foe.id in result.foes_beaten:
            del result.foes_beaten[foe.id]
        case Removed(who=gone):  # Someone added and removed in one evening was a slip of the hand.
            growth = result.moments.get("growth", [])
            growth[:] = [each for each in growth if each.event.about != [gone.id]]
            if gone.id not in result.foes_beaten:
                result.foes_met.pop(gone.id, None)
        case Rolled(move=move, target=target) if target and move in _TIES:
            result.ties[event.who.id, move, target.name] += 1
        case LateAid():
            result.ties[event.who.id, "aid", event.target.name] += 1
        case Pulled():
            result.ties[event.who.id, "pull", event.target.name] += 1
        case XpChanged():
            result.xp[event.who.name] += event.after - event.before
        case Camped(at=""):
            pass
        case BondTested() if event.before == event.after:
            pass
        case _ if event.section:
            moments = result.moments.setdefault(event.section, [])
            if isinstance(event, ClockEvent):  # Only where each clock ended up.
                moments[:] = [each for each in moments if each.event.about != event.about]
            moments.append(Dated(event, result.last_day))


def recap_of(
    campaign: Campaign, session: int, secrets: bool, progress: Progress = unwatched
) -> Digest:
    if secrets:
        return digest(events_of(campaign.session_steps(session, progress=progress)))
    return digest(public_events(campaign.back_through(session, progress), session))
