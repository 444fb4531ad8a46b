"""A card in words."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby

from gm_console.engine.chronicle import Deed
from gm_console.engine.dossier import Dossier
from gm_console.engine.links import unlinked
from gm_console.rules.core.characters import Body
from gm_console.rules.core.event import Event
from gm_console.rules.core.names import printable
from gm_console.rules.core.subjects import Subject
from gm_console.rules.road.days import Arrived, Passed
from gm_console.rules.road.parting import Stopped
from gm_console.rules.road.places import PutAt
from gm_console.text.catalogue import Wording
from gm_console.text.retelling import here_text, retold
from gm_console.text.sentences import SEPARATOR, sentence


def kind_text(t: Wording, found: Dossier) -> str:
    marks = [t(f"terms.kind.{role}") for role in found.roles]
    marks += [t(f"ui.flag.{found.status}")] if found.status != "alive" else []
    return ", ".join(marks)


def body_text(t: Wording, body: Body) -> str:
    return t("ui.card.body", **body.model_dump(include=set(Body.model_fields)))


def related(found: Dossier) -> dict[str, list[Subject]]:
    """The other cards that this one leads to, by their key under `ui.card`."""
    groups = {
        "place": [found.place] if found.place else [],
        "community": [found.community] if found.community else [],
        "people": found.people,
        "rooms": found.rooms,
        "backlinks": found.backlinks,
    }
    return {key: subjects for key, subjects in groups.items() if subjects}


def ties_text(t: Wording, ties: list[tuple[str, str, str]]) -> str:
    return "; ".join(t("events.tied", who=a, target=b, note=phrase) for a, b, phrase in ties)


def facts(t: Wording, found: Dossier, is_whole: bool) -> dict[str, str]:
    """By their key under `ui.card`. The first meeting is told only once all has been read."""
    bonds = [
        t("ui.card.bond", name=name, value=value, phrase=phrase)
        for name, value, phrase in found.bonds
    ]
    told = {"aliases": ", ".join(found.aliases), "wants": found.wants, "bonds": "; ".join(bonds)}
    told["ties"] = ties_text(t, found.ties)
    if meetings := found.meetings:
        key = "visit" if "place" in found.roles else "met"
        told[f"first_{key}"] = occasion(t, meetings[-1]) if is_whole else ""
        told[f"last_{key}"] = occasion(t, meetings[0]) if meetings[1:] or not is_whole else ""
    return {key: text for key, text in told.items() if text}


def occasion(t: Wording, deed: Deed) -> str:
    """When and where."""
    day = t("terms.when.long", **deed.today.values()) if deed.today else ""
    arrivals = (Arrived, Stopped, PutAt, Passed)
    where = "" if isinstance(deed.events[0], arrivals) else here_text(t, deed.where)
    return ", ".join(filter(None, [t("ui.where.game", n=deed.session), day, where]))


def occasions(
    t: Wording, found: Dossier, tell: Callable[[Wording, Event], str]
) -> Iterator[tuple[str, list[str]]]:
    """Newest first, under each occasion."""
    for heading, deeds in groupby(found.history, partial(occasion, t)):
        told = (SEPARATOR.join(filter(None, (tell(t, e) for e in deed.events))) for deed in deeds)
        if lines := list(filter(None, told)):
            yield heading, lines


def card_report(t: Wording, found: Dossier, for_players: bool) -> str:
    head = [found.name, kind_text(t, found), *([t("ui.card.hidden")] if found.hidden else [])]
    about = [*found.notes, *([body_text(t, found.body)] if found.body else [])]
    named = {key: ", ".join(each.name for each in own) for key, own in related(found).items()}
    about += [
        f"{t(f'ui.card.{key}')}: {text}" for key, text in (named | facts(t, found, True)).items()
    ]
    about += [] if found.has_all_texts else [t("refusals.text_missing", name=found.name)]
    blocks = ["\n".join([SEPARATOR.join(head), *about]), found.public]
    blocks += [f"{t('ui.card.secret')}:\n{found.secret}"] if found.secret else []
    if found.named_in:
        notes = (
            f"  {t('events.note', text=unlinked(each.text), secret=each.secret)}"
            for each in found.named_in
        )
        blocks.append("\n".join(notes))
    if told := list(occasions(t, found, retold if for_players else sentence)):
        lines = (
            line for heading, own in told for line in (heading, *(f"  {each}" for each in own))
        )
        blocks.append("\n".join([f"{t('ui.card.history')}:", *lines]))
    text = "\n\n".join(filter(None, blocks))
    return "\n".join(printable(line.expandtabs(4)) for line in text.split("\n"))
