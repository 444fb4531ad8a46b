"""The list that a folder of written notes keeps, of what each file was as it was written."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path

from pydantic import TypeAdapter

from gm_console.engine.campaign import Campaign
from gm_console.rules.core.base import Model
from gm_console.storage.atomic import write_atomically

LEDGER_FILE = ".gm-console.json"


class LedgerEntry(Model):
    hash: str
    marks: list[str]
    """Of its texts and properties, and of each passage that went into them."""
    card: str | None = None
    ref: str = ""
    """Of a scene, a front or the like, what it is in the campaign."""
    record: tuple[int, str] | None = None
    """The latest of the campaign that wrote it. Early lists have neither this nor the card."""
    is_for_players: bool = False

    def is_anothers(self, campaign: Campaign) -> bool:
        return self.record is not None and not campaign.has_record(self.record)


_ENTRIES = TypeAdapter(dict[str, LedgerEntry])


def read_ledger(folder: Path) -> dict[str, LedgerEntry]:
    with suppress(OSError, ValueError):
        if (folder / LEDGER_FILE).is_file():
            return _ENTRIES.validate_json((folder / LEDGER_FILE).read_bytes())
    return {}


def ledger_content(entries: dict[str, LedgerEntry]) -> bytes:
    return _ENTRIES.dump_json(dict(sorted(entries.items())))


def write_ledger(folder: Path, entries: dict[str, LedgerEntry]) -> None:
    write_atomically(folder / LEDGER_FILE, ledger_content(entries))


def own_entries(paths: Iterable[Path], campaign: Campaign) -> dict[Path, LedgerEntry]:
    """Of those files that this campaign wrote, from the nearest list above each."""

    @cache
    def nearest(folder: Path) -> tuple[Path, dict[str, LedgerEntry]]:
        ledger = read_ledger(folder)
        return (folder, ledger) if ledger or folder.parent == folder else nearest(folder.parent)

    found = {}
    for path in paths:
        top, ledger = nearest(path.parent)
        entry = ledger.get(path.relative_to(top).as_posix()) if ledger else None
        if entry and not entry.is_anothers(campaign):
            found[path] = entry
    return found
