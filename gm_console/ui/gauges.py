"""Small pictures made of characters: HP bars, clocks, the road, and events in their tones."""

from collections.abc import Iterable

from gm_console.rules.core.characters import Body
from gm_console.rules.core.state import Clock, Journey
from gm_console.rules.core.turn import Event
from gm_console.text.catalogue import Texts
from gm_console.text.sentences import sentence
from gm_console.ui.spans import Line, Span, joined

LOAD_SIGNS = {"light": " ", "medium": "▲", "heavy": "▲▲", "overloaded": "▲▲▲"}
LOAD_TONES = {"light": "dim", "medium": "warn", "heavy": "bad", "overloaded": "bad bold"}

_EVENT_TONES = {
    "bad": "dying died scarred too_heavy humanity_lost clock_full gap unreadable",
    "warn": "left_out hungry totals_row still_waiting"
    " supplies_short rations_short form_overdue open_to_trouble ended_twice fate_in_vain"
    " too_many_bonds pick_misfit woken_late exposed unusual_stats unknown_columns no_checkpoint"
    " move_lost_in_form counter_unknown load_changed no_rest_for_dying bond_dropped",
    "good": "survived level_stat level_move can_level arrived felled",
    "cool": "undo redo amend take_back restore checkpoint choice_waits session_ended",
}
_TONE_OF = {kind: tone for tone, kinds in _EVENT_TONES.items() for kind in kinds.split()}


def hp_tone(body: Body) -> str:
    share = body.hp / body.max_hp
    return "good" if share > 0.5 else "warn" if share > 0.25 else "bad"


def hp_bar(body: Body, width: int, cell: str = "━") -> Line:
    """Only the whole look full, and only the fallen look empty."""
    filled = width if body.hp == body.max_hp else min(width - 1, width * body.hp // body.max_hp)
    filled = max(filled, int(body.hp > 0))
    empty = "─" if cell == "━" else "░"
    return [Span(cell * filled, hp_tone(body)), Span(empty * (width - filled), "line")]


def hp_text(body: Body) -> str:
    return f"{body.hp}/{body.max_hp}"


def clock_face(clock: Clock, room: int) -> Line:
    tone = "bad bold" if clock.filled == clock.size else "accent"
    figures = Span(f"{clock.filled}/{clock.size}", tone)
    if clock.size > room:
        return [figures]
    empty = "○" * (clock.size - clock.filled)
    return [Span("●" * clock.filled, tone), Span(f"{empty} ", "dim"), figures]


def road(journey: Journey, room: int) -> Line:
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


def told(t: Texts, events: Iterable[Event], tone: str = "") -> Line:
    """A line of the log. `tone` overrides the events' own."""
    return joined(Span(sentence(t, event), tone or _event_tone(event)) for event in events)


def _event_tone(event: Event) -> str:
    tier = event.data.get("tier")
    return tier if tier in ("strong", "weak", "miss") else _TONE_OF.get(event.kind, "")
