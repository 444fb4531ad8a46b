"""What the GM has beside a fight: the scene's own words, and the selected foe's ways."""

from collections.abc import Iterator

from gm_console.engine.links import unlinked
from gm_console.rules.combat.marks import MARKS
from gm_console.rules.combat.scenes import PLAYING, Scene, scene_in_play
from gm_console.rules.core.characters import Ally, Foe
from gm_console.rules.core.state import GameState
from gm_console.rules.core.time import CALENDAR
from gm_console.rules.core.whereabouts import outward
from gm_console.rules.road.groups import tonight_at
from gm_console.text.catalogue import Wording
from gm_console.ui.context import Context
from gm_console.ui.drawing.offers import Offer
from gm_console.ui.drawing.spans import Line, Span, joined, wrap
from gm_console.ui.entries import Entries
from gm_console.ui.forms.layout import Prose, Ready, Row
from gm_console.ui.forms.page import AnyPage, Page
from gm_console.ui.pages.core.aimed_at import PUBLIC_BAR, SCENE_DIGIT, SECRET_BAR, excerpt
from gm_console.ui.panes.here import hero_in_view
from gm_console.ui.requests import OpenPage


def scene_text_rows(page: AnyPage, scene: Scene) -> Iterator[Row]:
    """Marked as a card's public and secret texts are."""
    secret = scene.secrets and f"{page.t('forms.label.secrets')}: {scene.secrets}"
    for text, bar in ((scene.text, PUBLIC_BAR), (secret, SECRET_BAR)):
        if text:
            yield Ready([[bar, *line] for line in wrap([Span(unlinked(text))], page.width - 2)])


def scene_rows(page: AnyPage, whole: bool) -> Iterator[Row]:
    """The scene in play: all of it until the first roll, and then its secrets."""
    if not (scene := scene_in_play(page.state)):
        return
    reading = _reading(page.t, scene)
    if whole:
        yield Prose([Span(reading.title, "accent bold", reading.click)])
        yield from scene_text_rows(page, scene)
    elif scene.secrets:
        line = [Span(f"{scene.name}: ", "cool"), Span(unlinked(scene.secrets))]
        yield excerpt(page, SECRET_BAR, line, 3 if page.roomy else 1, reading)
    elif page.roomy:
        yield Prose([Span(reading.title, "cool", reading.click)])


def scene_at_hand(context: Context) -> Iterator[Offer]:
    if scene := scene_in_play(context.state):
        yield _reading(context.t, scene)


def _reading(t: Wording, scene: Scene) -> Offer:
    name = t("events.scene_started", name=scene.name, text="")
    return Offer(name, OpenPage(_ScenePage), number=SCENE_DIGIT)


def is_scene_here(context: Context) -> bool:
    """Whether its fight goes on, or else it began today and the hero has not left it."""
    state, playing, hero = context.state, PLAYING.of(context.state), hero_in_view(context)
    if not (playing and hero and (scene := scene_in_play(state))):
        return False
    if any(foe.status == "alive" for foe in state.foes):
        return True
    if state.between_sessions or playing.action <= CALENDAR.of(state).turned_by:
        return False
    place = tonight_at(state, hero)
    return not (scene.at and place) or any(each.id == scene.at for each in outward(state, place))


class _ScenePage(Page[Entries]):
    is_for_reading, takes_letters = True, False

    def is_stale(self) -> bool:
        return not scene_in_play(self.state)

    def rows(self) -> Iterator[Row]:
        return scene_rows(self, whole=True)


def foe_line(t: Wording, state: GameState, foe: Foe | Ally) -> Line:
    """Empty if there is nothing to say."""
    facts = [*(Span(mark, "warn") for mark in MARKS.of(state).get(foe.id, ())), Span(foe.note)]
    if foe.status not in ("dead", "fled"):
        facts += [Span(foe.wants and t("ui.foe.wants", wants=foe.wants)), Span(foe.moves, "dim")]
    line = joined(fact for fact in facts if fact.text)
    return [Span(f"{foe.name}: ", "bold"), *line] if line else []
