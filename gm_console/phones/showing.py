"""All that the server can read of a campaign. Nothing that it returns is the GM's."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from itertools import islice

from gm_console.engine.campaign import Campaign
from gm_console.engine.digest import digest, finished
from gm_console.engine.dossier import players_dossier
from gm_console.engine.knowledge import Knowledge
from gm_console.engine.known_map import known_map
from gm_console.engine.links import Binder
from gm_console.engine.player_forms import PlayerForms
from gm_console.engine.players import players_view, public_events
from gm_console.engine.public_text import public_text
from gm_console.engine.saga import Saga, read_saga
from gm_console.engine.sheets import SeenSheet, own_sheet, seen_sheet
from gm_console.intake.making import STEPS, HeroChoices, Making
from gm_console.phones.proposals import Proposal, SentHero, SentMove
from gm_console.rules.core.base import Stat
from gm_console.rules.core.names import fold
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.state import GameState
from gm_console.rules.core.subjects import Subject
from gm_console.rules.core.time import CALENDAR
from gm_console.rules.notebook.pictures import on_display, picture_of
from gm_console.text.cards import kind_text, occasions, related
from gm_console.text.catalogue import Wording, signed
from gm_console.text.house import speak_for
from gm_console.text.recap import Chapter, chapters
from gm_console.text.retelling import retold

_RECAP_STEPS = 1000
"""Several evenings' worth, so that a game session which was never ended holds nobody up."""
_READING_SECONDS = 0.2
_MOST_OCCASIONS = 20
_OWN_FAULTS = """
    no_supplies no_silver too_few_items nothing_to_give missing stat_or_move pull_needs_target
    no_bond bond_full nothing_left_to_test same_character move_known
""".split()  # noqa: SIM905
"""Refusals that turn on the hero's own sheet. Any other is left for the GM to read."""


@dataclass(frozen=True)
class SeenCard:
    name: str
    kind: str
    text: str
    """In Markdown."""
    related: dict[str, dict[str, str]]
    """Other cards' names by their ids, under what they are to this one."""
    history: list[tuple[str, list[str]]]
    id: str
    picture: str | None
    """It changes when the picture does."""


@dataclass(frozen=True)
class SeenPlaybook:
    name: str
    about: str
    is_invented: bool
    stats: dict[Stat, int]
    options: dict[str, list[tuple[str, str]]]
    """By the step of making a hero."""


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
        self.view, self.latest_played = players_view(state), state.latest_played
        roll, dawn = state.last_roll, CALENDAR.of(state).turned_by
        self.is_roll_todays = bool(roll and roll.action > dawn and not state.between_sessions)
        self.seats = {hero.id: hero.name for hero in state.heroes}
        self._sheets: dict[str, SeenSheet] = {}
        self._recaps: dict[tuple[str, int], list[Chapter]] = {}
        self._saga = cache(lambda: read_saga(self._reopened(), secrets=False))
        self.map = cache(partial(known_map, state))

    def sheet(self, id: str) -> SeenSheet:
        if id not in self._sheets:
            state = self._campaign.state
            self._sheets[id] = seen_sheet(
                state, state.hero(id), self._campaign.library(), self._campaign.is_roll_fresh()
            )
        return self._sheets[id]

    def own_sheet(self, id: str) -> SeenSheet:
        state = self._campaign.state
        return own_sheet(state, state.hero(id), self._campaign.library())

    def _making(self, t: Wording, choices: HeroChoices) -> Making:
        """It knows of the heroes alone, so that no name is held back for being a hidden NPC's."""
        heroes = GameState({"heroes": self._campaign.state.data["heroes"]})
        return Making(t, heroes, self._campaign.library(), choices)

    def playbooks(self, t: Wording) -> Iterator[SeenPlaybook]:
        for at, kind in enumerate(self._making(t, HeroChoices()).archetypes):
            making = self._making(t, HeroChoices(chosen={"archetype": at}))
            options: dict[str, list[tuple[str, str]]] = {
                step: [(public_text(a), public_text(b)) for a, b in making.options(step)]
                for step in STEPS[2:]
            }
            name, about = making.said(kind.name), public_text(making.said(kind.about))
            yield SeenPlaybook(name, about, kind.invented, making.usual_stats, options)

    def check(self, id: str, sent: Proposal) -> None:
        """Raises a `Refusal` if the rules would, for a reason that the player may know."""
        state = self._campaign.state
        if isinstance(sent, SentHero):
            making = self._making(Wording(self._campaign.language), sent.choices)
            making.command(sent.name)
            if sorted(making.stats().values(), reverse=True) != making.stat_set:
                raise Refusal("not_the_set", set=list(map(signed, making.stat_set)))
        if isinstance(sent, SentMove):
            hero, standing = state.hero(id), self.sheet(id).standing
            result = PlayerForms(state, hero, self._campaign.library(), standing).tried(
                sent.verb, sent.filled
            )
            others = (state.anyone(bond.other) for bond in hero.bonds if bond.value)
            # Whom a community's bond serves for is the GM's to know.
            untold = ["no_bond"] if any(each.role == "community" for each in others) else []
            if isinstance(result, Refusal) and result.code in set(_OWN_FAULTS) - set(untold):
                raise result

    def _known(self) -> dict[str, Subject]:
        """Even a nameless foe has a card while it is on display."""
        state = self._campaign.state
        cards = [*filter(None, [on_display(state)]), *Knowledge(state).cards()]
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
        picture = picture_of(campaign.state, known[id])
        return SeenCard(found.name, kind_text(t, found), found.public, links, history, id, picture)

    def displayed(self) -> SeenCard | None:
        """Only its name, text and picture."""
        state = self._campaign.state
        if not (subject := on_display(state)):
            return None
        text = Knowledge(state).card_text(Binder(state, self._campaign.texts), subject)
        return SeenCard(subject.name, "", text, {}, [], subject.id, picture_of(state, subject))

    def picture(self, id: str) -> bytes | None:
        subject = self._known().get(id)
        name = subject and picture_of(self._campaign.state, subject)
        return self._campaign.pictures.get(name) if name else None

    def recap(self, t: Wording) -> list[Chapter]:
        """Of the latest game session."""
        if (key := (t.language, self.latest_played)) not in self._recaps:
            self._recaps[key] = _recap(self._campaign, t, self.latest_played)
        return self._recaps[key]

    def _reopened(self) -> Campaign:
        return Campaign(self._campaign.shelf, self.name, writable=False)

    def past_recap(self, language: str, session: int) -> list[Chapter]:
        """For any thread. It may have years to read, and so opens the campaign for itself."""
        recaps = self._recaps
        if (language, session) not in recaps:
            campaign = self._reopened()
            t = speak_for(Wording(language), lambda: campaign.state, to_players=True)
            recaps[language, session] = _recap(campaign, t, session)
        return recaps[language, session]

    def saga(self) -> Saga:
        """For any thread, likewise."""
        return self._saga()


def _recap(campaign: Campaign, t: Wording, session: int) -> list[Chapter]:
    state, steps = campaign.state, campaign.back_through(session)
    is_latest = session == state.latest_played
    found = digest(
        public_events(islice(steps, _RECAP_STEPS if is_latest else None), session, state), state
    )
    return chapters(t, finished(found, Binder(state, campaign.texts), session))
