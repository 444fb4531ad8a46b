"""The one way to say no."""

from typing import Any


class Refusal(Exception):
    """A request that changes nothing. `code` names a sentence in the `refusals` catalogue.

    Two details are special: `field` is the field at fault, and `cause` is an inner refusal.
    """

    def __init__(self, code: str, /, **details: Any) -> None:
        super().__init__(code, details)
        self.code = code
        self.details = details
