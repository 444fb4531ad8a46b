"""One writer to a campaign. The system drops the lock with the process, so none goes stale."""

import errno
from pathlib import Path

from filelock import FileLock, Timeout

from gm_console.rules.core.refusal import Refusal


class CampaignLock:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        # A soft lock is a file that a kill leaves behind, and that then shuts the GM out.
        self._lock = FileLock(folder / ".lock", thread_local=False, fallback_to_soft=False)

    @property
    def held(self) -> bool:
        return self._lock.is_locked

    def take(self) -> None:
        try:
            self._lock.acquire(blocking=False)
        except Timeout:
            raise Refusal("open_elsewhere", path=str(self._folder)) from None
        except OSError as error:
            if error.errno not in (errno.ENOSYS, errno.ENOLCK, errno.EOPNOTSUPP):
                raise
            raise Refusal("no_locks", path=str(self._folder)) from None

    def release(self) -> None:
        self._lock.release(force=True)
