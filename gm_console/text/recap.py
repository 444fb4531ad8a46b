"""A game session's digest as a tale told by day and place, in Markdown or as plain text."""

import re
from collections import Counter
from itertools import groupby

from gm_console.engine.dating import Here
from gm_console.engine.digest import Dated, Digest, Threads
from gm_console.engine.links import unlinked
from gm_console.rules.combat.defeat import Beaten, Captured, Fled, Yielded
from gm_console.rules.combat.foes import Spared
from gm_console.rules.core.effects import Felled
from gm_console.rules.core.event import Event
from gm_console.rules.core.meeting import FoesAdded, Met, Revealed
from gm_console.rules.core.names import kind_of
from gm_console.rules.core.roll_events import Rolled
from gm_console.rules.downtime.feast import OpenToTrouble
from gm_console.rules.heroes.sheet import HeroAdded
from gm_console.rules.notebook.clocks import ClockEvent
from gm_console.rules.notebook.notes import NoteAdded
from gm_console.rules.people.cast import NpcAdded
from gm_console.text.catalogue import Wording, signed
from gm_console.text.sentences import SEPARATOR, is_worth_dating, name_then

TOLD_TOGETHER = (
    HeroAdded,
    OpenToTrouble,
    Met,
    Revealed,
    NpcAdded,
    Felled,
    Spared,
    FoesAdded,
    Fled,
    Yielded,
    Captured,
)
"""Those that are told once in a part, with all their `names`."""
_MARKUP = re.compile(r"[\\`*_\[\]|~#$^=@]|^[-+]|:(?=\S)|(?<=www)\.|&(?=#?\w+;)", re.IGNORECASE)
_TWO_STOPS = re.compile(r"(?<=[!?…])\.$")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])")

Chapter = tuple[str, list[str]]


def title(t: Wording, campaign: str, session: int, digest: Digest) -> str:
    heading = t("recap.title", campaign=campaign, session=session)
    first, last = digest.first_day, digest.last_day
    if not (first and last and is_worth_dating(last)):
        return heading
    days = dict.fromkeys(t("terms.when.long", **each.values()) for each in (first, last))
    return heading + SEPARATOR + " — ".join(days)


def chapters(t: Wording, digest: Digest) -> list[Chapter]:
    """Headings with their lines. What has nothing to tell is left out."""
    is_dated = bool(digest.last_day and is_worth_dating(digest.last_day))
    by_section: dict[str, list[Dated]] = {"story": [], "gains": [], "open": []}
    for moment in digest.moments:
        by_section[moment.event.section or "story"].append(moment)

    # A date that is set in the course of a day holds for all of it.
    days = {moment.today.day: moment.today for moment in digest.moments if moment.today}

    def heading(moments: list[Dated]) -> str:
        today = moments[0].today and days[moments[0].today.day]
        day = t("events.today", **today.values()) if is_dated and today else ""
        places = dict.fromkeys(filter(None, (here_text(t, each.where) for each in moments)))
        text = SEPARATOR.join(filter(None, [day, "; ".join(places)]))
        return text[:1].upper() + text[1:] or t("recap.section.story")

    def part(moment: Dated) -> object:
        """A day is told once, however many places it held."""
        return moment.today.day if is_dated and moment.today else here_text(t, moment.where)

    parts = (list(own) for _, own in groupby(by_section["story"], part))
    found = [(heading(own), _lines(t, [each.event for each in own])) for own in parts]
    gains = _lines(t, [moment.event for moment in by_section["gains"]])
    for key, totals in (("xp", +digest.xp), ("silver_total", digest.silver)):
        names = [f"{name} {signed(total)}" for name, total in totals.items() if total]
        gains += [t(f"recap.{key}", names=names)] if names else []
    unsettled = _lines(t, [moment.event for moment in by_section["open"]]) + _threads(
        t, digest.threads
    )
    found += [(t("recap.section.gains"), gains), (t("recap.section.open"), unsettled)]
    return [(name, lines) for name, lines in found if lines]


