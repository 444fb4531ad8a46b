"""Renaming whatever has a card, so that the links to it hold, and the news of its removal."""

from gm_console.rules.core.cards import card_of, keep_card, parts_of
from gm_console.rules.core.characters import Stash
from gm_console.rules.core.event import Event, Someone
from gm_console.rules.core.facet import FACETS
from gm_console.rules.core.names import fold
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.state import GameState
from gm_console.rules.core.subjects import NotePage, Place, Subject
from gm_console.rules.core.turn import Turn


class Renamed(Event, kind="renamed", public="who"):
    who: Someone
    before: str


class Removed(Event, kind="removed"):
    who: Someone

    @property
    def ends(self) -> list[str]:
        return [self.who.id]


def rename(turn: Turn, subject: Subject, name: str) -> None:
    """A place and a community that share a card are renamed together."""
    state, name, before = turn.state, name.strip(), subject.name
    parts = parts_of(state, subject)
    for part in parts:
        holder = _holder(state, part, name)
        if holder and holder.id != part.id:
            raise Refusal("name_taken", field="name", name=holder.name)
    if not isinstance(subject, Stash):
        card = card_of(state, subject)
        keep_card(
            state,
            subject,
            card.model_copy(update={"former": [*card.former, (before, turn.number)]}),
        )
    for part in parts:
        renamed = state.edit(part, name=name)
        for journey in state.journeys if isinstance(part, Place) else ():
            journey.to = name if fold(journey.to) == fold(before) else journey.to
    for journey in state.journeys if subject.role == "hero" else ():
        journey.guide = name if journey.guide == before else journey.guide
    for facet in FACETS.values():
        if facet.renamed:
            facet.renamed(facet.of(state), subject.id, name)
    turn.say(Renamed(who=renamed, before=before))


def _holder(state: GameState, subject: Subject, name: str) -> Subject | None:
    if isinstance(subject, NotePage):
        return state.card_named(name)
    return state.places.named(name) if isinstance(subject, Place) else state.named(name)
