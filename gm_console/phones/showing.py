"""All that the server can read of a campaign. Nothing that it returns is the GM's."""

from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from gm_console.engine.campaign import Campaign
from gm_console.engine.digest import digest, open_threads
from gm_console.engine.dossier import players_dossier
from gm_console.engine.knowledge import Knowledge
from gm_console.engine.links import Binder
from gm_console.engine.players import players_view, public_events
from gm_console.engine.sheets import SeenSheet, seen_sheet
from gm_console.rules.core.names import fold
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.subjects import Subject
from gm_console.text.cards import kind_text, occasions, related
from gm_console.text.catalogue import Wording
from gm_console.text.house import speak_for
from gm_console.text.recap import Chapter, chapters, retold

_RECAP_STEPS = 1000
"""Several evenings' worth, so that a game session which was never ended holds nobody up."""
_READING_SECONDS = 0.2
_MOST_OCCASIONS = 20


@dataclass(frozen=True)
class SeenCard:
    name: str
    kind: str
    text: str
    """In Markdown."""
    related: dict[str, dict[str, str]]
    """Other cards' names by their ids, under what they are to this one."""
    history: list[tuple[str, list[str]]]


class Showing:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign, self.name = campaign, campaign.name
        self.version = 0
        self._look()

    def wording(self, language: str) -> Wording:
        """With the table's own words for its moves, and a sheet's names in that language."""
        return speak_for(Wording(language), lambda: self._campaign.state, to_players=True)

    def catch_up(self) -> bool:
        """If the save cannot be read just now, what was seen last stands."""
        with suppress(Refusal):
            if self._campaign.follow():
                self._look()
                return True
        return False

    def _look(self) -> None:
        state = self._campaign.state
        self.version += 1
        self.view = players_view(state)
        self.seats = {hero.id: hero.name for hero in state.heroes}
        self._sheets: dict[str, SeenSheet] = {}
        self._recaps: dict[str, list[Chapter]] = {}

    def sheet(self, id: str) -> SeenSheet:
        if id not in self._sheets:
            state = self._campaign.state
            self._sheets[id] = seen_sheet(state, state.hero(id), self._campaign.library())
        return self._sheets[id]

    def _known(self) -> dict[str, Subject]:
        cards = Knowledge(self._campaign.state).cards()
        return {each.id: each for each in sorted(cards, key=lambda each: fold(each.name))}

    def card_names(self) -> list[tuple[str, str, str]]:
        """The id, the name and the role of each card that players know."""
        return [(id, each.name, each.role) for id, each in self._known().items()]

    def card_texts(self) -> dict[str, str]:
        """By id."""
        state = self._campaign.state
        binder, known = Binder(state, self._campaign.texts), Knowledge(state)
        return {id: known.card_text(binder, each) for id, each in self._known().items()}

    def card(self, t: Wording, id: str) -> SeenCard | None:
        campaign, known = self._campaign, self._known()
        if id not in known:
            return None
        binder = Binder(campaign.state, campaign.texts)
        if not (
            found := players_dossier(binder, known[id], campaign.chronicle.read(_READING_SECONDS))
        ):
            return None
        links = {
            key: names
            for key, own in related(found).items()
            if (names := {each.id: each.name for each in own if each.id in known})
        }
        history = list(islice(occasions(t, found, retold), _MOST_OCCASIONS))
        return SeenCard(found.name, kind_text(t, found), found.public, links, history)

    def recap(self, t: Wording) -> list[Chapter]:
        if t.language not in self._recaps:
            state = self._campaign.state
            steps = islice(self._campaign.back_through(state.latest_played), _RECAP_STEPS)
            found = digest(public_events(steps, state.latest_played, state), state)
            found.threads = open_threads(state)
            self._recaps[t.language] = chapters(t, found)
        return self._recaps[t.language]
