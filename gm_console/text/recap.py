"""A game session's digest as a tale told by day and episode, in Markdown or as plain text."""

import re
from itertools import groupby

from gm_console.engine.digest import Digest, Threads
from gm_console.engine.episodes import episodes
from gm_console.engine.links import unlinked
from gm_console.rules.core.names import printable
from gm_console.rules.notebook.clocks import ClockEvent
from gm_console.text.catalogue import Wording
from gm_console.text.episodes import Telling, as_sentence
from gm_console.text.retelling import retold_lines
from gm_console.text.sentences import SEPARATOR, is_worth_dating

_MARKUP = re.compile(r"[\\`*_\[\]|~#$^=@]|^[-+]|:(?=\S)|(?<=www)\.|&(?=#?\w+;)", re.IGNORECASE)
_HEADING = re.compile(r"#{1,6} +(.+)")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])")

Chapter = tuple[str, list[str]]


def title(t: Wording, campaign: str, session: int, digest: Digest) -> str:
    heading = t("recap.title", campaign=campaign, session=session)
    return SEPARATOR.join(filter(None, [heading, days_spanned(t, digest)]))


def days_spanned(t: Wording, digest: Digest) -> str:
    first, last = digest.first_day, digest.last_day
    if not (first and last and is_worth_dating(last)):
        return ""
    days = dict.fromkeys(t("terms.when.long", **each.values()) for each in (first, last))
    return " — ".join(days)


def chapters(t: Wording, digest: Digest) -> list[Chapter]:
    """Headings with their paragraphs. What has nothing to tell is left out."""
    unsettled = [each.event for each in digest.moments if each.event.section == "open"]
    still_open = [*retold_lines(t, unsettled), *_threads(t, digest.threads)]
    return [*tale(t, digest), *_chapter(t("recap.section.open"), still_open)]


def tale(t: Wording, digest: Digest) -> list[Chapter]:
    """In the GM's own words as far as they have retold it."""
    moments = [each for each in digest.moments if each.action >= digest.retold_at]
    is_dated = bool(digest.last_day and is_worth_dating(digest.last_day))
    # A date that is set in the course of a day holds for all of it.
    days = {moment.today.day: moment.today for moment in moments if moment.today and is_dated}
    telling, found = Telling(t, digest.heroes), _own_chapters(t, digest.own_words)
    for day, own in groupby(
        episodes(moments), lambda each: each.today and days.get(each.today.day)
    ):
        heading = t("events.today", **day.values()) if day else t("recap.section.story")
        if paragraphs := list(filter(None, map(telling.paragraph, own))):
            heading = heading[:1].upper() + heading[1:]
            before = found.pop()[1] if found and found[-1][0] == heading else []
            found.append((heading, before + paragraphs))
    gains = retold_lines(t, [each.event for each in moments if each.event.section == "gains"])
    return found + _chapter(t("recap.section.gains"), gains)


def _chapter(heading: str, sentences: list[str]) -> list[Chapter]:
    return [(heading, [" ".join(map(as_sentence, sentences))])] if sentences else []


def to_reword(t: Wording, digest: Digest) -> str:
    """What `_own_chapters` reads back."""
    return "\n\n".join(
        block for heading, lines in tale(t, digest) for block in (f"## {heading}", *lines)
    )


def _own_chapters(t: Wording, text: str) -> list[Chapter]:
    found: list[Chapter] = [(t("recap.section.story"), [])]
    for line in filter(None, map(str.strip, text.split("\n"))):
        if heading := _HEADING.fullmatch(line):
            found.append((heading[1], []))
        else:
            found[-1][1].append(printable(line))
    return [(printable(heading), lines) for heading, lines in found if lines]


def secret_chapters(t: Wording, digest: Digest) -> list[Chapter]:
    fronts = [each for each in digest.secrets if isinstance(each, ClockEvent) and each.step]
    lines = retold_lines(t, [each for each in digest.secrets if each not in fronts])
    lines += [as_sentence(t("recap.front_step", **each.values())) for each in fronts]
    return (
        [(t("recap.section.secrets"), lines)]
        if (lines := list(dict.fromkeys(filter(None, lines))))
        else []
    )


def _threads(t: Wording, threads: Threads | None) -> list[str]:
    if not threads:
        return []
    lines = [t("recap.still_on_road", **vars(journey)) for journey in threads.journeys]
    whats = {name: [w for own, w in threads.owed if own == name] for name, _ in threads.owed}
    owed = [t("ui.owed.one", name=name, what=own) for name, own in whats.items()]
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
        blocks += [f"## {_escaped(heading)}", *map(_escaped, lines)]
    return "\n\n".join(blocks + remarks) + "\n"


def plain_text(t: Wording, campaign: str, session: int, digest: Digest) -> str:
    """For a chat."""
    told, remarks = _blocks(t, digest)
    blocks = ["\n".join([heading, "\n\n".join(lines)]) for heading, lines in told]
    return "\n\n".join([title(t, campaign, session, digest), *blocks, *remarks]) + "\n"


def _escaped(text: str) -> str:
    """Whole lines are escaped, so no name or note can become markup, a link or HTML."""
    text = _LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", text.strip()))
    return text.replace("<", "&lt;").replace(">", "&gt;")
