"""Events as plain sentences that show the arithmetic."""

from collections.abc import Callable, Iterable
from typing import Any

from gm_console.engine.events import TakenBack
from gm_console.engine.party_remarks import ColumnsRead
from gm_console.engine.players import SeenPart, SeenRoll
from gm_console.rules.actions.applying import EffectMisfit
from gm_console.rules.actions.playbook import MoveUsed
from gm_console.rules.combat.health import Healed
from gm_console.rules.combat.loot import Looted
from gm_console.rules.core.content import in_language
from gm_console.rules.core.effects import Harmed
from gm_console.rules.core.event import Event, load_event
from gm_console.rules.core.meeting import FoesAdded
from gm_console.rules.core.names import fold
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.roll_events import LateAid, Rolled, TooHeavy
from gm_console.rules.core.state import ModifierPart, Roll
from gm_console.rules.core.time import Calendar, Today
from gm_console.rules.downtime.session import Spotlit
from gm_console.rules.heroes.sheet import FieldSet
from gm_console.rules.house.moves import MoveSet
from gm_console.rules.house.settings import RuleChanged
from gm_console.rules.notebook.notes import NoteReworded
from gm_console.rules.road.days import Dawn
from gm_console.rules.road.morning import Rested
from gm_console.rules.road.places import RoadKnown
from gm_console.rules.road.watch import WatchesSet
from gm_console.text.catalogue import Wording, plain, term
from gm_console.text.house import effects_text

SEPARATOR = " · "


RANGES = {"strong": "10+", "weak": "7–9", "miss": "6−"}


def sentence(t: Wording, event: Event) -> str:
    try:
        composed = {name: make(t, event) for name, make in COMPOSED.get(type(event), {}).items()}
        return t(f"events.{event.kind}", **event.values() | composed)
    except (LookupError, TypeError, ValueError):
        # A save may name a move or an option that there is none of, and one bad line must not
        # hide the rest.
        return t("events.unreadable")


def line(t: Wording, events: Iterable[Event]) -> str:
    return SEPARATOR.join(sentence(t, event) for event in events)


def explain(t: Wording, refusal: Refusal, between: str = " ") -> str:
    """`between` parts the faults of a refusal that has several."""
    details = dict(refusal.details)
    if "events" in details:
        details["events"] = line(t, details["events"][:2])
    if "effect" in details:
        details["effect"] = effects_text(t, details["effect"])
    faults = [t.refusal(fault) for fault in details.get("faults", ())]
    return between.join([t.refusal(Refusal(refusal.code, **details)), *faults])


def move_name(t: Wording, move: str, title: str = "") -> str:
    return t.term(title) or t(f"moves.{move}.name")


def roll_heading(t: Wording, roll: Roll | SeenRoll) -> str:
    return move_name(t, roll.move, roll.title) + (f" → {roll.target}" if roll.target else "")


def outcome_text(t: Wording, roll: Roll | SeenRoll, own: dict[str, str]) -> str:
    """`own` is what a pack's move says of the result."""
    known = t.get(f"moves.{roll.move}.{roll.tier}") if roll.dice is not None else None
    return in_language(own, t.language) or known or t(f"moves.roll.{roll.tier}")


def part_name(t: Wording, part: ModifierPart | SeenPart) -> str:
    if part.source == "stat":
        return t.usual(f"terms.stat.{part.cause}") or t.term(part.cause)  # A counter is rolled too.
    note = part.note if isinstance(part, ModifierPart) else ""
    reason = note or (t(f"terms.cause.{part.cause}") if part.cause else "")
    return t(f"terms.part.{part.source}") + (f" ({reason})" if reason else "")


def edge_text(t: Wording, hindered: bool, favoured: bool) -> str:
    return t("terms.hindered") if hindered else t("terms.favoured") if favoured else ""


def arithmetic(t: Wording, roll: Roll | Rolled | SeenRoll) -> str:
    """`6 + 2 Daring − 1 injury = 7`"""
    dice, parts = roll.dice or 0, roll.parts
    how = [", ".join(map(str, roll.faces)), edge_text(t, roll.hindered, roll.favoured)]
    words = [plain(dice) + (f" ({'; '.join(filter(None, how))})" if any(how) else "")]
    words += [f"{term(part.value)} {part_name(t, part)}" for part in parts]
    total = dice + sum(part.value for part in parts)
    return " ".join(words) + (f" = {plain(total)}" if parts else "")


