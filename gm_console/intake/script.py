"""Command files and piped commands, line by line."""

import io
from collections.abc import Iterator

from gm_console.rules.core import limits
from gm_console.rules.core.command import Command
from gm_console.rules.core.fields import Words
from gm_console.storage.user_files import check_not_garbled, encoding_of

_SAMPLE_BYTES = limits.FILE_MEGABYTES << 20


def command_lines(stream: io.BufferedReader) -> Iterator[tuple[int, str]]:
    """Numbered lines that hold a command. Each comes as soon as it is read, so a pipe can wait."""
    buffered = io.BufferedReader(stream.raw, _SAMPLE_BYTES)
    text = io.TextIOWrapper(buffered, encoding_of(buffered.peek()), errors="replace")
    for number, line in enumerate(iter(lambda: text.readline(2 * limits.LINE), ""), 1):
        # The rest of an endless line is dropped; what is kept is enough to be refused.
        rest = line
        while rest and not rest.endswith("\n"):
            rest = text.readline(2 * limits.LINE)
        if (line := line.strip().lstrip("\ufeff")) and not line.startswith("#"):
            yield number, line


def check_names(command: Command) -> Command:
    """For a command from a file. A foe may well be called `???`, so those marks pass."""
    for slot in command.slots().values():
        if isinstance(slot.spec, Words) and slot.spec.is_name and slot.name == "name":
            check_not_garbled((getattr(command, slot.name) or "").replace("?", ""))
    return command
