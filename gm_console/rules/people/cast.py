"""NPCs and communities; renaming and removing anyone."""

from typing import Annotated

from gm_console.rules.core.characters import Character, Foe, Npc
from gm_console.rules.core.command import Command
from gm_console.rules.core.fields import ANYONE, AnyId, CommunityId, Name, Phrase, Who
from gm_console.rules.core.turn import Turn


class AddCommunity(Command):
    verb = "community add"
    positional = ("name",)
    is_play = False

    name: Name
    note: Phrase = ""

    def apply(self, turn: Turn) -> None:
        name = turn.claim_name(self.name)
        community = Npc(id=turn.new_id(), name=name, role="community", note=self.note)
        turn.state.npcs.append(community)
        turn.say("community_added", who=community)


class AddNpc(AddCommunity):
    verb = "npc add"

    community: CommunityId = None

    def apply(self, turn: Turn) -> None:
        community = turn.state.anyone(self.community).id if self.community else None
        name = turn.claim_name(self.name)
        npc = Npc(id=turn.new_id(), name=name, community=community, note=self.note)
        turn.state.npcs.append(npc)
        turn.say("npc_added", who=npc)


class Rename(Command):
    verb = "rename"
    positional = ("who", "name")
    is_play = False

    who: AnyId
    name: Name

    def apply(self, turn: Turn) -> None:
        who = turn.state.anyone(self.who)
        before, who.name = who.name, turn.claim_name(self.name, who)
        turn.say("renamed", who=who, before=before)


class Remove(Command):
    verb = "remove"
    positional = ("who",)
    is_play = False

    who: Annotated[list[str], Who(ANYONE, many=True)]

    def apply(self, turn: Turn) -> None:
        for who in map(turn.state.anyone, self.who):
            turn.say("removed", who=who)
            take_out(turn, who)


def take_out(turn: Turn, who: Character) -> None:
    """Take someone out of the campaign, with all that points at them."""
    state, id = turn.state, who.id
    state.heroes = [hero for hero in state.heroes if hero.id != id]
    state.foes = [foe for foe in state.foes if foe.id != id]
    state.npcs = [npc for npc in state.npcs if npc.id != id]
    state.choices = [choice for choice in state.choices if choice.hero != id]
    for hero in state.heroes:
        if bond := hero.bond_with(id):
            hero.bonds.remove(bond)
            if bond.written:
                turn.say("bond_dropped", who=hero, target=who)
    members: list[Foe | Npc] = [*state.foes, *state.npcs]
    for member in members:
        if member.community == id:
            member.community = None
    if camp := state.camp:
        for ids in (camp.party, camp.armored, camp.undressed, camp.watchers):
            ids[:] = [other for other in ids if other != id]
    if state.journey:
        state.journey.travellers = [one for one in state.journey.travellers if one.hero != id]
    if state.feast:
        state.feast.guests = [guest for guest in state.feast.guests if guest.hero != id]
