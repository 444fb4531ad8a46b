"""Events as plain sentences that show the arithmetic."""

from collections.abc import Callable, Iterable
from typing import Any

from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.state import Part
from gm_console.rules.core.turn import Event
from gm_console.text.catalogue import Texts, plain, term

SEPARATOR = " · "

Data = dict[str, Any]


def sentence(t: Texts, event: Event, catalogue: str = "events") -> str:
    try:
        if compose := _COMPOSED.get(event.kind):
            return compose(t, event.data)
        return t(f"{catalogue}.{event.kind}", **event.data)
    except (LookupError, TypeError, ValueError, AttributeError):
        # Old journal files are read unchecked, and one bad line must not hide the rest.
        return t("events.unreadable")


def line(t: Texts, events: Iterable[Event]) -> str:
    return SEPARATOR.join(sentence(t, event) for event in events)


def explain(t: Texts, refusal: Refusal) -> str:
    details = dict(refusal.details)
    if "events" in details:
        details["events"] = line(t, details["events"][:2])
    return t.refusal(Refusal(refusal.code, **details))


def move_name(t: Texts, move: str, title: str = "") -> str:
    return title or t(f"moves.{move}.name")


def part_name(t: Texts, part: Part) -> str:
    if part.source == "stat":
        return t(f"terms.stat.{part.cause}")
    reason = part.note or (t(f"terms.cause.{part.cause}") if part.cause else "")
    return t(f"terms.part.{part.source}") + (f" ({reason})" if reason else "")


def arithmetic(t: Texts, faces: list[int], dice: int, parts: list[Part]) -> str:
    """`6 + 2 Daring − 1 injury = 7`"""
    words = [plain(dice) + (f" ({', '.join(map(str, faces))})" if faces else "")]
    words += [f"{term(part.value)} {part_name(t, part)}" for part in parts]
    total = dice + sum(part.value for part in parts)
    return " ".join(words) + (f" = {plain(total)}" if parts else "")


def _rolled(t: Texts, data: Data) -> str:
    parts = [Part.model_validate(part) for part in data["parts"]]
    sum_ = arithmetic(t, data["faces"], data["dice"], parts)
    return t("events.rolled", **data, name=move_name(t, data["move"], data["title"]), sum=sum_)


def _too_heavy(t: Texts, data: Data) -> str:
    return t("events.too_heavy", **data, name=move_name(t, data["move"], data["title"]))


def _late_aid(t: Texts, data: Data) -> str:
    return t("events.late_aid", **data, terms=[data["dice"], data["modifier"]])


def _harmed(t: Texts, data: Data) -> str:
    sum_ = t.format_field(data["terms"], "sum")
    if data["armor"]:
        sum_ += f" {term(-data['armor'])} {t('terms.part.armor')}"
    if data["armor"] or len(data["terms"]) > 1:
        sum_ += f" = {data['taken']}"
    return t("events.harmed", **data, sum=sum_)


def _set(t: Texts, data: Data) -> str:
    value = data["value"]
    if isinstance(value, bool):
        value = t(f"terms.option.{'on' if value else 'off'}")
    elif data["field"] == "damage":
        value = t.dice(value)
    return t("events.set", **data | {"value": "—" if value in (None, "", []) else value})


def _rested(t: Texts, data: Data) -> str:
    return t("events.rested" if data["yeses"] else "events.unrested", **data)


def _take_back(t: Texts, data: Data) -> str:
    told = line(t, map(Event.model_validate, data.get("told", [])))
    return t("events.take_back", number=data["number"], told=told)


_COMPOSED: dict[str, Callable[[Texts, Data], str]] = {
    "rolled": _rolled,
    "too_heavy": _too_heavy,
    "late_aid": _late_aid,
    "harmed": _harmed,
    "set": _set,
    "rested": _rested,
    "take_back": _take_back,
}
