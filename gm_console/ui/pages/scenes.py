"""The prepared scenes: one at a time to read, change or start. And the foes' form beside them."""

from collections.abc import Iterator, Sequence

from gm_console.rules.combat.scenes import SCENES, Scene, scenes_waiting
from gm_console.rules.combat.staging import DropScene, SceneStarted, StartScene
from gm_console.rules.core.command import Command
from gm_console.rules.core.names import named
from gm_console.rules.core.state import GameState
from gm_console.text.scenes import loot_text, troops_text
from gm_console.ui.context import Context
from gm_console.ui.drawing.spans import Span, joined
from gm_console.ui.forms.cells import Cell, Label
from gm_console.ui.forms.layout import SPACE, Prose, Row, prose
from gm_console.ui.forms.list_cell import ListCell, ListItem
from gm_console.ui.forms.page import Page
from gm_console.ui.keyboard import SUGGESTING, Key
from gm_console.ui.pages.command import CommandPage
from gm_console.ui.pages.moment import suggest_scene
from gm_console.ui.pages.stage_rows import scene_text_rows
from gm_console.ui.pages.suggestions import suggestion_rows
from gm_console.ui.requests import Do, OpenForm, Reply


def by_likelihood(state: GameState) -> list[Scene]:
    """Those that wait where the party is, then others yet to be played, then the rest."""
    here = {scene.id for scene in scenes_waiting(state, state.party)}
    return sorted(SCENES.of(state), key=lambda scene: (scene.id not in here, scene.started))


class ScenesPage(Page):
    shown_elsewhere = (SceneStarted,)
    asks_on_return = True
    watches_its_subject = True

    def __init__(self, context: Context, name: str = "") -> None:
        super().__init__(context)
        self._name, self._known = name, {scene.id for scene in SCENES.of(context.state)}
        self._scene: Scene | None = None

    def rows(self) -> Iterator[Row]:
        t, state = self.t, self.state
        scenes = {scene.id: scene for scene in by_likelihood(state)}
        for id in scenes.keys() - self._known:  # One that has just been made is the one to show.
            self.memory.values["scene"], self.cursor = id, "scene"
        self._known, self._scene = set(scenes), None
        new = self.button(
            "new", t("forms.title.scene add"), OpenForm("scene add", returns=True), hotkey="f2"
        )
        if not scenes:
            yield [new]
            yield from (SPACE, prose(t("ui.scene.none"), "dim"))
            return
        likely = named(scenes.values(), self._name)
        choices = [ListItem(scene.id, scene.name) for scene in scenes.values()]
        cell = ListCell(
            "scene", t("forms.label.scene"), default=likely and likely.id, choices=choices
        )
        self._scene = scene = scenes[self.add(cell).value]
        cell.width = min(self.width, 20 + len(scene.name))
        place = state.places.get(scene.at)
        facts = [place.name if place else "", t("ui.scene.played") * scene.started]
        yield [cell, Label("", line=joined(Span(fact, "dim") for fact in facts if fact))]
        yield [new, *self._buttons(scene, place.name if place else "")]
        yield SPACE
        for name, text in (("foes", troops_text(t, scene)), ("loot", loot_text(t, scene.loot))):
            yield from [Prose([Span(f"{t(f'ui.scene.{name}')}: ", "dim"), Span(text)], 2)] * bool(
                text
            )
        yield from scene_text_rows(self, scene)

    def _buttons(self, scene: Scene, place: str) -> list[Cell]:
        t = self.t
        written = scene.model_dump(include={"name", "text", "secrets", "silver", "supplies"})
        change = OpenForm("scene set", written | {"at": place, "rename": scene.name}, returns=True)
        add = OpenForm("foe add", {"scene": scene.name}, returns=True)
        drop = Do([DropScene(name=scene.name)], by="aside")
        return [
            self.button("foes", t("ui.scene.add_foes"), add, hotkey="f3"),
            self.button("change", t("ui.scene.change"), change, hotkey="f4"),
            self.button("drop", t("forms.title.scene drop"), drop),
        ]

    def first_cell(self) -> str | None:
        return "scene"

    def commands(self) -> Sequence[Command]:
        return [StartScene(name=self._scene.name)] if self._scene else []

    def commit_label(self) -> str:
        return self.t("forms.title.scene start") if self._scene else ""


class FoesPage(CommandPage):
    def rows(self) -> Iterator[Row]:
        yield from super().rows()
        if self.verb == "foe add" and "scene" not in self._presets:
            waiting = [each for each in by_likelihood(self.state) if not each.started]
            found = [
                one for each in waiting[: len(SUGGESTING)] for one in suggest_scene(self, each)
            ]
            yield from [SPACE] if found else []
            yield from suggestion_rows(self, found, brief=not self.roomy)

    def key_hints(self) -> list[tuple[str, str]]:
        return [("F5", self.t("ui.scene.scenes"))]

    def press(self, key: Key) -> Reply:
        return OpenForm("scene start") if key.name == "f5" else super().press(key)
