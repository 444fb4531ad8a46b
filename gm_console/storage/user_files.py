"""Reading text files as editors and spreadsheets really save them."""

import io
import os
import re
import stat
from pathlib import Path

from gm_console.rules.core import limits
from gm_console.rules.core.refusal import Refusal
from gm_console.storage.atomic import patiently, refusing

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "windows-1251")
_QUOTED = re.compile(r"""(?:& )?(["'])(.+)\1""")


def user_path(text: str | Path) -> Path:
    """Also as a terminal pastes a file that is dragged in: in quotes, or with backslashes."""
    # Unlike `Path.expanduser`, this leaves an unknown `~name` alone instead of raising.
    literal = os.path.expanduser(text)  # noqa: PTH111
    if isinstance(text, Path) or os.path.lexists(literal):
        return Path(literal)
    if quoted := _QUOTED.fullmatch(text := text.strip()):
        text = quoted[2].replace("'\\''", "'")
    elif os.sep == "/":
        text = re.sub(r"\\(\W)", r"\1", text)
    return Path(os.path.expanduser(text))  # noqa: PTH111


def encoding_of(content: bytes) -> str:
    """The one place where bytes are judged. What is no text at all is read as UTF-8."""
    import chardet

    sample = content.rstrip(b"\x1a")  # An old editor's end-of-file mark.
    found = chardet.detect(
        sample,
        max_bytes=len(sample) + 1,
        include_encodings=_ENCODINGS,
        no_match_encoding="windows-1251",
    )
    return found["encoding"] or "utf-8"


def check_not_garbled(name: str) -> None:
    """Refuse a name that has been through the wrong code page: `Josй`, or `?????`."""
    for word in re.findall(r"[^\W\d]+", name.lower()):
        if 0 < len(re.findall("[\u0400-\u04ff]", word)) <= len(re.findall("[a-z]", word)):
            raise Refusal("name_garbled", name=name)
    if re.search(r"\ufffd|\?\?|\?\w", name):
        raise Refusal("name_garbled", name=name)


def read_text(path: Path) -> str:
    """A party or content file, with its line ends made plain."""
    most = limits.FILE_MEGABYTES * 1024 * 1024
    with refusing("cannot_read", path):
        # A preview reads whatever path is typed, and a pipe or a device would never end.
        if not stat.S_ISREG(path.stat().st_mode):
            raise Refusal("not_a_file", path=str(path))
        with patiently(lambda: path.open("rb")) as file:
            content = file.read(most + 1)
    if len(content) > most:
        raise Refusal("file_limit", path=str(path), limit=limits.FILE_MEGABYTES)
    return io.TextIOWrapper(io.BytesIO(content), encoding_of(content), errors="replace").read()
