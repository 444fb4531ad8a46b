"""The tutor's lessons, and the scratch campaign that they are played in."""

from collections.abc import Callable
from pathlib import Path
from typing import Literal, NamedTuple

from gm_console.engine.events import Undone
from gm_console.intake.demo import play_sample
from gm_console.rules.core.choosing import Picked
from gm_console.rules.core.effects import FateChanged, Harmed
from gm_console.rules.core.event import Event
from gm_console.rules.core.roll_events import Rolled
from gm_console.rules.core.state import GameState
from gm_console.rules.downtime.feast import FeastHeld
from gm_console.rules.downtime.session import SessionEnded
from gm_console.rules.road.camp import Camped
from gm_console.rules.road.days import Arrived
from gm_console.rules.road.journey import Departed
from gm_console.rules.road.morning import CampBroken
from gm_console.storage.shelf import Shelf
from gm_console.text.catalogue import Wording

HEROES, _FEAST_SILVER = 3, 10


class Lesson(NamedTuple):
    id: str
    """Its words are under `ui.tutor.ID` in the catalogues."""
    pane: Literal["party", "desk", "log", "footer"]
    """Where to look."""
    is_done_by: Callable[[Event], bool]
    typed: str
    """What stands for it when it is skipped, or when the tutor is taken up again."""
    is_possible: Callable[[GameState], object] = lambda state: True


def _any(kind: type[Event]) -> Callable[[Event], bool]:
    return lambda event: type(event) is kind


def _can_spend_fate(state: GameState) -> bool:
    return bool(state.last_roll and state.last_roll.total_with_fate is not None)


def _can_feast(state: GameState) -> bool:
    is_in_town = not (state.journeys or state.camps)
    return is_in_town and sum(hero.silver for hero in state.party) >= _FEAST_SILVER


LESSONS = (
    Lesson("hit", "party", _any(Harmed), "hit 2 5"),
    Lesson(
        "move",
        "desk",
        _any(Rolled),
        "fight 1 {foe} 6",
        lambda state: any(foe.status == "alive" for foe in state.foes),
    ),
    Lesson("miss", "desk", lambda e: isinstance(e, Rolled) and e.tier == "miss", "defy 3 daring 4"),
    Lesson(
        "fate",
        "desk",
        lambda e: isinstance(e, FateChanged) and e.after < e.before,
        "amend fate",
        _can_spend_fate,
    ),
    Lesson("undo", "log", _any(Undone), "undo"),
    Lesson("menu", "footer", lambda event: False, ""),
    Lesson(
        "journey",
        "desk",
        _any(Departed),
        "journey 2 to={goal} days=2 8",
        lambda state: not (state.journeys or state.camps),
    ),
    Lesson("pick", "desk", _any(Picked), "pick threat", lambda state: state.choices),
    Lesson("camp", "desk", _any(Camped), "camp", lambda state: not state.camps),
    Lesson("watch", "desk", lambda e: isinstance(e, Rolled) and e.move == "watch", "watch 1 9"),
    Lesson("morning", "desk", _any(CampBroken), "break; day", lambda state: state.camps),
    Lesson("arrive", "desk", _any(Arrived), "arrive", lambda state: state.journeys),
    Lesson("feast", "desk", _any(FeastHeld), "feast 1:4,2:3,3:3", _can_feast),
    Lesson(
        "boons",
        "desk",
        _any(Picked),
        "pick 1 fate; pick 2 fate; pick 3 fate",
        lambda state: state.choices,
    ),
    Lesson("end", "desk", _any(SessionEnded), "end"),
)


def set_table(folder: Path, t: Wording, lesson: int) -> tuple[Shelf, str]:
    """A new campaign in an empty folder, as it stands when that lesson begins."""
    shelf, name = Shelf(folder), t("ui.tutor.campaign")
    typed = (line for each in LESSONS[:lesson] for line in each.typed.split("; ") if line)
    names = {name: t(f"ui.tutor.{name}") for name in ("goal", "foe")}
    play_sample(shelf, name, "tutor", t, [line.format(**names) for line in typed])
    return shelf, name
