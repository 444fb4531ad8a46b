"""Running a real program in a pseudo-terminal, and reading its screen."""

import os
import re
import select
import struct
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Self
from unittest import SkipTest

import pyte

PROGRAM = (sys.executable, "-m", "gm_console")
ENTER = "\r"
_SIGNS = {"⏎": ENTER, "⇥": "\t", "⇤": "\x1b[Z", "⎋": "\x1b", "⌫": "\x7f"}
_SIGNS |= {"☰": "\x0f", "⌃": "\x14", "↶": "\x1a", "↷": "\x19", "⇩": "\x13"}
_FUNCTION_KEYS = {"②": "\x1bOQ", "③": "\x1bOR", "④": "\x1bOS", "⑤": "\x1b[15~"}
_FUNCTION_KEYS |= {sign: f"\x1b[{code}~" for code, sign in enumerate("⑥⑦⑧⑨", 17)}
_ARROWS = {"↑": "\x1b[A", "↓": "\x1b[B", "→": "\x1b[C", "←": "\x1b[D"}

# The keyboard protocol and mode queries, which pyte would print as text.
_UNKNOWN_TO_PYTE = re.compile(rb"\x1b\[[<>=][0-9;]*u|\x1b\[\?[0-9]+\$p")


def keystrokes(keys: str) -> str:
    """Keys written with signs such as ⏎, ↑ and ② for F2, as a terminal sends them."""
    return keys.translate(str.maketrans(_SIGNS | _ARROWS | _FUNCTION_KEYS))


class Terminal:
    def __init__(
        self, command: Sequence[str], size: tuple[int, int] = (120, 36), **environment: str
    ) -> None:
        if sys.platform == "win32":
            raise SkipTest("Windows has no pseudo-terminal of this kind")
        import fcntl
        import pty
        import termios

        self._master, slave = pty.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("HHHH", size[1], size[0], 0, 0))
        inherited = {
            k: v for k, v in os.environ.items() if k not in ("COLUMNS", "LINES", "NO_COLOR")
        }
        usual = {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LC_ALL": "C.UTF-8"}
        self.output = b""
        self._parsed, self._text = 0, ""
        self._screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self._screen)
        self.started = time.perf_counter()
        self.process = subprocess.Popen(
            command,
            stdin=slave,
            stdout=slave,
            stderr=slave,
            env=inherited | usual | environment,
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )
        os.close(slave)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.process.kill()
        self.process.wait()
        self.hang_up()

    @property
    def screen(self) -> pyte.Screen:
        self._stream.feed(_UNKNOWN_TO_PYTE.sub(b"", self.output[self._parsed :]))
        self._parsed = len(self.output)
        return self._screen

    @property
    def text(self) -> str:
        if (screen := self.screen).dirty:
            self._text = "\n".join(screen.display)
            screen.dirty.clear()
        return self._text

    def send(self, keys: str) -> None:
        os.write(self._master, keys.encode())

    def read(self, timeout: float) -> bool:
        """Take in what the program has written, and say whether there was anything."""
        with suppress(OSError):
            if select.select([self._master], [], [], timeout)[0]:
                self.output += (chunk := os.read(self._master, 1 << 16))
                return bool(chunk)
        return False

    def wait_until(self, condition: Callable[[], bool], timeout: float = 30) -> None:
        deadline = time.monotonic() + timeout
        while not condition():
            if time.monotonic() > deadline:
                raise TimeoutError(f"The screen never got there:\n{self.text}")
            self.read(0.05)

    def wait_for(self, text: str) -> None:
        self.wait_until(lambda: text in self.text)

    def settle(self, quiet: float = 0.3) -> None:
        self.wait_until(lambda: not self.read(quiet))

    def hang_up(self) -> None:
        """Close the terminal window."""
        if self._master >= 0:
            os.close(self._master)
            self._master = -1
