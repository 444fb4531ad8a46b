"""Users' names as file names: escaped so that any system takes them, and reversibly."""

import re
from urllib.parse import unquote

PACKS_FOLDER = "packs"

_UNSAFE = re.compile(
    rf"""[\x00-\x1f\x7f<>:"/\\|?*%] | ^[.\ ~-] | [.\ ]$
    | ^(?=(?:con|prn|aux|nul|com\d|lpt\d|{PACKS_FOLDER})(?:\.|$)).""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)


def to_file_name(name: str) -> str:
    return _UNSAFE.sub(lambda match: f"%{ord(match[0]):02X}", name)


def from_file_name(file_name: str) -> str:
    return unquote(file_name)
