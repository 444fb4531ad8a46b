"""Writing a file so that a crash or a full disk leaves either the old one or the new."""

import errno
import os
import shutil
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from gm_console.rules.core.refusal import Refusal

_REASONS = {
    errno.ENOSPC: "disk_full",
    errno.EDQUOT: "disk_full",
    errno.EFBIG: "disk_full",
    errno.EROFS: "forbidden",
    errno.EACCES: "forbidden",
    errno.EPERM: "forbidden",
    errno.ENOENT: "not_found",
    errno.EISDIR: "is_folder",
}
HOLDS_FILES = sys.platform == "win32"
"""Whether one program's open file stops another from replacing or even reading it."""
_PATIENCE_SECONDS = 2
_SHARING_VIOLATIONS = (32, 33)

T = TypeVar("T")


def reason_for(error: OSError) -> Refusal:
    reason = _REASONS.get(error.errno or 0, "system")
    if HOLDS_FILES and reason == "forbidden":
        # Windows often gives the same code for a file that is held as for one that is read-only.
        reason = (
            "held" if getattr(error, "winerror", 0) in _SHARING_VIOLATIONS else "held_or_forbidden"
        )
    return Refusal(reason, message=error.strerror or str(error))


@contextmanager
def refusing(code: str, path: Path) -> Iterator[None]:
    """Turn the system's errors into a refusal that names the file and the reason."""
    try:
        yield
    except OSError as error:
        raise Refusal(code, path=str(path), cause=reason_for(error)) from error


def write_atomically(
    path: Path, content: bytes | Iterable[bytes], keep_old_as: Path | None = None
) -> None:
    if not path.name:
        raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR))
    # A plain `.tmp` beside a user's file might be another of theirs.
    temporary = path.with_name(f"{path.name}.gm-console.tmp")
    try:
        with patiently(lambda: temporary.open("wb")) as file:
            file.writelines([content] if isinstance(content, bytes) else content)
            file.flush()
            _sync(file.fileno())
        if keep_old_as and path.exists():
            patiently(lambda: _keep(path, keep_old_as))
        patiently(lambda: temporary.replace(path))
    except BaseException:
        with suppress(OSError):
            temporary.unlink()
        raise
    sync_folder(path.parent)


def sync_folder(folder: Path) -> None:
    # The rename has happened and readers see it, so a failure here must not be told as a refusal.
    # Windows cannot open a folder at all.
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _sync(descriptor)
        finally:
            os.close(descriptor)


def _keep(path: Path, copy: Path) -> None:
    copy.unlink(missing_ok=True)
    try:
        copy.hardlink_to(path)
    except OSError:  # Some file systems, such as FAT, have no hard links.
        shutil.copyfile(path, copy)


def _sync(descriptor: int) -> None:
    if sys.platform == "darwin":
        import fcntl

        with suppress(OSError):  # Not every volume has it.
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def patiently(work: Callable[[], T]) -> T:
    """An antivirus or a sync tool holds a file for a moment after it has changed."""
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while HOLDS_FILES and time.monotonic() < deadline:
        with suppress(PermissionError):
            return work()
        time.sleep(0.02)
    return work()
