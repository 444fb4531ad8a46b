"""NPCs and communities; renaming and removing anyone."""

from typing import Annotated

from gm_console.rules.core.characters import Character, Npc
from gm_console.rules.core.command import Command
from gm_console.rules.core.event import Event, Someone
from gm_console.rules.core.facet import FACETS
from gm_console.rules.core.fields import NAMED, CommunityId, Name, Phrase, Who
from gm_console.rules.core.turn import Turn


class CommunityAdded(Event, kind="community_added"):
    who: Someone


class NpcAdded(Event, kind="npc_added"):
    who: Someone


class Renamed(Event, kind="renamed", public="who"):
    who: Someone
    before: str


class Removed(Event, kind="removed"):
    who: Someone

    @property
    def ends(self) -> list[str]:
        return [self.who.id]


class BondDropped(Event, kind="bond_dropped", tone="warn"):
    who: Someone
    target: Someone


class AddCommunity(Command):
    verb = "community add"
    positional = ("name",)
    is_play = False

    name: Name
    note: Phrase = ""

    def apply(self, turn: Turn) -> None:
        name = turn.claim_name(self.name)
        community = Npc(id=turn.new_id(), name=name, role="community", note=self.note)
        turn.state.npcs = turn.state.npcs.with_(community)
        turn.say(CommunityAdded(who=community))


class AddNpc(AddCommunity):
    verb = "npc add"

    community: CommunityId = None

    def apply(self, turn: Turn) -> None:
        community = turn.state.anyone(self.community).id if self.community else None
        name = turn.claim_name(self.name)
        npc = Npc(id=turn.new_id(), name=name, community=community, note=self.note)
        turn.state.npcs = turn.state.npcs.with_(npc)
        turn.say(NpcAdded(who=npc))


class Rename(Command):
    verb = "rename"
    positional = ("who", "name")
    is_play = False

    who: Annotated[str, Who(NAMED)]
    name: Name

    def apply(self, turn: Turn) -> None:
        who = turn.state.anyone(self.who)
        before = who.name
        who = turn.state.edit(who, name=turn.claim_name(self.name, who))
        turn.say(Renamed(who=who, before=before))


class Remove(Command):
    verb = "remove"
    positional = ("who",)
    is_play = False

    who: Annotated[list[str], Who(NAMED, many=True)]

    def apply(self, turn: Turn) -> None:
        for who in map(turn.state.anyone, self.who):
            turn.say(Removed(who=who))
            take_out(turn, who)


def take_out(turn: Turn, who: Character) -> None:
    """Take someone out of the campaign, with all that points at them."""
    state, id = turn.state, who.id
    state.heroes = [hero for hero in state.heroes if hero.id != id]
    state.foes = [foe for foe in state.foes if foe.id != id]
    if isinstance(who, Npc):
        state.npcs = state.npcs.without(id)
        members: list[Character] = [foe for foe in state.foes if foe.community == id]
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
