"""What the GM has beside a fight: the scene's own words, and the selected foe's ways."""

from collections.abc import Iterator

from gm_console.engine.links import unlinked
from gm_console.rules.combat.marks import MARKS
from gm_console.rules.combat.scenes import Scene, scene_in_play
from gm_console.rules.core.characters import Ally, Foe
from gm_console.rules.core.state import GameState
from gm_console.text.catalogue import Wording
from gm_console.ui.context import Context
from gm_console.ui.drawing.offers import Offer
from gm_console.ui.drawing.spans import Line, Span, clickable, joined, wrap
from gm_console.ui.entries import Entries
from gm_console.ui.forms.layout import Prose, Ready, Row
from gm_console.ui.forms.page import AnyPage, Page
from gm_console.ui.pages.core.aimed_at import secret_rows
from gm_console.ui.requests import OpenPage


def scene_text_rows(page: AnyPage, scene: Scene) -> Iterator[Row]:
    """Marked as a card's public and secret texts are."""
    secret = scene.secrets and f"{page.t('forms.label.secrets')}: {scene.secrets}"
    for text, bar in ((scene.text, Span("│ ", "good")), (secret, Span("┃ ", "warn"))):
        if text:
            yield Ready([[bar, *line] for line in wrap([Span(unlinked(text))], page.width - 2)])


def scene_rows(page: AnyPage, whole: bool) -> Iterator[Row]:
    """The scene in play: all of it until the first roll, and then its secrets."""
    if not (scene := scene_in_play(page.state)):
        return
    name, reading = page.t("events.scene_started", name=scene.name, text=""), OpenPage(_ScenePage)
    if whole:
        yield Prose([Span(name, "accent bold", reading)])
        yield from scene_text_rows(page, scene)
    elif scene.secrets:
        line = [Span(f"{scene.name}: ", "cool"), Span(unlinked(scene.secrets))]
        yield secret_rows(page, [clickable(line, reading)], 4 if page.roomy else 1)
    elif page.roomy:
        yield Prose([Span(name, "cool", reading)])


def scene_at_hand(context: Context) -> Iterator[Offer]:
    if scene := scene_in_play(context.state):
        name = context.t("events.scene_started", name=scene.name, text="")
        yield Offer(name, OpenPage(_ScenePage))


class _ScenePage(Page[Entries]):
    is_for_reading, takes_letters = True, False

    def is_stale(self) -> bool:
        return not scene_in_play(self.state)

    def rows(self) -> Iterator[Row]:
        return scene_rows(self, whole=True)


def foe_line(t: Wording, state: GameState, foe: Foe | Ally) -> Line:
    """Empty if there is nothing to say."""
    facts = [*(Span(mark, "warn") for mark in MARKS.of(state).get(foe.id, ())), Span(foe.note)]
    facts += [Span(t("ui.foe.wants", wants=foe.wants) if foe.wants else ""), Span(foe.moves, "dim")]
    line = joined(fact for fact in facts if fact.text)
    return [Span(f"{foe.name}: ", "bold"), *line] if line else []