def secret_chapters(t: Wording, digest: Digest) -> list[Chapter]:
    fronts = [each for each in digest.secrets if isinstance(each, ClockEvent) and each.step]
    lines = _lines(t, [each for each in digest.secrets if each not in fronts])
    lines += [_TWO_STOPS.sub("", t("recap.front_step", **each.values())) for each in fronts]
    return [(t("recap.section.secrets"), lines)] if lines else []


def here_text(t: Wording, where: Here | None) -> str:
    if where and where.on_road:
        return t("recap.on_road", to=where.place)
    return where.place.name if where and where.place else ""


def tally(foes: dict[str, str]) -> list[str]:
    """`Bandit 1` and `Bandit 2` become `Bandit ×2`."""
    names = list(foes.values())
    stems = list(map(kind_of, names))
    counts = Counter(stems)
    shown = (
        n if counts[s] == 1 else f"{s} ×{counts[s]}" for n, s in zip(names, stems, strict=True)
    )
    return list(dict.fromkeys(shown))


def _lines(t: Wording, events: list[Event]) -> list[str]:
    lines, told = [], set()
    for event in events:
        if not isinstance(event, TOLD_TOGETHER):
            lines.append(retold(t, event))
        elif event.kind not in told:
            told.add(event.kind)
            names = _names([each for each in events if each.kind == event.kind])
            lines += [t(f"recap.{event.kind}", names=names)] if names else []
    return lines


def _names(events: list[Event]) -> list[str]:
    if not isinstance(events[0], FoesAdded):
        people = {each.who.id: each.who.name for each in events if hasattr(each, "who")}
        return (
            tally(people)
            if isinstance(events[0], Felled | Spared | Beaten)
            else list(people.values())
        )
    kinds = Counter(each.name for each in events if isinstance(each, FoesAdded) for _ in each.foes)
    return [name if count == 1 else f"{name} ×{count}" for name, count in kinds.items()]


def retold(t: Wording, event: Event) -> str:
    """As a tale has it, from public fields alone. Empty for what a tale leaves out."""
    if isinstance(event, TOLD_TOGETHER):
        return " ".join(_lines(t, [event]))
    if isinstance(event, Rolled):
        key = f"recap.{event.move}_{event.tier}"
        values = event.values() | {"name": name_then(t, event)}
        return t(key if t.get(key) else "recap.rolled", **values)
    if isinstance(event, NoteAdded):
        event = event.with_(text=unlinked(event.text))
    key = f"recap.{event.kind}"
    try:
        return _TWO_STOPS.sub("", t(key, **event.values())) if t.get(key) else ""
    except (LookupError, TypeError, ValueError):
        return t("events.unreadable")


def _threads(t: Wording, threads: Threads | None) -> list[str]:
    if not threads:
        return []
    lines = [t("recap.still_on_road", **vars(journey)) for journey in threads.journeys]
    owed = [t("ui.owed.one", name=name, what=what) for name, what in threads.owed]
    return (
        lines
        + ([t("recap.owed", debts="; ".join(owed))] if owed else [])
        + list(map(unlinked, threads.pinned))
    )


def _blocks(t: Wording, digest: Digest) -> tuple[list[Chapter], list[str]]:
    told = chapters(t, digest) + secret_chapters(t, digest)
    remarks = [] if told else [t("recap.nothing")]
    return told, [*remarks, t("recap.gaps")] if digest.has_gaps else remarks


def markdown(t: Wording, campaign: str, session: int, digest: Digest) -> str:
    told, remarks = _blocks(t, digest)
    blocks = [f"# {_escaped(title(t, campaign, session, digest))}"]
    for heading, lines in told:
        blocks += [f"## {_escaped(heading)}", "\n".join(f"- {_escaped(line)}" for line in lines)]
    return "\n\n".join(blocks + remarks) + "\n"


def plain_text(t: Wording, campaign: str, session: int, digest: Digest) -> str:
    """For a chat."""
    told, remarks = _blocks(t, digest)
    blocks = ["\n".join([heading, *(f"• {line}" for line in lines)]) for heading, lines in told]
    return "\n\n".join([title(t, campaign, session, digest), *blocks, *remarks]) + "\n"


def _escaped(text: str) -> str:
    """Whole lines are escaped, so no name or note can become markup, a link or HTML."""
    text = _LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", text.strip()))
    return text.replace("<", "&lt;").replace(">", "&gt;")
