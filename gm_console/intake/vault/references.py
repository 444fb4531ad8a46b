"""Which card a property means, when it gives a path, an alias or a name."""

from gm_console.engine.links import Binder, bare_target, path_of
from gm_console.rules.core.names import fold
from gm_console.rules.files.clerk import Filed

_NO_PERSON = ("place", "community", "page")


class References:
    """The files that are being read come before the cards that are there."""

    def __init__(self, filed: list[Filed], binder: Binder) -> None:
        self._binder = binder
        self._by_path: dict[str, Filed] = {}
        people_last = sorted(filed, key=self._is_person)
        for each in people_last:
            self._by_path.setdefault(f"/{fold(each.name)}", each)
        for each in people_last:
            parts = path_of(each.home).split("/")[1:]
            for at in range(len(parts)):
                self._by_path.setdefault("/" + "/".join(parts[at:]), each)
        self._by_alias = {fold(alias): each for each in people_last[::-1] for alias in each.aliases}

    def _is_person(self, filed: Filed) -> bool:
        known = None if filed.kinds else self._binder.state.card_named(filed.name)
        return any(kind not in _NO_PERSON for kind in ([known.role] if known else filed.kinds))

    def person_meant(self, name: str) -> str:
        """By a file's name or an alias. Any other name is left as it is."""
        filed = self._by_path.get(f"/{fold(name)}") or self._by_alias.get(fold(name))
        return filed.name if filed and self._is_person(filed) else name

    def name_for(self, name: str, target: str) -> str:
        """Empty for a person, who is never made a place or a community."""
        state = self._binder.state
        filed = self._by_path.get(path_of(target))
        if filed and not self._is_person(filed):
            return filed.name
        if "/" not in target and state.places.named(name):
            return name
        filed = (
            filed
            or self._by_path.get(f"/{fold(bare_target(target))}")
            or self._by_alias.get(fold(name))
        )
        if filed:
            return "" if self._is_person(filed) else filed.name
        known = self._binder.resolve(target)
        return name if not known else known.name if known.role in _NO_PERSON else ""
