"""Scenes as they wait, out of play and out of the players' sight."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import Field, PositiveInt

from gm_console.rules.core.base import Model
from gm_console.rules.core.characters import Hero, Notation
from gm_console.rules.core.facet import Facet
from gm_console.rules.core.fields import Words
from gm_console.rules.core.identities import key_of
from gm_console.rules.core.names import name_meant
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.state import GameState
from gm_console.rules.core.turn import Turn
from gm_console.rules.road.groups import tonight_at

SceneName = Annotated[str, Words(is_name=True, source="scenes", runs_on=True)]


class Troop(Model):
    """So many foes of one kind, or one NPC with the numbers that replace their own."""

    name: str
    count: PositiveInt = 1
    numbers: dict[str, int | bool | str] = Field(default_factory=dict)
    community: str | None = None
    person: str | None = None
    hidden: bool = False


class Scene(Model):
    id: str
    name: str
    text: str = ""
    """To read aloud."""
    secrets: str = ""
    at: str | None = None
    troops: list[Troop] = Field(default_factory=list)
    silver: Notation = "0"
    supplies: Notation = "0"
    started: bool = False

    @property
    def loot(self) -> dict[str, str]:
        amounts = {"silver": self.silver, "supplies": self.supplies}
        return {name: amount for name, amount in amounts.items() if amount != "0"}


def _scenes_without(scenes: list[Scene], id: str) -> list[Scene]:
    for scene in scenes:
        scene.troops = [troop for troop in scene.troops if troop.person != id]
        for troop in scene.troops:
            troop.community = None if troop.community == id else troop.community
    return scenes


def _rename_in_scenes(scenes: list[Scene], id: str, name: str) -> None:
    for troop in (troop for scene in scenes for troop in scene.troops if troop.person == id):
        troop.name = name


class Playing(Model):
    """The scene started last, until its foes are cleared and its loot is shared."""

    scene: str
    action: int
    looted: bool = False


SCENES = Facet[list[Scene]](
    "scenes", list[Scene], [], bulky=True, without=_scenes_without, renamed=_rename_in_scenes
)
PLAYING = Facet[Playing | None]("playing", Playing | None, None)


def scene_meant(turn: Turn, typed: str, field: str = "name") -> Scene:
    scenes = SCENES.of(turn.state)
    ids = {each.name: each.id for each in scenes}
    id = turn.identities.same(
        key_of("scene", typed), lambda: ids.get(name_meant(ids, typed) or "", "")
    )
    if scene := next((each for each in scenes if each.id == id), None):
        return scene
    raise Refusal("unknown_thing", field=field, what="scene", name=typed, candidates=list(ids))


def scene_in_play(state: GameState) -> Scene | None:
    if not (playing := PLAYING.of(state)):
        return None
    return next((each for each in SCENES.of(state) if each.id == playing.scene), None)


def loot_to_share(state: GameState) -> dict[str, str]:
    """Of the scene in play."""
    scene, playing = scene_in_play(state), PLAYING.of(state)
    return scene.loot if scene and playing and not playing.looted else {}


def scenes_at(state: GameState, places: Iterable[str | None]) -> list[Scene]:
    """Those that have not been started."""
    ids = set(filter(None, places))
    return [each for each in SCENES.of(state) if each.at in ids and not each.started]


def scenes_waiting(state: GameState, heroes: Iterable[Hero]) -> list[Scene]:
    """Where the heroes are, or will be tonight."""
    if not SCENES.of(state):
        return []
    return scenes_at(state, (place.id for hero in heroes if (place := tonight_at(state, hero))))
