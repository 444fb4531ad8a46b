"""The list that a folder of written notes keeps, of what each file was as it was written."""

from contextlib import suppress
from pathlib import Path

from pydantic import TypeAdapter

from gm_console.engine.campaign import Campaign
from gm_console.rules.core.base import Model
from gm_console.storage.atomic import write_atomically

_FILE = ".gm-console.json"


class LedgerEntry(Model):
    hash: str
    marks: list[str]
    """Of its texts and properties, and of each passage that went into them."""
    card: str | None = None
    record: tuple[int, str] | None = None
    """The latest of the campaign that wrote it. Early lists have neither this nor the card."""
    is_for_players: bool = False

    def is_anothers(self, campaign: Campaign) -> bool:
        return self.record is not None and not campaign.has_record(self.record)


_ENTRIES = TypeAdapter(dict[str, LedgerEntry])


def read_ledger(folder: Path) -> dict[str, LedgerEntry]:
    with suppress(OSError, ValueError):
        if (folder / _FILE).is_file():
            return _ENTRIES.validate_json((folder / _FILE).read_bytes())
    return {}


def write_ledger(folder: Path, entries: dict[str, LedgerEntry]) -> None:
    write_atomically(folder / _FILE, _ENTRIES.dump_json(dict(sorted(entries.items()))))
