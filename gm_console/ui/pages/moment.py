"""What the moment calls for: the GM's options on a miss, a waiting scene, the loot, a contact."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import takewhile
from typing import Any

from gm_console.rules.combat.foes import ClearFoes
from gm_console.rules.combat.health import Hit
from gm_console.rules.combat.loot import Loot, Looted
from gm_console.rules.combat.scenes import (
    PLAYING,
    Scene,
    loot_to_share,
    scene_in_play,
    scenes_waiting,
)
from gm_console.rules.combat.staging import StartScene
from gm_console.rules.core.content import in_language
from gm_console.rules.core.effects import Felled
from gm_console.rules.core.event import Event
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.time import CALENDAR
from gm_console.rules.downtime.feast import OpenToTrouble, is_feast_pick
from gm_console.rules.downtime.recover import rests_owed
from gm_console.rules.downtime.session import SessionEnded
from gm_console.rules.gear.belongings import Armor
from gm_console.rules.improvising.draws import FINDS, Draw, NewNpc, NpcInvented
from gm_console.rules.improvising.gm_moves import Occasion, gm_options, occasion_of_roll
from gm_console.rules.notebook.owed import OWED, Settle
from gm_console.rules.road.days import Dawn
from gm_console.rules.road.groups import companions, members, tonight_at
from gm_console.text.scenes import loot_text, troops_text
from gm_console.ui.context import Context
from gm_console.ui.drawing.spans import Span
from gm_console.ui.forms.fields import names_of
from gm_console.ui.forms.layout import SPACE, Row, prose
from gm_console.ui.forms.page import Page
from gm_console.ui.keyboard import SUGGESTING
from gm_console.ui.pages.comings import bequests, company
from gm_console.ui.pages.suggestions import Suggestion, suggest, suggestion_rows
from gm_console.ui.requests import Do, OpenForm


def moment_rows(page: Page, rolls: tuple[str, ...] | None = None) -> Iterator[Row]:
    """A tab gives the verbs of its own `rolls`, and shows no options for any other."""
    found: list[Suggestion | None] = []
    owed = list(debts(page)) if _has_feasted(page) else []
    if occasion := _occasion(page, rolls):
        found = list(_gm_moves(page, occasion, len(SUGGESTING) - len(owed)))
        source = "own" if page.context.library().has_own_gm_moves else "starter"
        yield from [SPACE, prose(page.t(f"ui.offers.{source}"), "dim")] if found else []
    # A contact keeps the last key, so that a second press means the same.
    found += [None] * (len(SUGGESTING) - 1 - len(found)) * bool(owed)
    taken = [each.request for each in found if each]
    standing = (
        *owed,
        *_arming(page),
        *(_spoils(page) if rolls is None else ()),
        *company(page),
        *_scenes(page),
        *bequests(page),
        *_rests(page),
    )
    fresh = [each for each in standing if not each or each.request not in taken]
    yield from [SPACE] if any(fresh) and not any(found) else []
    # Under a large party on a small screen, they stand two to a line.
    is_brief = not page.roomy and len(found + fresh) > 2 and len(page.state.party) > 4
    yield from suggestion_rows(page, found + fresh, brief=is_brief)


def _occasion(page: Page, rolls: tuple[str, ...] | None) -> Occasion | None:
    """Only while nothing else has been done since."""
    context, state = page.context, page.state
    roll = state.last_roll
    lurker = next((foe for foe in state.foes if foe.status == "alive"), None)
    if (
        roll
        and (rolls is None or roll.verb in rolls)
        and (occasion := occasion_of_roll(state, roll, context.foe or lurker))
    ):
        with suppress(Refusal):
            context.latest_roll(fresh=True)
            return occasion
    if not state.feast:
        return None
    picks = takewhile(lambda action: any(map(is_feast_pick, action)), _but_contacts(context))
    ids = [e.who.id for action in picks for e in action if isinstance(e, OpenToTrouble)]
    hero = context.selection.latest_of([hero for hero in state.party if hero.id in ids])
    return Occasion(frozenset({"feast"}), hero) if hero else None


def _gm_moves(page: Page, occasion: Occasion, most: int) -> Iterator[Suggestion]:
    t, state, foe = page.t, page.state, occasion.foe
    for move, command in gm_options(state, occasion, page.context.library(), most):
        title, about = in_language(move.name, t.language), ""
        match command:
            case Hit() if foe:
                about = t("ui.offers.blow", foe=foe.name, hero=occasion.hero.name, dice=foe.damage)
                if state.settings.ask_dice == "on":
                    form = OpenForm("hit", command.given("who", "pierce", "by"))
                    yield Suggestion(title, form, [Span(about)])
                    continue
            case Draw():
                about = t("ui.offers.draw", table=command.table)
            case StartScene():
                about = command.name
        yield from suggest(page, title, [command], about)


def _arming(page: Page) -> Iterator[Suggestion]:
    """A strong Watch gives the camp time to put its armour back on."""
    state, roll = page.state, page.state.last_roll
    if not (roll and (roll.verb, roll.tier) == ("watch", "strong")):
        return
    camp = state.camp_of(roll.hero)
    heroes = members(state, camp) if camp and roll.hero in camp.watchers else []
    if bare := [hero for hero in heroes if hero.armor_off and hero.gear_armor and not hero.form]:
        arming = Armor(who=[hero.id for hero in bare], worn="on")
        yield from suggest(page, page.t("ui.offers.arm"), [arming], names_of(bare))


def _rests(page: Page) -> Iterator[Suggestion]:
    for rest in rests_owed(page.state):
        yield from suggest(page, page.t("ui.offers.rest", days=rest.days), [rest])


def _scenes(page: Page) -> Iterator[Suggestion]:
    for scene in scenes_waiting(page.state, page.state.party):
        yield from suggest_scene(page, scene)


def suggest_scene(page: Page, scene: Scene) -> list[Suggestion]:
    about = troops_text(page.t, scene) or scene.text or scene.name
    title = page.t("ui.scene.start", name=scene.name)
    return suggest(page, title, [StartScene(name=scene.name)], about)


def _spoils(page: Page) -> Iterator[Suggestion | None]:
    t, state, context = page.t, page.state, page.context
    if any(foe.status == "alive" for foe in state.foes) or not (hero := context.hero):
        return
    scene, playing = scene_in_play(state), PLAYING.of(state)
    is_today = playing and playing.action > CALENDAR.of(state).turned_by
    prepared = loot_to_share(state) if is_today else {}
    since = _since_last_fall(page) if state.foes else None
    is_fresh = since is not None
    at_the_scene = (
        each
        for each in state.party
        if scene and (place := tonight_at(state, each)) and place.id == scene.at
    )
    party = companions(state, next(at_the_scene, hero))
    if prepared:
        amounts = {name: int(n) if n.isdecimal() else n for name, n in prepared.items()}
        about = loot_text(t, prepared)
        if party and len(party) < len(state.party):
            about += f" → {', '.join(state.hero(id).name for id in party)}"
        if state.settings.ask_dice == "on":
            yield Suggestion(t("ui.scene.share_some"), OpenForm("loot", amounts), [Span(about)])
        else:
            figures: dict[str, Any] = dict(amounts)
            loot = Loot(party=party, **figures)
            yield from suggest(page, t("ui.scene.share"), [loot], about)
    elif since is not None:
        is_shared = any(isinstance(event, Looted) for event in since)
        yield None if is_shared else Suggestion(t("ui.scene.share_some"), OpenForm("loot"), [])
    if is_fresh and (table := context.library().by_name.named(FINDS)):
        name = in_language(table.name, t.language)
        about = t("ui.offers.draw", table=name)
        yield from suggest(page, t("ui.scene.find"), [Draw(table=name)], about)
    if is_fresh:
        yield Suggestion(t("ui.scene.clear"), Do([ClearFoes()]), [])


def _since_last_fall(page: Page) -> list[Event] | None:
    """`None` unless it was only just now. A wound or two may be seen to before the loot is."""
    since: list[Event] = []
    for event in (event for action in page.context.lately() for event in reversed(action)):
        if isinstance(event, Felled | Dawn):
            return since if isinstance(event, Felled) else None
        since.append(event)
    return None


def debts(page: Page) -> Iterator[Suggestion]:
    """Someone from the tables, for the first hero whom a feast owes a contact."""
    state = page.state
    for debt in [each for each in OWED.of(state) if each.what == "contact"][:1]:
        place = tonight_at(state, hero := state.hero(debt.hero))
        contact = NewNpc(at=place.name if place else None, met=True)
        commands = [contact, Settle(who=[hero.id], what=debt.what)]
        title = page.t("ui.offers.contact", name=hero.name)
        yield from suggest(page, title, commands, page.t("forms.title.npc new"))


def _has_feasted(page: Page) -> bool:
    lately = page.context.lately() if OWED.of(page.state) else []
    tonight = takewhile(lambda action: not any(isinstance(e, SessionEnded) for e in action), lately)
    return any(is_feast_pick(event) for action in tonight for event in action)


def _but_contacts(context: Context) -> Iterator[list[Event]]:
    return (a for a in context.lately() if not any(isinstance(e, NpcInvented) for e in a))


def before_contacts(context: Context) -> list[Event]:
    """The latest action that did more than make someone up."""
    return next(_but_contacts(context), [])
