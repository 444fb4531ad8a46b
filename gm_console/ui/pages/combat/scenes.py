"""The prepared scenes: one at a time to read, change or start. And the foes' form beside them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice

from gm_console.rules.combat.foes import AddFoe, after_the_fight
from gm_console.rules.combat.scenes import SCENES, Scene, scenes_waiting
from gm_console.rules.combat.staging import (
    AddScene,
    ChangeScene,
    DropScene,
    SceneStarted,
    StartScene,
)
from gm_console.rules.core.command import Command
from gm_console.rules.core.names import named
from gm_console.rules.core.state import GameState
from gm_console.rules.road.groups import groups
from gm_console.text.scenes import loot_text, troops_text
from gm_console.ui.context import Context
from gm_console.ui.drawing.offers import MOST_NUMBERED, Offer, numbered
from gm_console.ui.drawing.spans import Span, joined
from gm_console.ui.entries import Entries
from gm_console.ui.forms.cells import Bound, Button, Cell
from gm_console.ui.forms.layout import SPACE, Prose, Row, inset, prose
from gm_console.ui.forms.list_cell import ListCell, ListItem
from gm_console.ui.forms.page import Page
from gm_console.ui.pages.combat.defeat import ways_out
from gm_console.ui.pages.combat.stage_rows import scene_text_rows
from gm_console.ui.pages.core.command import CommandPage
from gm_console.ui.pages.core.suggestions import offer_rows, suggest
from gm_console.ui.panes.here import arrivals, hero_in_view
from gm_console.ui.requests import Do, OpenForm, Presets, Request


def by_likelihood(state: GameState) -> list[Scene]:
    """Those that wait where the party is, then others yet to be played, then the rest."""
    here = {scene.id for scene in scenes_waiting(state, state.party)}
    return sorted(SCENES.of(state), key=lambda scene: (scene.id not in here, scene.started))


def _starting(context: Context, scenes: Iterable[Scene]) -> Iterator[Offer]:
    t = context.t
    for scene in scenes:
        about = troops_text(t, scene) or scene.text or scene.name
        if groups(context.state)[1:] and (place := context.state.places.get(scene.at)):
            about = f"{place.name} · {about}"
        action = Do(after_the_fight(context.state, StartScene(name=scene.name)))
        yield from suggest(context, t("ui.scene.start", name=scene.name), action, about)


def scenes_here(context: Context) -> Iterator[Offer]:
    """Another group's follow the hero's own, unless a fight or an arrival has the table's eye."""
    state, hero = context.state, hero_in_view(context)
    own = scenes_waiting(state, [hero] if hero else [])
    others = [] if arrivals(context) or context.foe else scenes_waiting(state, state.party)
    return _starting(context, [*own, *(each for each in others if each not in own)])


class ScenesPage(Page[Entries]):
    shown_elsewhere = (SceneStarted,)

    def __init__(self, context: Context, command: type[Command], presets: Presets) -> None:
        super().__init__(context)
        asked = named(SCENES.of(self.state), presets.get("name", ""))
        self._choose(asked.id if asked else None)

    def _choose(self, id: str | None) -> None:
        self._chosen, self._known = id, {scene.id for scene in SCENES.of(self.state)}

    def _scene(self) -> Scene | None:
        """One that has been made since the last choice is the one to show."""
        scenes = by_likelihood(self.state)
        return max(
            scenes, key=lambda s: (s.id not in self._known, s.id == self._chosen), default=None
        )

    def rows(self) -> Iterator[Row]:
        t, state = self.t, self.state
        new = Button("new", t("forms.title.scene add"), action=self._add, number=1)
        if not (scene := self._scene()):
            yield from ([new], SPACE, prose(t("ui.scene.none"), "dim"))
            return
        choices = [ListItem(each.id, each.name) for each in by_likelihood(state)]
        cell = ListCell(
            "scene", t("forms.label.scene"), Bound(scene.id, self._choose), choices=choices
        )
        cell.width = min(self.width, 20 + len(scene.name))
        place = state.places.get(scene.at)
        facts = [place.name if place else "", t("ui.scene.played") if scene.started else ""]
        yield [cell, inset(joined(Span(fact, "dim") for fact in facts if fact))]
        yield from ([new, *self._buttons(scene, place.name if place else "")], SPACE)
        for name, text in (("foes", troops_text(t, scene)), ("loot", loot_text(t, scene.loot))):
            if text:
                yield Prose([Span(f"{t(f'ui.scene.{name}')}: ", "dim"), Span(text)], 2)
        yield from scene_text_rows(self, scene)

    def _add(self) -> Request:
        self._choose(scene.id if (scene := self._scene()) else None)
        self.cursor = None
        return OpenForm(AddScene, returns=True)

    def _buttons(self, scene: Scene, place: str) -> list[Cell]:
        t = self.t
        written = scene.model_dump(include={"name", "text", "secrets", "silver", "supplies"})
        change = OpenForm(ChangeScene, written | {"at": place, "rename": scene.name}, returns=True)
        add = OpenForm(AddFoe, {"scene": scene.name}, returns=True)
        return [
            Button("foes", t("ui.scene.add_foes"), action=add, number=2),
            Button("change", t("ui.scene.change"), action=change, number=3),
            Button(
                "drop",
                t("forms.title.scene drop"),
                action=Do([DropScene(name=scene.name)], by="aside"),
            ),
        ]

    def commands(self) -> Sequence[Command]:
        scene = self._scene()
        return after_the_fight(self.state, StartScene(name=scene.name)) if scene else []

    def commit_label(self) -> str:
        return self.t("forms.title.scene start") if self._scene() else ""


class FoesPage(CommandPage):
    def needless(self) -> list[str]:
        return [] if SCENES.of(self.state) else ["scene"]

    def rows(self) -> Iterator[Row]:
        """The scenes that wait take the digits which the related forms and the ways out leave."""
        yield from super().rows()
        if "scene" not in self.presets:
            waiting = (each for each in by_likelihood(self.state) if not each.started)
            taken = [None] * len(self.context.features.related(self.command))
            ways = ways_out(self.context)
            most = MOST_NUMBERED - len(ways)
            offers = numbered(islice(chain(taken, _starting(self.context, waiting)), most))
            yield from (SPACE, *offer_rows(self, offers, brief=not self.roomy)) if offers else ()
            last = [replace(way, number=number) for number, way in enumerate(ways, most + 1)]
            yield from (SPACE, *offer_rows(self, last, brief=True)) if last else ()
