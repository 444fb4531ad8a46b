"""What mattered in a game session, for the recap, "last time" and the closing questions."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from gm_console.rules.turn import Event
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
    foes_beaten: list[str] = field(default_factory=list)
    foes_spared: list[str] = field(default_factory=list)
    ties: Counter[tuple[str, str, str]] = field(default_factory=Counter)
    """Who aided, hindered or pulled on whom: the doer's id, the deed and the other's name."""
    xp: Counter[str] = field(default_factory=Counter)


def digest(steps: Iterable[Step], secrets: bool = True) -> Digest:
    result = Digest()
    for step in steps:
        for event in step.events:
            if secrets or not event.data.get("secret"):
                _take(result, event)
    return result


def _take(result: Digest, event: Event) -> None:
    data = event.data
    match event.kind:
        case "foes_added":
            result.foes_met[data["name"]] += data["count"]
        case "felled":
            result.foes_beaten.append(data["who"])
        case "spared":
            result.foes_spared.append(data["who"])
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
