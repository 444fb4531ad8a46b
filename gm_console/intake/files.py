"""Commands that name the GM's files, which are read before anything is done."""

from pathlib import Path

from gm_console.engine.campaign import Campaign
from gm_console.engine.commands import InstallPack
from gm_console.engine.outcome import Outcome
from gm_console.intake.findings import FoundThing, ImportFound
from gm_console.intake.vault.remarks import NotesAhead
from gm_console.packs.installed import STARTER, PartLeftOut, table_remarks, tables_in
from gm_console.rules.core.command import Command
from gm_console.rules.core.event import Event, Remark
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.whereabouts import place_of
from gm_console.rules.files.filing import FileNotes
from gm_console.rules.road.places import At
from gm_console.storage.atomic import refusing
from gm_console.storage.progress import Progress
from gm_console.storage.user_files import user_path

# The readers are imported when they are first needed: YAML and Markdown are slow to load.


class AdventureAhead(Remark, kind="adventure_ahead"):
    pass


def with_notes(
    campaign: Campaign, command: FileNotes, dry_run: bool, progress: Progress, asks_first: bool
) -> Outcome:
    """A preview reads no folder, since it follows a path letter by letter."""
    path = user_path(command.file)
    if command.players and not command.out:
        raise Refusal("players_needs_out")
    if dry_run:
        with refusing("cannot_read", path):
            (path.parent if command.out else path).stat()
        return Outcome(
            [NotesAhead(path=str(path), out=command.out, reads=not command.out)], campaign.state
        )
    if command.out:
        from gm_console.intake.vault.writing import write_notes

        return Outcome(write_notes(campaign, path, progress, command.players), campaign.state)
    is_looking = asks_first and command.choices is None
    filled, found, remarks = _read(campaign, command, path, progress, is_looking)
    if is_looking:
        return _shown(campaign, command, found, remarks)
    if command.choices and not (filled.filed or filled.things):
        raise Refusal("nothing_ticked")
    return _done(campaign, [filled], [] if command.choices is not None else remarks, progress)


def _read(
    campaign: Campaign, command: FileNotes, path: Path, progress: Progress, is_looking: bool
) -> tuple[FileNotes, list[FoundThing], list[Event]]:
    from gm_console.intake.vault.reading import NotesReading
    from gm_console.intake.vault.sources import opened_source

    with opened_source(path.absolute()) as source:
        reading = NotesReading(source, campaign, command.choices or {}, progress)
        filled, remarks = reading.finish(command, stores_pictures=not is_looking)
        return filled, reading.found(), remarks


def _shown(
    campaign: Campaign, command: Command, found: list[FoundThing], remarks: list[Event]
) -> Outcome:
    shown = ImportFound(count=len(found), command=command, things=found, remarks=remarks)
    return Outcome([shown], campaign.state)


def _done(
    campaign: Campaign, commands: list[Command], remarks: list[Event], progress: Progress
) -> Outcome:
    campaign.texts.load_all()
    outcome = campaign.do(*commands, progress=progress)
    outcome.events = [*outcome.events, *remarks]
    return outcome


def with_tables(campaign: Campaign, command: InstallPack, progress: Progress) -> Outcome | None:
    """For the dashboard. `None` for what is installed for all campaigns, as it is from a shell."""
    path = user_path(command.file)
    if (command.choices is not None and command.is_for_all) or not (file := tables_in(path)):
        return None
    from gm_console.intake.vault.things import entry_thing
    from gm_console.packs.tables.files import entry_key

    if command.choices is not None:
        pack = file.chosen(path.name, command.choices)
        things = [entry_thing(each) for each in (*pack.tables, *pack.foes)]
        remarks = list(table_remarks(pack.tables, campaign.library().tables))
        return _done(campaign, [FileNotes(file=path.name, things=things)], remarks, progress)
    if not file.doubtful:
        file.chosen(path.name, {})  # With nothing to tick, it is refused.
    groups = (
        ("table", True, file.tables),
        ("foe", True, file.foes),
        ("table", False, file.doubtful),
    )
    found = [
        FoundThing(entry_key(each), entry_key(each), kind, is_ticked, entry=each)
        for kind, is_ticked, entries in groups
        for each in entries
    ]
    remarks = [PartLeftOut(cause=each) for each in file.left_out]
    remarks += table_remarks(file.tables, campaign.library().tables)
    return _shown(campaign, command, found, remarks)


def start_adventure(campaign: Campaign, dry_run: bool, progress: Progress) -> Outcome:
    if dry_run:
        return Outcome([AdventureAhead()], campaign.state)
    path, state = STARTER / "adventure" / campaign.language, campaign.state
    filled, _, remarks = _read(campaign, FileNotes(file=path.name), path, progress, False)
    commands: list[Command] = [filled]
    if state.party and not (state.journeys or any(place_of(state, hero) for hero in state.party)):
        start = next(each.fields["start"] for each in filled.things if each.kind == "adventure")
        commands.append(At(who=[hero.id for hero in state.party], place=start))
    return _done(campaign, commands, remarks, progress)
