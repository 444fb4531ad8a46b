"""Keeping the traceback of an unexpected error."""

import os
import sys
import tempfile
import traceback
from contextlib import suppress
from pathlib import Path


def write_report(saves: Path, error: Exception) -> str:
    """Returns where the report went: beside the saves, else a temporary file, else the terminal."""
    report = (
        f"Python {sys.version} on {sys.platform}\n\n{''.join(traceback.format_exception(error))}"
    )
    for folder in (saves, None):
        with suppress(OSError):
            descriptor, path = tempfile.mkstemp(".txt", "crash-", folder)
            with os.fdopen(descriptor, "w", encoding="utf-8", errors="replace") as file:
                file.write(report)
            return path
    print(report, file=sys.stderr)
    return "stderr"
