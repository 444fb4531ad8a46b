"""What mattered in a game session, for the recap, "last time" and the closing questions."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from gm_console.rules.core.turn import Event
from gm_console.storage.records import Step

SECTIONS = {
    "road": ("set_out", "arrived", "camped"),
    "death": ("dying", "survived", "died", "revived", "scarred", "injured"),
    "shapes": ("shifted", "humanity_lost"),
    "bonds": ("forged", "tested", "related", "rebonded"),
    "feast": ("feast", "open_to_trouble"),
    "threats": ("clock_added", "clock", "clock_full", "clock_revealed"),
    "notes": ("note",),
    "growth": ("hero_added", "level_stat", "level_move"),
}
_SECTION_OF = {kind: section for section, kinds in SECTIONS.items() for kind in kinds}
_TIES = ("aid", "interfere")


@dataclass
class Digest:
    moments: dict[str, list[Event]] = field(default_factory=dict)
    """By section."""
    foes_met: Counter[str] = field(default_factory=Counter)
    foes_beaten: dict[str, str] = field(default_factory=dict)
    """Names by id, so that a foe who falls twice counts once."""
    foes_spared: dict[str, str] = field(default_factory=dict)
    ties: Counter[tuple[str, str, str]] = field(default_factory=Counter)
    """Who aided, hindered or pulled on whom: the doer's id, the deed and the other's name."""
    xp: Counter[str] = field(default_factory=Counter)
    has_gaps: bool = False


def digest(steps: Iterable[Step | None], secrets: bool = True) -> Digest:
    """`None` among the steps stands for a part of the history that cannot be read."""
    steps = list(steps)
    events = [event for step in steps if step for event in step.events]
    result = Digest(has_gaps=None in steps)
    names = {event.about[0]: event.data.get("who") for event in events if event.kind == "renamed"}
    for event in events:
        if event.about and event.about[0] in names and "who" in event.data:
            event = event.model_copy(update={"data": event.data | {"who": names[event.about[0]]}})
        if secrets or not event.data.get("secret"):
            try:
                _take(result, event)
            except (LookupError, TypeError):  # Old journal files are read unchecked.
                result.has_gaps = True
    return result


def _take(result: Digest, event: Event) -> None:
    data = event.data
    match event.kind:
        case "foes_added":
            result.foes_met[data["name"]] += data["count"]
        case "felled":
            result.foes_beaten[event.about[0]] = data["who"]
            result.foes_spared.pop(event.about[0], None)
        case "spared":
            result.foes_spared[event.about[0]] = data["who"]
        case "revived" if event.about[0] in result.foes_beaten:
            del result.foes_beaten[event.about[0]]
        case "removed":  # Someone added and removed in one evening was a slip of the hand.
            growth = result.moments.get("growth", [])
            growth[:] = [each for each in growth if each.about != event.about]
        case "rolled" if data["move"] in _TIES:
            result.ties[event.about[0], data["move"], data["target"]] += 1
        case "late_aid":
            result.ties[event.about[0], "aid", data["target"]] += 1
        case "pulled":
            result.ties[event.about[0], "pull", data["target"]] += 1
        case "xp":
            result.xp[data["who"]] += data["after"] - data["before"]
        case "camped" if not data["at"]:
            pass
        case "tested" if data["before"] == data["after"]:
            pass
        case kind if section := _SECTION_OF.get(kind):
            moments = result.moments.setdefault(section, [])
            if section == "threats":  # Only where each clock ended up.
                moments[:] = [each for each in moments if each.data["name"] != data["name"]]
            moments.append(event)
