"""Invented campaigns for the benchmark, made by playing real commands."""

import re
from collections.abc import Iterable, Iterator
from itertools import cycle, islice
from pathlib import Path
from random import Random
from unittest.mock import patch

from gm_console import Game
from gm_console.storage.journal import Journal
from gm_console.storage.save_file import SaveFile
from gm_console.text.catalogue import entries

SHORT, NPCS = 200, 300
PLACES, ROADS, CARDS, ROWS = 1_000, 5_000, 3_000, 10_000
HUB_ROADS, WEB_PLACES, ALLIES = 30, 100, 6
SESSIONS, CHECKPOINTS = 150, 200
NAMESAKES = 2_000
PARTY = [
    "hero add Tester hp=900",
    *(f"hero add {name} archetype=witch supplies=5 silver=9" for name in ("Vesna", "Yar", "Mila")),
    "foe add Bandit count=5",
]
EVENING = [
    *["hit ves 3", "heal ves 3", "defy yar daring 8", "supplies mila +1", "supplies mila -1"] * 12,
    *["fight yar b1 7 damage=1 counter=0", "assess mila 9", "note The road is quiet"] * 12,
    *("camp", "watch yar 11", "break meal=none", "end"),
]


def evenings(actions: int) -> list[str]:
    """Four heroes and five foes, for so many actions."""
    return [*PARTY, *islice(cycle(EVENING), actions - len(PARTY))]


def world(npcs: int, sessions: int = SESSIONS) -> Iterator[str]:
    """Twelve heroes and a cast that grows over many game sessions. Action 1 is a note."""
    yield "note The first evening"
    yield from PARTY
    yield from (f"hero add Hero{seat} archetype=warrior supplies=5" for seat in range(5, 13))
    yield "community add Village"
    for session in range(sessions):
        for number in range(session * npcs // sessions, (session + 1) * npcs // sessions):
            yield f'npc add "Person {number}" community=village note="Keeps bees by the ford"'
        if session % 3 == 0:
            yield f'bond {session % 12 + 1} "Person {number}" 2'
        if session < CHECKPOINTS - SESSIONS:
            yield f"checkpoint Evening{session}"
        yield from EVENING


def atlas(places: int, roads: int) -> Iterator[str]:
    """Places named `P1` and on, in a ring with roads across it."""
    yield from evenings(SHORT)
    chance = Random(0)
    ends = {(place, place % places + 1) for place in range(1, places + 1)}
    while len(ends) < roads:
        first, second = chance.sample(range(1, places + 1), 2)
        ends |= set() if (second, first) in ends else {(first, second)}
    yield from (f"place add P{place}" for place in range(1, places + 1))
    yield from (f"road P{a} P{b} days={chance.randint(1, 9)}" for a, b in sorted(ends))
    yield "at all P1"


def hub(roads: int) -> Iterator[str]:
    """The party stands in a town with so many roads."""
    yield from evenings(SHORT)
    yield from (f"road P0 V{road}x days={1 + road % 9}" for road in range(roads))
    yield "at all P0"


def retinue(heroes: int) -> Iterator[str]:
    """So many heroes, with an ally each."""
    yield from evenings(SHORT)
    yield from (f"hero add Hero{seat} archetype=warrior" for seat in range(5, heroes + 1))
    yield from (f"ally add Ally{seat} with={seat} wage=1" for seat in range(1, heroes + 1))


def notebook(folder: Path, cards: int) -> Iterator[str]:
    """Cards of 2,000 characters of Russian words, read from a folder as the last action."""
    yield from evenings(SHORT)
    chance = Random(0)
    words = re.findall("[а-яё]{3,}", " ".join(entries("ru", "moves").values()))
    folder.mkdir()
    for number in range(cards):
        text = " ".join([f"[[Person {number // 2}]]", *chance.choices(words, k=400)])[:2000]
        (folder / f"Person {number}.md").write_text(f"---\ntype: npc\n---\n{text}", "utf-8")
    (folder / "Person 999.md").write_text("---\ntype: npc\n---\nЗнает мельника.", "utf-8")
    yield f'notes "{folder}"'


def namesakes(folder: Path, files: int) -> Path:
    """People, foes and scenes, each in a file of the same name."""
    kinds = cycle(("type: npc", "type: foe\nhp: 5", "type: scene"))
    for number, kind in zip(range(files), kinds, strict=False):
        (file := folder / str(number) / "Index.md").parent.mkdir(parents=True)
        file.write_text(f"---\n{kind}\n---\nNumber {number}.", "utf-8")
    return folder


def install_tables(saves: Path) -> None:
    """`Long` and `Short`. Every campaign in the folder has them, whether or not it draws."""
    lists = [
        f"# {name}\n" + "".join(f"- A {name.lower()} row, {row}\n" for row in range(size))
        for name, size in {"Long": ROWS, "Short": 20}.items()
    ]
    (file := saves / "tables.md").write_text("".join(lists), "utf-8")
    with Game("tables", saves=saves, create=True) as game:
        game.run(f'pack "{file}"')


def build(saves: Path, name: str, lines: Iterable[str]) -> None:
    """To make it in minutes, a journal file is written only when it is left."""
    pending: dict[Path, SaveFile] = {}
    write = SaveFile.write

    def flush() -> None:
        while pending:
            path, file = pending.popitem()
            write(file, path)

    def hold(file: SaveFile, path: Path, **_: object) -> None:
        if path not in pending:
            flush()
        pending[path] = file

    with (
        Game(name, saves=saves, create=True, seed=1) as game,
        patch.object(SaveFile, "write", hold),
        patch.object(Journal, "changed_on_disk", return_value=False),
    ):
        for line in lines:
            game.run(line)
        flush()
