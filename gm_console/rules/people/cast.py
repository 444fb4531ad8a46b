"""NPCs and communities; renaming and removing anyone."""

from typing import Annotated

from gm_console.rules.core.cards import drop_card, id_for_new, set_hidden, starts_hidden
from gm_console.rules.core.characters import Ally, Character, Npc
from gm_console.rules.core.command import Command
from gm_console.rules.core.event import Event, Someone
from gm_console.rules.core.facet import FACETS
from gm_console.rules.core.fields import (
    NAMED,
    THINGS,
    CommunityId,
    Count,
    Hiddenness,
    MaybeDice,
    MaybePlace,
    MaybePositive,
    Name,
    Party,
    Phrase,
    Role,
    Switch,
    Who,
)
from gm_console.rules.core.meeting import Met, meet
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.subjects import NotePage, Place
from gm_console.rules.core.turn import Turn
from gm_console.rules.core.whereabouts import WHEREABOUTS
from gm_console.rules.notebook.naming import Removed, rename
from gm_console.rules.people.allies import let_go
from gm_console.rules.road.groups import within_reach
from gm_console.rules.road.places import drop_place, reach_place
from gm_console.rules.road.rations import take_off_road


class CommunityAdded(Event, kind="community_added"):
    who: Someone
    hidden: bool = False


class NpcAdded(Event, kind="npc_added"):
    who: Someone
    secret: bool = False
    """Whether they are hidden."""


class BondDropped(Event, kind="bond_dropped", tone="warn"):
    who: Someone
    target: Someone


class AddCommunity(Command):
    verb = "community add"
    positional = ("name",)
    is_play = False

    name: Name
    note: Phrase = ""
    hidden: Hiddenness = None

    def apply(self, turn: Turn) -> None:
        name = turn.claim_name(self.name)
        hidden = starts_hidden(turn, name, "community", self.hidden)
        community = Npc(
            id=id_for_new(turn, "community", name),
            name=name,
            role="community",
            note=self.note,
            hidden=hidden,
        )
        turn.state.npcs = turn.state.npcs.with_(community)
        if self.hidden is False:  # And so is the place whose card it shares.
            set_hidden(turn.state, community, False)
        turn.say(CommunityAdded(who=community, hidden=hidden))


class AddNpc(Command):
    verb = "npc add"
    positional = ("name",)
    is_play = False

    name: Name
    note: Phrase = ""
    community: CommunityId = None
    at: Annotated[MaybePlace, Role.AT] = None
    hp: Annotated[MaybePositive, Role.HP] = None
    armor: Count = 0
    damage: MaybeDice = None
    hidden: Hiddenness = None
    met: Annotated[Switch, Role.MET] = False

    def starts_play(self) -> bool:
        return self.met

    def apply(self, turn: Turn) -> None:
        state, name = turn.state, turn.claim_name(self.name)
        if self.met and self.hidden:
            raise Refusal("met_and_hidden", field="met")
        hidden = not self.met and starts_hidden(turn, name, "npc", self.hidden)
        npc = Npc(
            id=id_for_new(turn, "npc", name),
            name=name,
            community=state.anyone(self.community).id if self.community else None,
            at=reach_place(turn, self.at).id if self.at else None,
            max_hp=self.hp,
            hidden=hidden,
            **self.given("note", "hp", "armor", "damage"),
        )
        state.npcs = state.npcs.with_(npc)
        turn.say(NpcAdded(who=npc, secret=hidden))
        if self.met:
            Meet(who=[npc.id]).apply(turn)


class Meet(Command):
    verb = "meet"
    positional = ("who",)

    who: Annotated[list[str], Who(("npc", "community", "foe"), many=True)]
    party: Annotated[Party, Role.GROUP] = None

    def apply(self, turn: Turn) -> None:
        state = turn.state
        party = state.party if self.party is None else within_reach(state, self.party)
        for other in map(state.anyone, self.who):
            at = getattr(other, "at", None)
            there = [hero for hero in party if at and WHEREABOUTS.of(state).get(hero.id) == at]
            meet(turn, there or party, other)
            turn.say(Met(who=other))


class Rename(Command):
    verb = "rename"
    positional = ("who", "name")
    is_play = False

    who: Annotated[str, Who(NAMED, later=THINGS)]
    name: Name

    def apply(self, turn: Turn) -> None:
        rename(turn, turn.state.subject(self.who), self.name)


class Remove(Command):
    verb = "remove"
    positional = ("who",)
    is_play = False

    who: Annotated[list[str], Who(NAMED, many=True, later=THINGS)]

    def apply(self, turn: Turn) -> None:
        for who in map(turn.state.subject, self.who):
            if isinstance(who, Place):
                drop_place(turn, who)
                continue
            turn.say(Removed(who=who))
            if isinstance(who, NotePage):
                drop_card(turn.state, who)
                turn.state.pages = turn.state.pages.without(who.id)
            else:
                take_out(turn, who)


def take_out(turn: Turn, who: Character) -> None:
    """Take someone out of the campaign, with all that points at them."""
    state, id = turn.state, who.id
    for ally in [ally for ally in state.allies if ally.keeper == id]:
        let_go(turn, ally)
    if isinstance(who, Ally):
        take_off_road(turn, [who])
    drop_card(state, who)
    state.heroes = [hero for hero in state.heroes if hero.id != id]
    state.foes = [foe for foe in state.foes if foe.id != id]
    if isinstance(who, Npc):
        state.npcs = state.npcs.without(id)
        members: list[Character] = [
            one for one in state.fighters if getattr(one, "community", None) == id
        ]
        for member in [*members, *state.npcs.where("community", id)]:
            state.edit(member, community=None)
    for hero in state.heroes:
        if bond := hero.bond_with(id):
            hero.bonds.remove(bond)
            if bond.written:
                turn.say(BondDropped(who=hero, target=who))
    for facet in FACETS.values():
        if facet.without:
            facet.set(state, facet.without(facet.of(state), id))
    if state.feast:
        state.feast.guests = [guest for guest in state.feast.guests if guest.hero != id]