def is_worth_dating(today: Today | Calendar) -> bool:
    """Not while a campaign has neither moved from its first day nor been given a date."""
    return today.day > 1 or today.date is not None


def day_tag(t: Wording, today: Today) -> str:
    return t.date(today.date, short=True) if today.date else t("terms.when.day", day=today.day)


def road_lengths(t: Wording, days: int | None, spirit: int | None) -> str:
    lengths = {"terms.days": days, "terms.spirit_days": spirit}
    return ", ".join(t(key, days=length) for key, length in lengths.items() if length)


def haul(t: Wording, looted: Looted) -> str:
    amounts = {"silver": looted.silver, "supplies": looted.supplies}
    return ", ".join(t(f"terms.haul.{name}", count=n) for name, n in amounts.items() if n) or "0"


def _damage(t: Wording, event: Harmed) -> str:
    sum_ = t.format_field(event.terms, "sum")
    if event.armor:
        sum_ += f" {term(-event.armor)} {t('terms.part.armor')}"
    return f"{sum_} = {event.taken}" if event.armor or len(event.terms) > 1 else sum_


def _value_set(t: Wording, event: FieldSet) -> object:
    if isinstance(event.value, bool):
        return t(f"terms.option.{'on' if event.value else 'off'}")
    if event.field == "damage":
        return t.dice(str(event.value))
    return "—" if event.value in (None, "", []) else event.value


def _yeses(t: Wording, event: Rested) -> list[str]:
    left = event.supplies_left
    meal = t(
        "terms.meal.road" if event.road_ration else "terms.meal.own",
        stash=event.stash,
        before=(left or 0) + 1,
        after=left or 0,
    )
    is_known = event.road_ration or left is not None
    return [meal if yes == "meal" and is_known else t(f"terms.yes.{yes}") for yes in event.yeses]


def _pairs(t: Wording, event: ColumnsRead) -> list[str]:
    pairs = zip(event.headings, (t(f"forms.label.{field}") for field in event.fields), strict=True)
    return [
        name if fold(heading) == fold(name) else f"{heading} → {name}" for heading, name in pairs
    ]


def name_then(t: Wording, event: Rolled | TooHeavy) -> str:
    """What the move was called when it was made, however it has been renamed since."""
    return t.term(event.title) or t.format_field(event.move, "move")


COMPOSED: dict[type[Event], dict[str, Callable[[Wording, Any], object]]] = {
    NoteReworded: {"how": lambda t, e: t(f"terms.reworded.{'told' if e.is_told else 'reads'}")},
    Rolled: {"name": name_then, "sum": arithmetic},
    MoveSet: {"stat_name": lambda t, e: t(f"terms.stat.{e.stat}") if e.stat else ""},
    TooHeavy: {"name": name_then},
    EffectMisfit: {"effect": lambda t, e: effects_text(t, e.effect)},
    MoveUsed: {"text": lambda t, e: t.term(e.text)},
    LateAid: {"terms": lambda t, e: [e.dice, e.modifier]},
    Harmed: {"sum": _damage},
    Healed: {"amount": lambda t, e: e.after - e.before},
    Rested: {
        "amount": lambda t, e: e.after - e.before,
        "yeses": _yeses,
        "unfed": lambda t, e: "meal" not in e.yeses,
    },
    RuleChanged: {"value": lambda t, e: t.get(f"terms.option.{e.value}") or e.value},
    ColumnsRead: {"pairs": _pairs},
    RoadKnown: {"lengths": lambda t, e: road_lengths(t, e.days, e.spirit) or t("terms.next_door")},
    Dawn: {"skipped": lambda t, e: t("events.days_pass", days=e.days) if e.days > 1 else ""},
    WatchesSet: {"order": lambda t, e: " → ".join(each.name for each in e.party)},
    Spotlit: {
        "shares": lambda t, e: [f"{a.name} {n}" for a, n in zip(e.party, e.moves, strict=True)]
    },
    Looted: {"haul": haul},
    FieldSet: {"value": _value_set},
    FoesAdded: {"count": lambda t, e: len(e.foes)},
    TakenBack: {"told": lambda t, e: line(t, map(load_event, e.told))},
}
"""What a sentence may use besides its event's own fields."""
