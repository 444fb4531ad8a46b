"""A game session's digest as sections of short lines, and as Markdown."""

import re
from collections import Counter
from typing import get_args

from gm_console.engine.digest import Dated, Digest
from gm_console.rules.core.event import Section
from gm_console.rules.downtime.feast import OpenToTrouble
from gm_console.rules.heroes.sheet import HeroAdded
from gm_console.text.catalogue import Texts
from gm_console.text.sentences import SEPARATOR, is_worth_dating, sentence

TOLD_TOGETHER = (HeroAdded, OpenToTrouble)
"""Those that name only a hero are told once, with all the `names`."""
_MARKUP = re.compile(r"[\\`*_\[\]|~#$!^=]|^[-+]|:(?=\S)|@|(?<=www)\.", re.IGNORECASE)
_LIST_NUMBER = re.compile(r"^(\d+)([.)])")


def sections(t: Texts, digest: Digest) -> dict[str, list[str]]:
    """Lines by heading. A section with nothing to tell is left out."""
    first, last = digest.first_day, digest.last_day
    is_dated = bool(first and last and first.day != last.day)
    lines = {name: _moments(t, each, is_dated) for name, each in digest.moments.items()}
    kinds = Counter(digest.foes_met.values())
    met = [name if count == 1 else f"{name} ×{count}" for name, count in kinds.items()]
    fights = {"met": met, "beaten": tally(digest.foes_beaten), "spared": tally(digest.foes_spared)}
    lines["fights"] = [t(f"recap.{key}", names=names) for key, names in fights.items() if names]
    if earned := [f"{name} +{xp}" for name, xp in digest.xp.items() if xp > 0]:
        lines.setdefault("growth", []).append(t("recap.xp", names=earned))
    return {
        t(f"recap.section.{name}"): lines[name] for name in get_args(Section) if lines.get(name)
    }


def tally(foes: dict[str, str]) -> list[str]:
    """`Bandit 1` and `Bandit 2` become `Bandit ×2`."""
    names = list(foes.values())
    stems = [re.sub(r" \d+$", "", name) for name in names]
    counts = Counter(stems)
    shown = (
        n if counts[s] == 1 else f"{s} ×{counts[s]}" for n, s in zip(names, stems, strict=True)
    )
    return list(dict.fromkeys(shown))


def title(t: Texts, campaign: str, session: int, digest: Digest) -> str:
    heading = t("recap.title", campaign=campaign, session=session)
    first, last = digest.first_day, digest.last_day
    if not (first and last and is_worth_dating(last)):
        return heading
    days = dict.fromkeys(t("terms.when.long", **each.values()) for each in (first, last))
    return heading + SEPARATOR + " — ".join(days)


def _moments(t: Texts, moments: list[Dated], is_dated: bool) -> list[str]:
    """The first line of each day says which day it is."""
    lines, told, day = [], set(), None
    for event, today in moments:
        if not isinstance(event, TOLD_TOGETHER):
            text = sentence(t, event, "recap")
            if is_dated and today and today.day != day:
                text, day = t("recap.dated", text=text, **today.values()), today.day
            lines.append(text)
        elif event.kind not in told:
            told.add(event.kind)
            names = dict.fromkeys(e.who.name for e, _ in moments if isinstance(e, type(event)))
            lines.append(sentence(t, event, "recap", names=list(names)))
    return lines


def markdown(t: Texts, campaign: str, session: int, digest: Digest) -> str:
    blocks = [f"# {_escaped(title(t, campaign, session, digest))}"]
    for heading, lines in sections(t, digest).items():
        blocks += [f"## {heading}", "\n".join(f"- {_escaped(line)}" for line in lines)]
    if len(blocks) == 1:
        blocks.append(t("recap.nothing"))
    if digest.has_gaps:
        blocks.append(t("recap.gaps"))
    return "\n\n".join(blocks) + "\n"


def _escaped(text: str) -> str:
    """Whole lines are escaped, so no name or note can become markup, a link or HTML."""
    text = _LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", text.strip()))
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
