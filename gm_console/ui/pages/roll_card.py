"""The roll just made: its sum, its outcome in words, and the afterthoughts that it allows."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from gm_console.engine.campaign import Outcome
from gm_console.engine.commands import Amend
from gm_console.rules.core.content import entry_named, in_language
from gm_console.rules.core.odds import tier_of
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.state import GameState, Roll
from gm_console.rules.core.turn import Event
from gm_console.text.catalogue import Texts
from gm_console.text.sentences import arithmetic, move_name
from gm_console.ui.forms.cells import Cell, Label
from gm_console.ui.forms.layout import SPACE, Prose, Row, prose
from gm_console.ui.forms.page import Page
from gm_console.ui.gauges import told
from gm_console.ui.keys import ACTIONS
from gm_console.ui.spans import Line, Span, key_chip

_RECENT = 4
_SAID_ALREADY = ("rolled", "too_heavy", "choice_waits", "questions", "set_out", "woken_late")


def heading(t: Texts, roll: Roll) -> Line:
    target = f" → {roll.target}" if roll.target else ""
    return [Span(roll.name, "bold"), Span(f" · {move_name(t, roll.move, roll.title)}{target}")]


def sum_line(t: Texts, roll: Roll) -> Line:
    badge = Span(
        f" {t(f'terms.tier.{roll.tier}').upper()} ".replace(" ", "\xa0"),
        f"{roll.tier} reverse bold",
    )
    if roll.dice is None:
        return [Span(t("ui.roll.too_heavy") + " "), badge]
    return [Span(arithmetic(t, roll.faces, roll.dice, roll.parts) + "  "), badge]


def outcome_text(t: Texts, state: GameState, roll: Roll) -> str:
    entry = entry_named(state.content.moves, roll.title) if roll.title else None
    if entry and (text := in_language(getattr(entry, roll.tier), t.language)):
        return text
    own = t.get(f"moves.{roll.move}.{roll.tier}") if roll.dice is not None else None
    return own or t(f"moves.roll.{roll.tier}")


def roll_rows(page: Page, roll: Roll) -> Iterator[Row]:
    t = page.t
    if page.roomy:
        yield Prose(heading(t, roll))
        yield Prose(sum_line(t, roll))
    else:
        yield Prose([*heading(t, roll), Span(" · ", "dim"), *sum_line(t, roll)])
    yield prose(outcome_text(t, page.state, roll), roll.tier)
    if page.roomy and (consequences := _consequences(page, roll)):
        yield Prose(told(t, consequences))
    if roll.verb == "assess" and roll.picks:
        questions = t("moves.assess.questions").split("|")
        yield [Label("", line=[Span(f"• {question}", "cool")]) for question in questions]


def _consequences(page: Page, roll: Roll) -> list[Event]:
    """What the roll and its pick did, if that was only just now."""
    recent = list(islice(page.controller.campaign.history(), _RECENT))
    entries = [e for e in reversed(recent) if not e.undone and (e.number or 0) >= roll.action]
    own = [e for e in entries if e.number == roll.action or e.verb in ("pick", "dismiss")]
    if (
        not own
        or own[0].number != roll.action
        or any(e not in own and e.verb != "amend" for e in entries)
    ):
        return []
    return [event for entry in own for event in entry.events if event.kind not in _SAID_ALREADY]


def afterthoughts(page: Page, roll: Roll) -> Iterator[Row]:
    t, controller = page.t, page.controller
    try:
        command = controller.campaign.amendable()
    except Refusal:
        return
    labels = {}
    if (total := roll.total_with_fate) is not None:
        key = "ui.roll.fate_same" if tier_of(total) == roll.tier else "ui.roll.fate_changes"
        labels["fate"] = t(key, total=total, tier=tier_of(total))
    if command.aimed_at and not command.pull:
        pulled = page.dry_run([Amend(words={"pull": True})])
        labels |= {"pull": t("ui.action.pull")} if isinstance(pulled, Outcome) else {}
    if command.takes_bonuses and len(page.state.party) > 1 and not command.aid:
        labels["late_aid"] = t("ui.action.late_aid")
    labels["correct"] = t("ui.action.correct")
    cells: list[Cell] = [
        Label("", line=key_chip(ACTIONS[id].key, text, partial(controller.act, id)))
        for id, text in labels.items()
    ]
    yield SPACE
    yield cells
