"""Finding characters by name, by the start of one, or by seat."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from gm_console.language.likeness import best_matches
from gm_console.language.spellings import is_said, keyword
from gm_console.language.tokens import Token
from gm_console.rules.core.characters import Character
from gm_console.rules.core.fields import FIGHTERS, NAMED, Who
from gm_console.rules.core.names import fold
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.state import GameState

_MOST_CANDIDATES = 40
_NUMBERED = re.compile(r"(.*?\D) ?([0-9]+)")


def eligible(state: GameState, roles: Sequence[str], typed: str = "") -> Iterator[Character]:
    """Role by role. Of the NPCs, who may be thousands, only those whose names begin as `typed`."""
    stem = asked[1].strip() if (asked := _NUMBERED.fullmatch(fold(typed))) else typed
    for role in roles:
        if role in FIGHTERS:
            yield from (one for one in state.fighters if one.role == role)
        elif role == "stash":
            yield from state.stashes
        elif stem:
            yield from (npc for npc in state.npcs.beginning(stem) if npc.role == role)
        else:
            yield from state.npcs.where("role", role)


def candidates(state: GameState, roles: Sequence[str], typed: str) -> list[Character]:
    """Those whom the text may mean. Too many to list are cut short, unless a number may tell."""
    pool = eligible(state, roles, typed)
    if _NUMBERED.fullmatch(fold(typed)):
        return _matching(list(pool), typed)
    begun = (one for one in pool if fold(one.name).startswith(fold(typed)))
    return list(islice(begun, _MOST_CANDIDATES))


def find_all(state: GameState, token: Token, kind: Who) -> list[Character]:
    found: list[Character] = []
    for part in token.split(","):
        groups = ("all", "none", "foes") if "foe" in kind.roles else ("all", "none")
        said = (group for group in groups if part.spoken and is_said(part, group))
        match keyword(part, groups) or next(said, None):
            case "all" if kind.all_means_absent:
                found += [hero for hero in state.heroes if not hero.present]
            case "all":
                found += state.party
            case "foes":
                found += [foe for foe in state.foes if foe.status == "alive"]
            case None:
                found.append(_find(state, part, kind))
    for one in found:
        if one.role not in kind.roles:
            raise Refusal("wrong_role", who=one.name, role=one.role, roles=kind.roles)
    return list({one.id: one for one in found}.values())


def _find(state: GameState, token: Token, kind: Who) -> Character:
    if not token.quoted and re.fullmatch("[0-9]+", token.text):
        if not 1 <= int(token.text) <= len(state.heroes):
            raise Refusal("no_such_seat", seat=token.text, seats=len(state.heroes))
        return state.heroes[int(token.text) - 1]
    if whole := state.named(token.text):
        return whole
    found, text = [], token.text.strip()
    if text:
        found = candidates(state, kind.roles, text)
        found = found or (loosely(state, kind.roles, text) if token.spoken else [])
        # Looking among the rest too lets the refusal say what is wrong with the one who was meant.
        found = found or candidates(state, NAMED, text)
        found = found or (loosely(state, FIGHTERS, text) if token.spoken else [])
    if len(found) == 1:
        return found[0]
    code = "unclear_name" if found else "unknown_name" if "hero" in kind.roles else "unknown_npc"
    known = found or candidates(state, kind.roles, "")
    raise Refusal(code, name=token.text, candidates=[one.name for one in known])


def loosely(state: GameState, roles: Sequence[str], typed: str) -> list[Character]:
    """Those whom the text may mean without accents, by a later word, or declined."""
    names = {one.id: one.name for one in (*state.fighters, *state.stashes) if one.role in roles}
    names |= {npc["id"]: npc["name"] for npc in state.npcs.rows if npc["role"] in roles}
    return [state.anyone(id) for id in best_matches(typed, names)[:_MOST_CANDIDATES]]


def _matching(pool: Sequence[Character], text: str) -> list[Character]:
    """`b2` is `Bandit 2`."""
    asked = _NUMBERED.fullmatch(typed := fold(text))
    assert asked
    stem, number = asked[1].strip(), asked[2]
    names = [(one, _NUMBERED.fullmatch(fold(one.name))) for one in pool]
    numbered = [(one, name[1].strip()) for one, name in names if name and name[2] == number]
    whole = [one for one, name in numbered if name == stem]
    begun = [one for one, name in numbered if name.startswith(stem)]
    unnumbered = [one for one, name in names if not name and fold(one.name).startswith(typed)]
    return whole or begun or unnumbered
