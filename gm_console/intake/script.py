"""Command files and piped commands, line by line."""

from collections.abc import Iterator
from io import BufferedReader

from gm_console.rules.core import limits
from gm_console.storage.user_files import UTF_16_MARKS, decode

_LONGEST_LINE_BYTES = 4 * limits.LINE + 8


def command_lines(stream: BufferedReader) -> Iterator[tuple[int, str]]:
    """Numbered lines that hold a command. Each comes as soon as it is read, so a pipe can wait."""
    for number, line in enumerate(_lines(stream), 1):
        if (line := line.strip()) and not line.startswith("#"):
            yield number, line


def _lines(stream: BufferedReader) -> Iterator[str]:
    opening = stream.peek(2)[:2]
    if opening in UTF_16_MARKS or b"\0" in opening:
        yield from decode(stream.read()).splitlines()
        return
    while raw := stream.readline(_LONGEST_LINE_BYTES):
        # The rest of an endless line is dropped; what is kept is enough to be refused.
        rest = raw
        while len(rest) == _LONGEST_LINE_BYTES and not rest.endswith(b"\n"):
            rest = stream.readline(_LONGEST_LINE_BYTES)
        yield from decode(raw.replace(b"\0", b"\x01")).rstrip("\r\n").split("\r")
