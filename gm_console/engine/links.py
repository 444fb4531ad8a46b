"""The cards' texts as they now read, and the `[[links]]` between them."""

import re
from collections.abc import Container, Iterable, Iterator
from functools import cached_property, lru_cache, partial

from gm_console.packs.markdown import LINK, with_wiki_links
from gm_console.rules.core.cards import CARDS, Card, Passage, card_of, parts_of
from gm_console.rules.core.names import fold
from gm_console.rules.core.state import GameState
from gm_console.rules.core.subjects import Subject
from gm_console.rules.notebook.notes import Note
from gm_console.storage.texts import TextStore


def subjects(state: GameState) -> Iterator[Subject]:
    """All that have a card. Of two that share one, only the place."""
    yield from state.fighters
    yield from (npc for npc in state.npcs if parts_of(state, npc)[0].id == npc.id)
    yield from state.places
    yield from state.pages


@lru_cache(maxsize=1 << 15)
def _targets(text: str) -> dict[str, str]:
    """Each link's target as it is written, with the name that it ends in."""
    targets = (found[1] for found in LINK.finditer(with_wiki_links(text)))
    return {target: fold(bare_target(target)) for target in targets}


def unlinked(text: str) -> str:
    """With each link as the words that it shows."""
    return LINK.sub(lambda link: link[3] or bare_target(link[1]), text)


def bare_target(target: str) -> str:
    """`People/Miller.md` is `Miller`."""
    return re.sub(r"(?i)\.md$", "", target.rpartition("/")[2].strip())


def path_of(target: str) -> str:
    """`../People/Miller.md` is `/people/miller`, to be compared with the end of another."""
    parts = fold(re.sub(r"(?i)\.md$", "", target.strip())).split("/")
    return "".join(f"/{part}" for part in parts if part.strip("."))


class Binder:
    """For one state."""

    def __init__(self, state: GameState, store: TextStore) -> None:
        self.state, self._store = state, store

    @cached_property
    def _other_names(self) -> dict[str, list[tuple[int, str]]]:
        """Who else has answered to each name, and until which action. An alias has 0."""
        found: dict[str, list[tuple[int, str]]] = {}
        for row in CARDS.of(self.state).rows:
            for name, until in (*((alias, 0) for alias in row["aliases"]), *row["former"]):
                found.setdefault(fold(name), []).append((until, row["id"]))
        return found

    @cached_property
    def _by_file(self) -> dict[str, str]:
        """The ids of the cards that came from files, by every ending of those files' paths."""
        found: dict[str, str] = {}
        for row in CARDS.of(self.state).rows:
            parts = path_of(row.get("home") or row["file"]).split("/")[1:]
            for at in range(len(parts)):
                found.setdefault("/" + "/".join(parts[at:]), row["id"])
        return found

    def _in_file(self, target: str) -> Subject | None:
        """The folder that was read may lie deep in the vault from whose top a link's path runs."""
        parts = path_of(target).split("/")[1:]
        paths = ("/" + "/".join(parts[at:]) for at in range(max(1, len(parts) - 1)))
        id = next(filter(None, map(self._by_file.get, paths)), None)
        return self.state.subject(id) if id and self.state.has(id) else None

    def resolve(self, target: str, action: int | None = None) -> Subject | None:
        """What a link meant when that action wrote it, or else what it means now."""
        if "/" in target and not self.state.card_named(target) and (own := self._in_file(target)):
            return own
        for name in dict.fromkeys((target, bare_target(target))):
            others = sorted(self._other_names.get(fold(name), []))
            then = [id for until, id in others if action is not None and until > action]
            if found := self.state.subject(then[0]) if then else self.state.card_named(name):
                return found
            if others:
                return self.state.subject(others[0][1])
        return self._in_file(bare_target(target))

    def has_all(self, card: Card) -> bool:
        return self._store.has_all(each.key for each in (*card.public, *card.secret))

    def raw(self, passages: Iterable[Passage]) -> str:
        return "\n\n".join(filter(None, (self._store.get(each[0]) for each in passages)))

    def text(self, passages: list[Passage], unknown: Container[str] = ()) -> str:
        """With each link to something renamed under its new name, unless that is `unknown`."""

        def renewed(action: int, link: re.Match[str]) -> str:
            was_renamed = any(
                until for until, _ in self._other_names.get(fold(bare_target(link[1])), [])
            )
            subject = self.resolve(link[1], action) if was_renamed else None
            return (
                link[0].replace(link[1], subject.name, 1)
                if subject and subject.id not in unknown
                else link[0]
            )

        texts = (LINK.sub(partial(renewed, each.action), self.raw([each])) for each in passages)
        return "\n\n".join(filter(None, texts))

    def notes_naming(self, subject: Subject, notes: Iterable[Note]) -> list[Note]:
        """By a link or in plain words, under this name or another of its own."""
        card = card_of(self.state, subject)
        names = [subject.name, *card.aliases, *(name for name, _ in card.former)]
        pattern = re.compile("|".join(rf"(?<!\w){re.escape(fold(name))}" for name in names))
        return [note for note in notes if not note.retired and pattern.search(fold(note.text))]

    def backlinks(self, subject: Subject) -> list[Subject]:
        """The cards that link to this one."""
        card, own = (
            card_of(self.state, subject),
            {each.id for each in parts_of(self.state, subject)},
        )
        names = set(map(fold, [subject.name, *card.aliases, *(name for name, _ in card.former)]))
        names.add(fold(bare_target(card.file)))
        found = []
        for row in (row for row in CARDS.of(self.state).rows if row["id"] not in own):
            passages = row["public"] + row["secret"]
            meant = (
                self.resolve(target, action)
                for key, _, action in passages
                for target, name in _targets(self._store.get(key) or "").items()
                if name in names
            )
            if any(each and each.id in own for each in meant):
                found.append(self.state.subject(row["id"]))
        return found
