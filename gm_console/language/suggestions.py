"""Names to offer for a text field: from the packs, or from what the hero and campaign have."""

import os
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice

from gm_console.engine.campaign import Campaign
from gm_console.language.likeness import best_matches, declined_as
from gm_console.language.places import places_beginning
from gm_console.rules.actions.playbook import PLAYBOOK
from gm_console.rules.combat.marks import MARKS
from gm_console.rules.combat.scenes import SCENES
from gm_console.rules.core.base import STATS
from gm_console.rules.core.characters import Carrier, Hero
from gm_console.rules.core.command import Command
from gm_console.rules.core.content import PackEntry, entry_named, in_language
from gm_console.rules.core.fields import Words
from gm_console.rules.core.house import HOUSE, own_text
from gm_console.rules.core.names import fold
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.time import CALENDAR, MONTH_DAYS
from gm_console.rules.downtime.session import learnable
from gm_console.rules.moves import MOVES
from gm_console.rules.notebook.clocks import CLOCKS
from gm_console.rules.notebook.notes import notes_at_hand
from gm_console.rules.people.presence import people_at_hand
from gm_console.rules.road.almanac import UNDATED_SEASON
from gm_console.storage.user_files import user_path
from gm_console.text.catalogue import LANGUAGES, Wording
from gm_console.text.house import speak_for

_MOST_OFFERED = 50
_TERMS = ("counters", "any counters", "learned", "moves")


def suggestions(
    campaign: Campaign, t: Wording, kind: Words, hero: Carrier | None, typed: str = ""
) -> list[str]:
    names = [t.word(kind.keyword)] if kind.keyword else []
    with suppress(Refusal, OSError, ValueError):
        found = _from_source(campaign, t.language, kind.source, hero, typed)
        names += (
            [*map(t.term, found), *(found if typed else ())] if kind.source in _TERMS else found
        )
    unique = {fold(name): name for name in names}
    return [name for folded, name in unique.items() if folded.startswith(fold(typed))]


def undeclined(campaign: Campaign, command: Command, typed: str) -> Command | None:
    """The command with `кольчугу` as `Кольчуга`, if that is a form of just one known name."""
    who = getattr(command, "who", None)
    hero = campaign.state.find(who) if isinstance(who, str) else None
    owner = hero if isinstance(hero, Carrier) else None
    for slot in command.slots().values():
        source = slot.spec.source if isinstance(slot.spec, Words) else ""
        if source not in ("", "checkpoints", "marks") and getattr(command, slot.name) == typed:
            names = [
                name
                for language in LANGUAGES
                for name in _from_source(campaign, language, source, owner, "")
            ]
            found = declined_as(typed, names)
            if source in ("scenes", "clocks"):  # The GM's own, so a part of the name will do.
                found = found or best_matches(typed, dict(zip(names, names, strict=True)))
            if len(found) == 1 and found[0] != typed:
                return command.with_(**{slot.name: found[0]})
    return None


def _from_source(
    campaign: Campaign, language: str, source: str, hero: Carrier | None, typed: str
) -> list[str]:
    def titles(entries: Sequence[PackEntry]) -> list[str]:
        names = [in_language(entry.name, language) for entry in entries]
        # Once something is typed, a name in the other language may be what is meant.
        return names + [name for entry in entries if typed for name in entry.name.values()]

    match source:
        case "foes":
            npcs = islice(campaign.state.npcs.beginning(typed), _MOST_OFFERED)
            able = [npc.name for npc in npcs if npc.hp]
            return titles(campaign.library().foes) + able
        case "allies":
            others = campaign.state.npcs.beginning(typed) if typed else ()
            people = [*people_at_hand(campaign.state), *islice(others, _MOST_OFFERED)]
            free = [one.name for one in people if one.role != "community" and one.status != "dead"]
            return free + titles(campaign.library().allies)
        case "archetypes" | "animals" | "goods":
            return titles(getattr(campaign.library(), source))
        case "clocks":
            return [clock.name for clock in CLOCKS.of(campaign.state)]
        case "scenes":
            return [scene.name for scene in SCENES.of(campaign.state)]
        case "troops":
            return [troop.name for scene in SCENES.of(campaign.state) for troop in scene.troops]
        case "tables":
            return titles(campaign.library().by_name.listed)
        case "marks":
            marks = MARKS.of(campaign.state)
            theirs = marks.get(hero.id, []) if hero else []
            return [*theirs, *(mark for each in marks.values() for mark in each)]
        case "playbook":
            return titles(PLAYBOOK.of(campaign.state))
        case "game moves":
            t = speak_for(Wording(language), lambda: campaign.state)
            return [t(f"moves.{move.id}.name") for move in MOVES]
        case "questions":
            keys = (each.key for each in HOUSE.of(campaign.state).questions)
            return [own_text(key) or Wording(language).word(key) for key in keys]
        case "own options":
            return [text for texts in HOUSE.of(campaign.state).options.values() for text in texts]
        case "stats":
            stats = [Wording(language)(f"terms.stat.{stat}") for stat in STATS]
            return stats + _from_source(campaign, language, "any counters", hero, typed)
        case "any counters":
            return [counter.name for each in campaign.state.heroes for counter in each.counters]
        case "places":
            return places_beginning(campaign.state, typed)
        case "months":
            renamed = {month.number: month for month in reversed(campaign.library().months)}
            return [
                in_language(renamed[n].name, language)
                if n in renamed
                else Wording(language)(f"terms.month.{n}").split("|")[0]
                for n in range(1, len(MONTH_DAYS) + 1)
            ]
        case "weather":
            date = CALENDAR.of(campaign.state).date
            table = entry_named(campaign.library().seasons, date.season if date else UNDATED_SEASON)
            return [in_language(each, language) for each in table.weather] if table else []
        case "notes":
            return [note.text for note in notes_at_hand(campaign.state)]
        case "reminders":
            calendar = CALENDAR.of(campaign.state)
            return [*calendar.due, *(each.text for each in calendar.reminders)]
        case "checkpoints":
            return [checkpoint.name for checkpoint in campaign.checkpoints.all()]
        case "files":
            return _files(typed)
        case "items" | "counters" if hero:
            return [thing.name for thing in getattr(hero, source, ())]
        case "learned" if isinstance(hero, Hero):
            return hero.moves
        case "moves" if isinstance(hero, Hero):
            return [*(hero.form or hero).moves, *titles(campaign.library().moves)]
        case "learnable" if isinstance(hero, Hero):
            own = (
                move for move in PLAYBOOK.of(campaign.state) if not hero.knows(*move.name.values())
            )
            return titles([*learnable(hero, campaign.library().archetypes), *own])
    return []


def _files(typed: str) -> list[str]:
    sep = "\\" if os.sep == "\\" and "\\" in typed else "/"
    folder = typed[: max(typed.rfind("/"), typed.rfind(sep)) + 1]
    start = fold(typed[len(folder) :])
    with os.scandir(user_path(folder or ".")) as entries:
        found = (
            e for e in entries if not e.name.startswith(".") and fold(e.name).startswith(start)
        )
        return sorted(
            folder + e.name + (sep if e.is_dir() else "") for e in islice(found, _MOST_OFFERED)
        )
