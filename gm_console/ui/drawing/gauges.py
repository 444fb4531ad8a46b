"""Small pictures made of characters: HP bars, clocks, the road, and events in their tones."""

from gm_console.engine.players import SeenClock, SeenHero, SeenJourney
from gm_console.rules.core.characters import Body
from gm_console.rules.core.state import Journey
from gm_console.rules.notebook.clocks import Clock
from gm_console.ui.drawing.spans import Line, Span

LOAD_SIGNS = {"light": " ", "medium": "▲", "heavy": "▲▲", "overloaded": "▲▲▲"}
LOAD_TONES = {"light": "dim", "medium": "warn", "heavy": "bad", "overloaded": "bad bold"}


def hp_tone(body: Body | SeenHero) -> str:
    share = body.hp / body.max_hp
    return "good" if share > 0.5 else "warn" if share > 0.25 else "bad"


def hp_bar(body: Body | SeenHero, width: int, cell: str = "━") -> Line:
    """Only the whole look full, and only the fallen look empty."""
    filled = width if body.hp == body.max_hp else min(width - 1, width * body.hp // body.max_hp)
    filled = max(filled, int(body.hp > 0))
    empty = "─" if cell == "━" else "░"
    return [Span(cell * filled, hp_tone(body)), Span(empty * (width - filled), "line")]


def hp_text(body: Body | SeenHero) -> str:
    return f"{body.hp}/{body.max_hp}"


def clock_face(clock: Clock | SeenClock, room: int) -> Line:
    tone = "bad bold" if clock.filled == clock.size else "accent"
    figures = Span(f"{clock.filled}/{clock.size}", tone)
    if clock.size > room:
        return [figures]
    empty = "○" * (clock.size - clock.filled)
    return [Span("●" * clock.filled, tone), Span(f"{empty} ", "dim"), figures]


def road(journey: Journey | SeenJourney, room: int) -> Line:
    """`●──◉──○`, or nothing if the days do not fit."""
    link = min(4, (room - journey.days) // max(1, journey.days - 1))
    if link < 0:
        return []
    ahead = journey.days - journey.day
    return [
        Span(("●" + "─" * link) * (journey.day - 1), "cool"),
        Span("◉", "accent bold"),
        Span(("─" * link + "○") * ahead, "dim"),
    ]
