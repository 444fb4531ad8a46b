"""Single events as a tale has them, for a card's history and for what an episode leaves over."""

import re
from collections import Counter

from gm_console.engine.dating import Here
from gm_console.engine.links import unlinked
from gm_console.rules.combat.defeat import Beaten, Captured, Fled, Yielded
from gm_console.rules.combat.foes import Spared
from gm_console.rules.core.effects import Felled
from gm_console.rules.core.event import Event
from gm_console.rules.core.meeting import FoesAdded, Met, Revealed
from gm_console.rules.core.names import kind_of
from gm_console.rules.core.roll_events import Rolled
from gm_console.rules.downtime.feast import OpenToTrouble
from gm_console.rules.heroes.sheet import HeroAdded
from gm_console.rules.notebook.notes import NoteAdded
from gm_console.rules.notebook.story import StoryTold
from gm_console.rules.people.cast import NpcAdded
from gm_console.text.catalogue import Wording
from gm_console.text.sentences import name_then

TOLD_TOGETHER = (
    HeroAdded,
    OpenToTrouble,
    Met,
    Revealed,
    NpcAdded,
    Felled,
    Spared,
    FoesAdded,
    Fled,
    Yielded,
    Captured,
)
"""Those that are told once in a part, with all their `names`."""
_TWO_STOPS = re.compile(r"(?<=[!?…])\.$")


def here_text(t: Wording, where: Here | None) -> str:
    if where and where.on_road:
        return t("recap.on_road", to=where.place)
    return where.place.name if where and where.place else ""


def tally(foes: dict[str, str]) -> list[str]:
    """`Bandit 1` and `Bandit 2` become `Bandit ×2`."""
    names = list(foes.values())
    stems = list(map(kind_of, names))
    counts = Counter(stems)
    shown = (
        n if counts[s] == 1 else f"{s} ×{counts[s]}" for n, s in zip(names, stems, strict=True)
    )
    return list(dict.fromkeys(shown))


def retold_lines(t: Wording, events: list[Event]) -> list[str]:
    lines, told = [], set()
    for event in events:
        if not isinstance(event, TOLD_TOGETHER):
            lines.append(retold(t, event))
        elif event.kind not in told:
            told.add(event.kind)
            names = _names([each for each in events if each.kind == event.kind])
            lines += [t(f"recap.{event.kind}", names=names)] if names else []
    return lines


def _names(events: list[Event]) -> list[str]:
    if not isinstance(events[0], FoesAdded):
        people = {each.who.id: each.who.name for each in events if hasattr(each, "who")}
        return (
            tally(people)
            if isinstance(events[0], Felled | Spared | Beaten)
            else list(people.values())
        )
    kinds = Counter(each.name for each in events if isinstance(each, FoesAdded) for _ in each.foes)
    return [name if count == 1 else f"{name} ×{count}" for name, count in kinds.items()]


def retold(t: Wording, event: Event) -> str:
    """As a tale has it, from public fields alone. Empty for what a tale leaves out."""
    if isinstance(event, TOLD_TOGETHER):
        return " ".join(retold_lines(t, [event]))
    if isinstance(event, Rolled):
        key = f"recap.{event.move}_{event.tier}"
        values = event.values() | {"name": name_then(t, event)}
        return t(key if t.get(key) else "recap.rolled", **values)
    if isinstance(event, NoteAdded | StoryTold):
        event = event.with_(text=unlinked(event.text))
    key = f"recap.{event.kind}"
    try:
        return _TWO_STOPS.sub("", t(key, **event.values())) if t.get(key) else ""
    except (LookupError, TypeError, ValueError):
        return t("events.unreadable")
