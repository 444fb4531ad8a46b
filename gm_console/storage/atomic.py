"""Writing a file so that a crash or a full disk leaves either the old one or the new."""

import errno
import os
import shutil
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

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
_RENAME_TRIES = 20


@contextmanager
def refusing(code: str, path: Path) -> Iterator[None]:
    """Turn the system's errors into a refusal that names the file and the reason."""
    try:
        yield
    except OSError as error:
        reason = _REASONS.get(error.errno or 0, "system")
        cause = Refusal(reason, message=error.strerror or str(error))
        raise Refusal(code, path=str(path), cause=cause) from error


def write_atomically(
    path: Path, content: bytes | Iterable[bytes], keep_old_as: Path | None = None
) -> None:
    temporary = path.with_name(f"{path.name}.tmp")
    try:
        with temporary.open("wb") as file:
            file.writelines([content] if isinstance(content, bytes) else content)
            file.flush()
            _sync(file.fileno())
        if keep_old_as and path.exists():
            _keep(path, keep_old_as)
        _rename(temporary, path)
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


def _rename(source: Path, target: Path) -> None:
    if sys.platform == "win32":  # It refuses while a reader has the target open.
        for _ in range(_RENAME_TRIES):
            with suppress(PermissionError):
                source.replace(target)
                return
            time.sleep(0.01)
    source.replace(target)
