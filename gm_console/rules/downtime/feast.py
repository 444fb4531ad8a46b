"""Feast."""

from collections.abc import Sequence
from typing import Annotated, Self

from gm_console.rules.core import effects
from gm_console.rules.core.characters import Hero
from gm_console.rules.core.choosing import Chooser, Picked
from gm_console.rules.core.command import Library
from gm_console.rules.core.event import Event, Someone
from gm_console.rules.core.fields import EVERYONE, Party, Phrase, Role, Shares
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.state import Choice, Feast, GameState, Guest
from gm_console.rules.core.turn import Turn
from gm_console.rules.notebook.owed import owe
from gm_console.rules.road.groups import everyone, is_apart, spelt_out, within_reach

SILVER_PER_PICK = 10


class FeastHeld(Event, kind="feast", section="story", public="note silver"):
    party: Sequence[Someone]
    note: str
    terms: list[int]
    silver: int
    picks: int


class FeastTooRich(Event, kind="feast_too_rich", tone="warn"):
    bought: int
    picks: int
    enough: int


class OpenToTrouble(Event, kind="open_to_trouble", tone="warn", section="story", public="who"):
    who: Someone


def is_feast_pick(event: Event) -> bool:
    """Each guest's answer reports a pick, or the trouble that is left by none, or both."""
    is_pick = isinstance(event, Picked) and event.picks[0].startswith(f"{HoldFeast.verb}.")
    return is_pick or isinstance(event, OpenToTrouble)


def is_open_to_trouble(picks: list[str] | None) -> bool:
    return "safe" not in (picks or [])


class HoldFeast(Chooser):
    verb = "feast"
    positional = ("payers",)
    options = ("fate", "contact", "info", "safe")

    payers: Annotated[dict[str, int], Shares(rule_reads_all=True)]
    party: Annotated[Party, Role.GROUP] = None
    occasion: Phrase = ""

    def pinned(self, state: GameState, library: Library) -> Self:
        """While the heroes are apart, `party` names the group that both pays and feasts."""
        if EVERYONE not in self.payers:
            return self
        group = everyone(state, self.party)
        payers = {
            id: self.payers.get(id, 0) + (self.payers[EVERYONE] if id in group else 0)
            for id in spelt_out(list(self.payers), group)
        }
        guests = spelt_out([EVERYONE, *(self.party or [])], group)
        return self.with_(payers=payers, party=guests if is_apart(state) else self.party)

    def apply(self, turn: Turn) -> None:
        silver = sum(self.payers.values())
        if silver < SILVER_PER_PICK:
            raise Refusal("feast_too_poor", silver=silver, needs=SILVER_PER_PICK)
        for id, share in self.payers.items():
            effects.take_silver(turn.participant(id), share)
        hosts = list(self.payers)
        party = within_reach(turn.state, hosts) if self.party is None else turn.party(self.party)
        repeats = turn.state.settings.feast_repeats == "on"
        picks = silver // SILVER_PER_PICK
        picks = picks if repeats else min(picks, len(self.options_in(turn.state)))
        guests = [Guest(hero=hero.id) for hero in party]
        turn.state.feast = Feast(
            action=turn.number, silver=silver, occasion=self.occasion, guests=guests
        )
        for hero in party:
            self.offer(turn, hero, picks, repeats=repeats)
        terms = [share for share in self.payers.values() if share]
        turn.say(
            FeastHeld(party=party, note=self.occasion, terms=terms, silver=silver, picks=picks)
        )
        turn.say_who_is_left_out(party)
        if (bought := silver // SILVER_PER_PICK) > picks:
            turn.say(FeastTooRich(bought=bought, picks=picks, enough=picks * SILVER_PER_PICK))

    def useless_options(self, hero: Hero) -> set[str]:
        return {"fate"} if hero.fate is None else set()

    def check_picks(self, hero: Hero, picks: list[str]) -> None:
        if self.useless_options(hero).intersection(picks):
            raise Refusal("fateless", who=hero.name)

    def settle(self, turn: Turn, hero: Hero, choice: Choice, picks: list[str]) -> None:
        super().settle(turn, hero, choice, picks)
        owe(turn.state, hero, picks)
        if "fate" in picks:
            effects.change_fate(turn, hero, picks.count("fate"))
        if is_open_to_trouble(picks):
            turn.say(OpenToTrouble(who=hero))
        feast = turn.state.feast
        for guest in feast.guests if feast and feast.action == choice.action else []:
            if guest.hero == hero.id:
                guest.picked = picks
