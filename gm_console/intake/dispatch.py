"""Handing commands to the open campaign, whether they were typed or filled in."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import cast

from gm_console.engine.campaign import Campaign
from gm_console.engine.chronicle import notes_in
from gm_console.engine.commands import ImportParty, InstallPack, StartAdventure
from gm_console.engine.links import Binder, bare_target
from gm_console.engine.outcome import Outcome
from gm_console.engine.public_text import public_links
from gm_console.intake.files import start_adventure, with_notes, with_tables
from gm_console.language.spellings import spellings
from gm_console.language.suggestions import undeclined
from gm_console.packs.markdown import LINK
from gm_console.rules.core.command import Command
from gm_console.rules.core.event import Event, Remark
from gm_console.rules.core.names import fold, names_like
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.downtime.session import LevelUp, MoveGained
from gm_console.rules.files.filing import FileNotes
from gm_console.rules.gear.belongings import Give, giving_everything
from gm_console.rules.heroes.pools import Learn
from gm_console.rules.notebook.notes import NoteCommand
from gm_console.rules.notebook.pictures import SetPicture
from gm_console.rules.notebook.story import AddStory, Retell
from gm_console.storage.pictures import opened_picture
from gm_console.storage.progress import Progress, unwatched
from gm_console.storage.user_files import user_path
from gm_console.text.catalogue import Wording

_PREVIEW_SECONDS = 0.03


class MoveMistaken(Remark, kind="move_mistaken", tone="warn"):
    move: str
    meant: str


def submit(
    campaign: Campaign,
    *commands: Command,
    dry_run: bool = False,
    progress: Progress = unwatched,
    answers: Sequence[str] = (),
    asks_first: bool = False,
) -> Outcome:
    """With `asks_first`, an import that has no choices yet only says what it has found."""
    run = campaign.preview if dry_run else partial(campaign.do, progress=progress, answers=answers)
    if isinstance(commands[0], SetPicture) and commands[0].file:
        return run(_with_picture(campaign, commands[0], user_path(commands[0].file), dry_run))
    if isinstance(commands[0], AddStory):
        return run(_with_links(campaign, commands[0]))
    if isinstance(commands[0], Retell):
        name = Wording(campaign.language)("recap.page", session=commands[0].number)
        return run(commands[0].with_(name=name))
    if isinstance(commands[0], FileNotes) and not commands[0].filed:
        return with_notes(campaign, commands[0], dry_run, progress, asks_first)
    if isinstance(commands[0], StartAdventure):
        return start_adventure(campaign, dry_run, progress)
    is_shown = asks_first and isinstance(commands[0], InstallPack)
    if is_shown and (outcome := with_tables(campaign, cast(InstallPack, commands[0]), progress)):
        return outcome
    try:
        if not isinstance(commands[0], ImportParty):
            outcome = run(*commands)
            outcome.events = [*outcome.events, *_near_misses(campaign, commands[0], outcome.events)]
            return outcome
        from gm_console.intake.party_file import read_party

        party = read_party(user_path(commands[0].file))
        try:
            outcome = run(*party.heroes)
        except Refusal as refusal:
            raise party.locate(refusal) from None
    except Refusal as refusal:
        if refusal.code == "unknown_note" and isinstance(commands[0], NoteCommand):
            deeds = campaign.chronicle.read(_PREVIEW_SECONDS if dry_run else None)
            return run(commands[0].recalled(notes_in(campaign.state, deeds)))
        if refusal.code == "unknown_thing" and (gifts := _everything(campaign, commands[0])):
            return run(*gifts)
        is_unknown = refusal.code in ("not_in_packs", "unknown_thing") and not commands[1:]
        if is_unknown and (meant := undeclined(campaign, commands[0], refusal.details["name"])):
            return run(meant)
        # The entry may be in a pack that cannot be read, and that is then the real cause.
        if refusal.code == "not_in_packs" and (problems := campaign.packs.problems()):
            raise Refusal("pack_in_the_way", **refusal.details, cause=problems[0]) from None
        raise
    outcome.events = [*party.warnings, *outcome.events]
    return outcome


def _with_links(campaign: Campaign, command: AddStory) -> AddStory:
    binder = Binder(campaign.state, campaign.texts)
    meant = {link[1]: binder.resolve(link[1]) for link in LINK.finditer(command.text)}
    # An alias or a former name may be one that players do not connect with the card.
    named = [
        card.id
        for target in public_links(command.text)
        if (card := meant.get(target)) and fold(card.name) == fold(bare_target(target))
    ]
    return command.with_(linked=[card.id for card in meant.values() if card], named=named)


def _with_picture(campaign: Campaign, command: SetPicture, path: Path, dry_run: bool) -> Command:
    if dry_run:
        with opened_picture(path):
            return command
    return command.with_(file=path.name, stored_as=campaign.pictures.put(path))


def _everything(campaign: Campaign, command: Command) -> list[Give]:
    """For `everything` in an item's place, once it is known that no item is called so."""
    if not isinstance(command, Give) or fold(command.item or "") not in spellings(
        "everything", "spoken"
    ):
        return []
    if gifts := giving_everything(campaign.state.carrier(command.who), command.receiver):
        return gifts
    raise Refusal("nothing_to_give")


def _near_misses(campaign: Campaign, command: Command, events: list[Event]) -> list[Event]:
    """Any name may be learned, so the start of a known move's name makes another move."""
    if not isinstance(command, Learn | LevelUp):
        return []
    learnt = (event.move for event in events if isinstance(event, MoveGained))
    if not (typed := next(learnt, command.move)):
        return []
    names = [name for move in campaign.library().every_move for name in move.name.values()]
    near = [name for name in names_like(names, typed)[:1] if fold(name) != fold(typed)]
    return [MoveMistaken(move=typed, meant=name) for name in near]
