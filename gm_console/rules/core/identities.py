"""Who or what an action made and meant, so that playing it again cannot take one for another."""

from collections.abc import Callable
from itertools import count

from gm_console.rules.core.names import fold
from gm_console.rules.core.register import L, Register


def key_of(kind: str, name: str) -> str:
    return f"{kind} {fold(name)}"


class Identities:
    """Ids for one action. They are kept by purpose, such as `place ford`, as dice are in a cup."""

    def __init__(self, action: int, earlier: dict[str, str] | None = None) -> None:
        """`earlier` is what was kept when this action was played before."""
        self.action, self.earlier = action, earlier or {}
        self.kept = dict(self.earlier)
        used = set(self.earlier.values())
        self._unused = (id for id in (f"{action}.{n}" for n in count(1)) if id not in used)
        self._given: set[str] = set()

    def new(self, key: str, is_taken: Callable[[str], bool]) -> str:
        """The id that it had before, even if it was another action that made it then."""
        id = self.earlier.get(key)
        if id is None or id in self._given or is_taken(id):
            id = next(self._unused)
        self._given.add(id)
        self.kept[key] = id
        return id

    def find(self, key: str, register: Register[L], name: str) -> L | None:
        """The one that was meant before, whatever it is called now, or else the one so named."""
        found = register.get(self.earlier.get(key)) or register.named(name)
        if found:
            self.kept[key] = found.id
        return found

    def same(self, key: str, choose: Callable[[], str]) -> str:
        """What was chosen before. No other can stand in for it."""
        self.kept[key] = self.earlier[key] if key in self.earlier else choose()
        return self.kept[key]
