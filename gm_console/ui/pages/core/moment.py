"""What the moment calls for: the GM's options on a miss, and what each part suggests."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import takewhile
from typing import cast

from gm_console.engine.links import unlinked
from gm_console.rules.combat.foes import after_the_fight
from gm_console.rules.combat.health import Hit
from gm_console.rules.combat.staging import StartScene
from gm_console.rules.core.characters import Hero
from gm_console.rules.core.command import Command
from gm_console.rules.core.content import in_language
from gm_console.rules.core.event import Event
from gm_console.rules.core.names import fold
from gm_console.rules.downtime.feast import OpenToTrouble, is_feast_pick
from gm_console.rules.downtime.session import SessionEnded
from gm_console.rules.improvising.draws import Draw, NewNpc, NpcInvented
from gm_console.rules.improvising.gm_moves import Occasion, gm_options, occasion_of_roll, own_moves
from gm_console.rules.notebook.notes import TellNote, notes_at_hand
from gm_console.rules.notebook.owed import OWED, Settle
from gm_console.rules.road.groups import tonight_at
from gm_console.ui.context import Context
from gm_console.ui.drawing.offers import Offer, numbered
from gm_console.ui.drawing.spans import Span
from gm_console.ui.forms.layout import SPACE, Row, prose
from gm_console.ui.forms.page import AnyPage
from gm_console.ui.pages.core.confirm import ConfirmPage
from gm_console.ui.pages.core.suggestions import offer_rows, suggest
from gm_console.ui.requests import Do, OpenForm, OpenPage

MOST_SUGGESTED = 4


def moment_rows(page: AnyPage, rolls: Sequence[type[Command]] | None = None) -> Iterator[Row]:
    """A tab names its own `rolls`, and shows no options for any other."""
    context = page.context
    found: list[Offer | None] = []
    owed = contacts_owed(context) if _has_feasted(context) else []
    if occasion := _occasion(context, rolls):
        found = list(_gm_moves(context, occasion, MOST_SUGGESTED - len(owed)))
        source = "own" if context.library().has_own_gm_moves else "starter"
        yield from [SPACE, prose(page.t(f"ui.offers.{source}"), "dim")] if found else []
    if owed:  # A contact keeps the last digit, so that a second press means the same.
        found += [None] * (MOST_SUGGESTED - 1 - len(found))
    taken = [each.click for each in found if each]
    standing = [*owed, *context.features.suggested(context)]
    fresh = [each for each in standing if not each or each.click not in taken]
    yield from [SPACE] if any(fresh) and not any(found) else []
    secret = list(_untold_secret(context, rolls))
    most = MOST_SUGGESTED - len(secret) if context.foe else MOST_SUGGESTED  # A foe has the next.
    offers = numbered([*(found + fresh)[:most], *secret])
    if rolls == ():  # The feast is over, so its tab has nothing more to show.
        offers = [_leaving_tab(each) for each in offers]
    # Under a large party on a small screen, they stand two to a line.
    yield from offer_rows(
        page, offers, not page.roomy and len(offers) > 2 and len(page.state.party) > 4
    )


def _untold_secret(context: Context, rolls: Sequence[type[Command]] | None) -> Iterator[Offer]:
    """On a miss or an Assess: the newest that names the target or the place, or else the newest."""
    state, roll = context.state, context.state.last_roll
    if not roll or (rolls is not None and all(roll.verb != each.verb for each in rolls)):
        return
    is_due = roll.move == "assess" or (roll.tier == "miss" and roll.move != "breath")
    secrets = [note.text for note in notes_at_hand(state) if note.secret] if is_due else []
    if secrets and isinstance(hero := state.find(roll.hero), Hero) and context.fresh_roll():
        place = tonight_at(state, hero)
        names = [fold(name) for name in (roll.target, place and place.name) if name]
        text = next((s for name in names for s in secrets if name in fold(s)), secrets[0])
        title = context.t("ui.tonight.tell_one")
        telling = partial(ConfirmPage, title=title, command=TellNote(note=text))
        yield Offer(title, OpenPage(telling, returns=True), [Span(unlinked(text))])


def _leaving_tab(offer: Offer) -> Offer:
    is_action = isinstance(offer.click, Do)
    return (
        replace(offer, click=replace(cast(Do, offer.click), leaves_tab=True))
        if is_action
        else offer
    )


def _occasion(context: Context, rolls: Sequence[type[Command]] | None) -> Occasion | None:
    """Only while nothing else has been done since."""
    state, roll = context.state, context.state.last_roll
    is_shown = roll and (rolls is None or any(roll.verb == each.verb for each in rolls))
    if (
        roll
        and is_shown
        and (occasion := occasion_of_roll(state, roll, context.foe))
        and context.fresh_roll()
    ):
        return occasion
    if not state.feast:
        return None
    picks = takewhile(lambda action: any(map(is_feast_pick, action)), but_contacts(context))
    ids = [e.who.id for action in picks for e in action if isinstance(e, OpenToTrouble)]
    hero = context.selection.latest_of([hero for hero in state.party if hero.id in ids])
    return Occasion(frozenset({"feast"}), hero) if hero else None


def _gm_moves(context: Context, occasion: Occasion, most: int) -> Iterator[Offer]:
    t, state, foe = context.t, context.state, occasion.foe
    for own in (first := own_moves(occasion)[: most - 1]):
        yield Offer(own.text, Do([own]), [Span(foe.name if foe else "")])
    for move, command in gm_options(state, occasion, context.library(), most - len(first)):
        title, about, commands = in_language(move.name, t.language), "", [command]
        match command:
            case Hit() if foe:
                about = t("ui.offers.blow", foe=foe.name, hero=occasion.hero.name, dice=foe.damage)
                if state.settings.ask_dice == "on":
                    yield Offer(
                        title, OpenForm(Hit, command.given("who", "pierce", "by")), [Span(about)]
                    )
                    continue
            case Draw():
                about = t("ui.offers.draw", table=command.table)
            case StartScene():
                about, commands = command.name, after_the_fight(state, command)
        yield from suggest(context, title, Do(commands), about)


def contacts_owed(context: Context) -> list[Offer]:
    """Someone from the tables, for the first hero whom a feast owes a contact."""
    t, state = context.t, context.state
    if not (debt := next((each for each in OWED.of(state) if each.what == "contact"), None)):
        return []
    place = tonight_at(state, hero := state.hero(debt.hero))
    contact = NewNpc(at=place.name if place else None, met=True)
    action = Do([contact, Settle(who=[hero.id], what=debt.what)])
    return suggest(
        context, t("ui.offers.contact", name=hero.name), action, t("forms.title.npc new")
    )


def _has_feasted(context: Context) -> bool:
    lately = context.lately() if OWED.of(context.state) else []
    tonight = takewhile(lambda action: not any(isinstance(e, SessionEnded) for e in action), lately)
    return any(is_feast_pick(event) for action in tonight for event in action)


def but_contacts(context: Context) -> Iterator[list[Event]]:
    """The latest actions that did more than make someone up."""
    return (a for a in context.lately() if not any(isinstance(e, NpcInvented) for e in a))
