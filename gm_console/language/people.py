"""Finding characters by name, by the start of one, or by seat."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from gm_console.engine.knowledge import Knowledge
from gm_console.engine.links import Binder, subjects
from gm_console.language.likeness import best_matches, declined_as, is_plural_of
from gm_console.language.spellings import is_said, keyword
from gm_console.language.tokens import Token
from gm_console.rules.core.cards import CARDS, parts_of
from gm_console.rules.core.characters import Foe
from gm_console.rules.core.fields import FIGHTERS, NAMED, THINGS, Who
from gm_console.rules.core.names import fold
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.state import GameState
from gm_console.rules.core.subjects import Subject

_MOST_CANDIDATES = 40
_NUMBERED = re.compile(r"(.*?\D) ?([0-9]+)")


def eligible(state: GameState, roles: Sequence[str], typed: str = "") -> Iterator[Subject]:
    """Role by role. Of the NPCs, who may be thousands, only those whose names begin as `typed`."""
    stem = asked[1].strip() if (asked := _NUMBERED.fullmatch(fold(typed))) else typed
    for role in roles:
        if role in FIGHTERS:
            yield from (one for one in state.fighters if one.role == role)
        elif role == "stash":
            yield from state.stashes
        elif role in THINGS:
            yield from (
                state.places.beginning(stem) if role == "place" else state.pages.beginning(stem)
            )
        elif stem:
            yield from (npc for npc in state.npcs.beginning(stem) if npc.role == role)
        else:
            yield from state.npcs.where("role", role)


def candidates(state: GameState, roles: Sequence[str], typed: str) -> list[Subject]:
    """Those whom the text may mean. Too many to list are cut short, unless a number may tell."""
    pool = eligible(state, roles, typed)
    if _NUMBERED.fullmatch(fold(typed)):
        return _unshared(state, _matching(list(pool), typed))
    begun = (one for one in pool if fold(one.name).startswith(fold(typed)))
    return _unshared(state, list(islice(begun, _MOST_CANDIDATES)))


def group_meant(state: GameState, token: Token, spec: Who) -> str | None:
    """`all`, `none` or `foes`. Another word for one, such as `everyone`, gives way to a name."""
    groups = ("all", "none", "foes") if "foe" in spec.roles else ("all", "none")
    said = (each for each in groups if is_said(token, each))
    if (group := next(said, None)) and not candidates(state, spec.roles, token.text):
        return group
    return keyword(token, groups)


def find_all(state: GameState, token: Token, spec: Who) -> list[Subject]:
    found: list[Subject] = []
    for part in token.split(","):
        match group_meant(state, part, spec):
            case "all" if spec.all_means_absent:
                found += [hero for hero in state.heroes if not hero.present]
            case "all":
                found += state.party
            case "foes":
                found += foes_meant(state, spec)
            case None:
                found += _one_or_a_kind(state, part, spec)
    for one in found:
        if one.role not in (roles := spec.roles + spec.later):
            raise Refusal("wrong_role", who=one.name, role=one.role, roles=roles)
    return list({one.id: one for one in found}.values())


def foes_meant(state: GameState, spec: Who) -> list[Foe]:
    """All the living. A blow would give a lurking foe away, so that must name them."""
    living = [foe for foe in state.foes if foe.status == "alive"]
    return living if "page" in spec.roles + spec.later else [f for f in living if not f.lurking]


def _one_or_a_kind(state: GameState, token: Token, spec: Who) -> Sequence[Subject]:
    """`wolves` is every wolf that fights, or else every beaten one, if it is no one's name."""
    try:
        return [_find(state, token, spec)]
    except Refusal:
        out = [foe for foe in state.foes if foe.is_out and not foe.lurking]
        for foes in (foes_meant(state, spec), out):
            if pack := [foe for foe in foes if is_plural_of(token.text, foe.name)]:
                return pack
        raise


def _find(state: GameState, token: Token, spec: Who) -> Subject:
    if not token.quoted and re.fullmatch("[0-9]+", token.text):
        if not 1 <= int(token.text) <= len(state.heroes):
            raise Refusal("no_such_seat", seat=token.text, seats=len(state.heroes))
        return state.heroes[int(token.text) - 1]
    if whole := _named(state, spec.roles, token.text) or state.named(token.text):
        return whole
    found = next(filter(None, _readings(state, token.text.strip(), spec)), [])
    if len(found) == 1:
        return found[0]
    code = "unclear_name" if found else "unknown_name" if "hero" in spec.roles else "unknown_npc"
    code = "unknown_card" if not found and "page" in spec.roles else code
    known = found or candidates(state, spec.roles, "")
    raise Refusal(code, name=token.text, candidates=[one.name for one in known])


def _readings(state: GameState, text: str, spec: Who) -> Iterator[list[Subject]]:
    """Whom the text may mean, the likeliest reading first."""
    if not text:
        return
    yield candidates(state, spec.roles, text)
    yield loosely(state, spec.roles, text)
    if spec.later:
        yield list(filter(None, [_named(state, spec.later, text)]))
        yield candidates(state, spec.later, text)
        yield loosely(state, spec.later, text)
    # Looking among the rest too lets the refusal say what is wrong with the one who was meant.
    yield candidates(state, NAMED, text)
    yield loosely(state, FIGHTERS, text)
    yield _by_alias(state, text)
    yield loosely(state, (*NAMED, *THINGS), text)


def _by_alias(state: GameState, typed: str) -> list[Subject]:
    cards = (row for row in CARDS.of(state).rows if row["aliases"])
    return [state.subject(row["id"]) for row in cards if declined_as(typed, row["aliases"])]


def _named(state: GameState, roles: Sequence[str], name: str) -> Subject | None:
    """By a whole name, where places and pages may be meant."""
    found = (state.named(name), state.places.named(name), state.pages.named(name))
    return (
        next((each for each in found if each and each.role in roles), None)
        if "page" in roles
        else None
    )


def _unshared(state: GameState, found: list[Subject]) -> list[Subject]:
    """A place and a community of one name count as one."""
    return list({parts_of(state, each)[0].id: each for each in found}.values())


def loosely(state: GameState, roles: Sequence[str], typed: str) -> list[Subject]:
    """Those whom the text may mean without accents, by a later word, or declined."""
    names = {one.id: one.name for one in (*state.fighters, *state.stashes) if one.role in roles}
    names |= {npc["id"]: npc["name"] for npc in state.npcs.rows if npc["role"] in roles}
    for role, register in (("place", state.places), ("page", state.pages)):
        names |= {row["id"]: row["name"] for row in register.rows} if role in roles else {}
    return _unshared(
        state, [state.subject(id) for id in best_matches(typed, names)[:_MOST_CANDIDATES]]
    )


def _matching(pool: Sequence[Subject], text: str) -> list[Subject]:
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


def card_meant(binder: Binder, typed: str, known_only: bool) -> Subject:
    """By its name, an alias or any looser reading. Players learn nothing of a hidden one."""
    state = binder.state
    gone = Knowledge(state).hidden if known_only else frozenset()
    if (
        (whole := binder.resolve(typed))
        and whole.id not in gone
        and (not known_only or fold(whole.name) == fold(typed))
    ):
        return whole
    known = {each.id: each for each in subjects(state) if each.id not in gone}
    found = [known[id] for id in best_matches(typed, {id: each.name for id, each in known.items()})]
    if len(found) == 1:
        return found[0]
    if found:
        raise Refusal("unclear_name", name=typed, candidates=[each.name for each in found])
    raise Refusal("unknown_card", name=typed)
