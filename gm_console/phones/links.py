"""The links' tokens. All come of one secret, which lies beside the save and is never exported."""

import base64
import hashlib
import hmac
import secrets
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from pydantic import Field

from gm_console.rules.core.base import Model
from gm_console.storage.atomic import patiently, refusing, write_atomically

TABLE = "table"
"""The seat of the TV. A hero's seat is their id."""
FILE = "phones.key"
_TOKEN_BYTES = 16


class _Key(Model):
    secret: str = Field(min_length=32)
    salts: dict[str, str] = Field(default_factory=dict)
    """Of the seats whose link has been replaced."""
    port: int | None = None
    """One that the GM took because the usual one was busy."""
    host: str | None = None
    """The address that the GM chose."""


class Links:
    def __init__(self, campaign_folder: Path) -> None:
        """A key that is missing or damaged is made anew, and with it every link."""
        self._path = campaign_folder / FILE
        self._key = self._read() or self._written(_Key(secret=secrets.token_hex(32)))

    def refresh(self) -> bool:
        """Whether another process has replaced a link."""
        key, self._key = self._key, self._read() or self._key
        return key != self._key

    def token(self, seat: str) -> str:
        message = f"{seat} {self._key.salts.get(seat, '')}".encode()
        digest = hmac.digest(self._key.secret.encode(), message, "sha256")[:_TOKEN_BYTES]
        # A chat would take a `-` or `_` at the end of a link for punctuation.
        return base64.b64encode(digest, b"Aa").decode().rstrip("=")

    def seat_of(self, token: str, heroes: Iterable[str]) -> str | None:
        given = token.encode(errors="replace")
        fitting = [
            s for s in (TABLE, *heroes) if hmac.compare_digest(self.token(s).encode(), given)
        ]
        return next(iter(fitting), None)

    def version(self, seat: str) -> str:
        """It changes with the link, and does not give the link away."""
        return hashlib.sha256(self.token(seat).encode()).hexdigest()[:8]

    def replace(self, seat: str) -> None:
        self._change(salts=self._key.salts | {seat: secrets.token_hex(8)})

    @property
    def port(self) -> int | None:
        return self._key.port

    @property
    def host(self) -> str | None:
        return self._key.host

    def keep_port(self, port: int) -> None:
        self._change(port=port)

    def keep_host(self, host: str) -> None:
        self._change(host=host)

    def _change(self, **fields: object) -> None:
        self._key = self._written(self._key.model_copy(update=fields))

    def _read(self) -> _Key | None:
        with refusing("cannot_read", self._path), suppress(FileNotFoundError, ValueError):
            return _Key.model_validate_json(patiently(self._path.read_bytes))
        return None

    def _written(self, key: _Key) -> _Key:
        with refusing("cannot_save", self._path):
            write_atomically(self._path, key.model_dump_json().encode())
        with suppress(OSError):  # Not every drive has permissions.
            self._path.chmod(0o600)
        return key
