"""Preparing a scene, and starting it."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated

from gm_console.rules.combat.foes import bring_troop
from gm_console.rules.combat.scenes import PLAYING, SCENES, Playing, Scene, SceneName, scene_meant
from gm_console.rules.core.cards import imprint
from gm_console.rules.core.command import Command
from gm_console.rules.core.event import Event, Someone
from gm_console.rules.core.fields import LongName, MaybeDice, MaybePlace, Role, Words
from gm_console.rules.core.names import find, named
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.turn import Turn
from gm_console.rules.road.places import reach_place

SceneText = Annotated[str | None, Words(runs_on=True)]


class SceneAdded(Event, kind="scene_added"):
    name: str
    place: Someone | None


class SceneChanged(SceneAdded, kind="scene_changed"):
    pass


class SceneDropped(Event, kind="scene_dropped"):
    name: str


class SceneStarted(Event, kind="scene_started", tone="cool", section="story"):
    name: str
    text: str
    place: Someone | None


class CannotJoin(Event, kind="cannot_join", tone="warn"):
    party: Sequence[Someone]


class AddScene(Command):
    verb = "scene add"
    positional = ("name", "text")
    is_play = False

    name: LongName
    text: Annotated[SceneText, Role.PROSE] = None
    secrets: Annotated[SceneText, Role.PROSE] = None
    at: Annotated[MaybePlace, Role.AT] = None
    silver: Annotated[MaybeDice, Role.SILVER] = None
    supplies: Annotated[MaybeDice, Role.SUPPLIES] = None

    def apply(self, turn: Turn) -> None:
        SCENES.of(turn.state).append(
            scene := Scene(id=turn.new_id("scene", self.name), name=self.claim(turn, self.name))
        )
        self.fill_in(turn, scene)
        turn.say(SceneAdded(name=scene.name, place=turn.state.places.get(scene.at)))

    @staticmethod
    def claim(turn: Turn, name: str, owner: Scene | None = None) -> str:
        if (taken := named(SCENES.of(turn.state), name)) and taken is not owner:
            raise Refusal("scene_taken", field="name", name=taken.name)
        return name.strip()

    def fill_in(self, turn: Turn, scene: Scene) -> None:
        for name, value in self.given("text", "secrets", "silver", "supplies").items():
            setattr(scene, name, value)
        if self.at is not None:
            scene.at = reach_place(turn, self.at).id if self.at else None


class ChangeScene(AddScene):
    verb = "scene set"

    name: SceneName
    at: Annotated[str | None, Words(source="places"), Role.AT] = None
    rename: Annotated[str | None, Words(is_name=True)] = None
    dismissed: Annotated[str | None, Words(is_name=True, source="troops")] = None

    def apply(self, turn: Turn) -> None:
        scene = scene_meant(turn, self.name)
        before = scene.model_dump()
        if self.at:
            Words(is_name=True).check("at", self.at)
        self.fill_in(turn, scene)
        scene.name = self.claim(turn, self.rename or scene.name, scene)
        if self.dismissed:
            scene.troops.remove(find(scene.troops, self.dismissed, "troop"))
        if scene.model_dump() == before:
            raise Refusal("scene_unchanged", name=scene.name)
        turn.say(SceneChanged(name=scene.name, place=turn.state.places.get(scene.at)))


class DropScene(Command):
    verb = "scene drop"
    positional = ("name",)
    is_play = False

    name: SceneName

    def apply(self, turn: Turn) -> None:
        SCENES.of(turn.state).remove(scene := scene_meant(turn, self.name))
        turn.say(SceneDropped(name=scene.name))


class StartScene(Command):
    verb = "scene start"
    positional = ("name",)

    name: SceneName

    def apply(self, turn: Turn) -> None:
        state = turn.state
        scene = scene_meant(turn, self.name)
        scene.started = True
        PLAYING.set(state, Playing(scene=scene.id, action=turn.number))
        turn.say(SceneStarted(name=scene.name, text=scene.text, place=state.places.get(scene.at)))
        dead = []
        alike: Counter[str] = Counter()
        for troop in scene.troops:
            person = state.npcs.get(troop.person)
            if person and person.status == "dead":
                dead.append(person)
            elif person or not troop.person:  # Otherwise they are in the fight or with the party.
                # Not by its place in the scene, which shifts when another is taken back.
                alike[mark := imprint(troop.name, troop.count, sorted(troop.numbers.items()))] += 1
                bring_troop(turn, troop, f"{mark} {alike[mark]}")
        if dead:
            turn.say(CannotJoin(party=dead))
