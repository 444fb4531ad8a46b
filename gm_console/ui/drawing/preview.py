"""Telling what a dry run found."""

from collections.abc import Iterable

from gm_console.engine.outcome import Outcome
from gm_console.rules.core.event import Event
from gm_console.rules.core.odds import odds
from gm_console.rules.core.refusal import Refusal
from gm_console.text.catalogue import Wording, signed
from gm_console.text.sentences import RANGES, explain, sentence
from gm_console.ui.drawing.spans import Line, Span, joined


def foretold(
    t: Wording, result: Outcome | Refusal, leave_out: tuple[type[Event], ...] = ()
) -> Line:
    if isinstance(result, Refusal):
        return [Span(explain(t, result), "warn")]
    events = [event for event in result.events if not isinstance(event, leave_out)]
    line = [Span("→ ", "dim"), *told(t, events)]
    if unrolled := result.unrolled:
        key = "ui.asks_for" if result.state.settings.ask_dice == "on" else "ui.will_roll"
        key = key if unrolled.notation else f"ui.will_draw.{unrolled.purpose}"
        line += [Span(" · ", "dim")] if events else []
        line.append(Span(t(key, dice=unrolled.notation, field=unrolled.purpose), "cool"))
    return line if line[1:] else []


def odds_line(modifier: int, disadvantage: bool, advantage: bool) -> Line:
    line = [Span(f" {signed(modifier)}", "bold")]
    for tier, chance in odds(modifier, disadvantage, advantage).items():
        line += [Span(f"  {RANGES[tier]} ", "dim"), Span(f"{float(chance):.0%}", tier)]
    return line


def told(t: Wording, events: Iterable[Event], tone: str = "") -> Line:
    """A line of the log. `tone` overrides the events' own."""
    return joined(Span(sentence(t, event), tone or event.tone) for event in events)
