"""Users' names as file names: escaped so that any system takes them, and reversibly."""

import re
from urllib.parse import unquote

from gm_console.rules.core.names import printable

PACKS_FOLDER = "packs"

_UNSAFE = re.compile(
    rf"""[\x00-\x1f\x7f<>:"/\\|?*%] | ^[.\ ~-] | [.\ ]$
    | ^(?=(?:con|prn|aux|nul|com\d|lpt\d|{PACKS_FOLDER})(?:\.|$)).""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)


def to_file_name(name: str) -> str:
    return _UNSAFE.sub(lambda match: f"%{ord(match[0]):02X}", name)


def from_file_name(file_name: str) -> str:
    """A folder may have been named by hand, or by anyone who could write to it."""
    return printable(unquote(file_name))
