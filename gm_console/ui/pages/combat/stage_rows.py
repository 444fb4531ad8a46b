"""What the GM has beside a fight: the scene's own words, and the selected foe's ways."""

from collections.abc import Iterator

from gm_console.engine.links import unlinked
from gm_console.rules.combat.marks import MARKS
from gm_console.rules.combat.scenes import Scene, scene_in_play
from gm_console.rules.combat.staging import StartScene
from gm_console.rules.core.characters import Foe
from gm_console.rules.core.state import GameState
from gm_console.ui.drawing.spans import Line, Span, joined, wrap
from gm_console.ui.forms.layout import Prose, Ready, Row
from gm_console.ui.forms.page import AnyPage
from gm_console.ui.requests import OpenForm


def scene_text_rows(page: AnyPage, scene: Scene) -> Iterator[Row]:
    """Marked as a card's public and secret texts are."""
    secret = scene.secrets and f"{page.t('forms.label.secrets')}: {scene.secrets}"
    for text, bar in ((scene.text, Span("│ ", "good")), (secret, Span("┃ ", "warn"))):
        if text:
            yield Ready([[bar, *line] for line in wrap([Span(unlinked(text))], page.width - 2)])


def scene_rows(page: AnyPage, whole: bool) -> Iterator[Row]:
    """The scene in play: all of it until the first roll, and then the way back to it."""
    if scene := scene_in_play(page.state):
        title = page.t("events.scene_started", name=scene.name, text="")
        yield Prose(
            [
                Span(
                    title,
                    "accent bold" if whole else "cool",
                    OpenForm(StartScene, {"name": scene.name}),
                )
            ]
        )
        yield from scene_text_rows(page, scene) if whole else ()


def foe_line(state: GameState, foe: Foe) -> Line:
    """Empty if there is nothing to say."""
    facts = [*(Span(mark, "warn") for mark in MARKS.of(state).get(foe.id, ())), Span(foe.note)]
    line = joined(fact for fact in facts if fact.text)
    return [Span(f"{foe.name}: ", "bold"), *line] if line else []
