"""Reading text files as editors and spreadsheets really save them."""

import codecs
import os
import stat
from pathlib import Path

from gm_console.rules.core import limits
from gm_console.rules.core.refusal import Refusal
from gm_console.storage.atomic import refusing

UTF_16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def user_path(text: str | Path) -> Path:
    # Unlike `Path.expanduser`, this leaves an unknown `~name` alone instead of raising.
    return Path(os.path.expanduser(text))  # noqa: PTH111


def decode(content: bytes) -> str:
    """UTF-8 with or without a BOM, UTF-16, or Windows-1251."""
    if content.startswith(UTF_16_MARKS):
        return content.decode("utf-16", errors="replace")
    if b"\0" in content:
        little_endian = content[1::2].count(0) >= content[::2].count(0)
        return content.decode("utf-16-le" if little_endian else "utf-16-be", errors="replace")
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        return content.decode("cp1251", errors="replace")


def read_text(path: Path) -> str:
    """A party or content file, with its line ends made plain."""
    most = limits.FILE_MEGABYTES * 1024 * 1024
    with refusing("cannot_read", path):
        # A preview reads whatever path is typed, and a pipe or a device would never end.
        if not stat.S_ISREG(path.stat().st_mode):
            raise Refusal("not_a_file", path=str(path))
        with path.open("rb") as file:
            content = file.read(most + 1)
    if len(content) > most:
        raise Refusal("file_limit", path=str(path), limit=limits.FILE_MEGABYTES)
    return decode(content).replace("\r\n", "\n").replace("\r", "\n")
