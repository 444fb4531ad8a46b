"""Time the real program through a pseudo-terminal, beside the smallest Textual app.

Usage: python -m scripts.bench [ACTIONS]     (the long campaign's length; 100000 without it)
"""

import compileall
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from unittest.mock import patch

import gm_console
from gm_console import Game
from gm_console.storage.save_file import SaveFile
from scripts.terminal import ENTER, PROGRAM, Terminal

SHORT = 200
ROUNDS, HITS = 9, 8
TARGETS = {"start": 2.5, "typed": 5.0, "keys": 5.0, "memory": 2.5}
LONG_TARGET = 1.25
TITLES = {
    "start": "Start to a drawn party, ms",
    "typed": "Enter to new HP, typed, ms",
    "keys": "Enter to new HP, by keys, ms",
    "memory": "Peak memory, MB",
}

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


def build(saves: Path, name: str, actions: int) -> None:
    """Play real commands. To make it in minutes, a file is written only when it is left."""
    pending: dict[Path, SaveFile] = {}
    write = SaveFile.write

    def flush() -> None:
        while pending:
            path, page = pending.popitem()
            write(page, path)

    def hold(page: SaveFile, path: Path, **_: object) -> None:
        if path not in pending:
            flush()
        pending[path] = page

    with (
        Game(name, saves=saves, create=True, seed=1) as game,
        patch.object(SaveFile, "write", hold),
    ):
        for line in [*PARTY, *islice(cycle(EVENING), actions - len(PARTY))]:
            game.run(line)
        flush()


def timed(terminal: Terminal, since: float, text: str, mark: int = 0) -> float:
    terminal.wait_until(lambda: text.encode() in terminal.output[mark:])
    return (time.perf_counter() - since) * 1000


def enter(terminal: Terminal, keys: str, hp: int) -> float:
    terminal.send(keys)
    terminal.settle(0.15)
    mark, since = len(terminal.output), time.perf_counter()
    terminal.send(ENTER)
    return timed(terminal, since, f"{hp}/900", mark)


def visit(
    command: list[str], ways: dict[str, Callable[[int], str]], ending: str
) -> dict[str, list[float]]:
    found = defaultdict(list)
    with Terminal(command) as terminal:
        found["start"].append(timed(terminal, terminal.started, "900/900"))
        terminal.settle(0.3)
        hp = 900
        for _ in range(HITS):
            for way, keys in ways.items():
                hp -= 1
                found[way].append(enter(terminal, keys(hp), hp))
        enter(terminal, ending, 900)
        status = Path(f"/proc/{terminal.process.pid}/status").read_text()
        found["memory"].append(int(status.split("VmHWM:")[1].split()[0]) / 1024)
    return found


def main() -> int:
    long = int(sys.argv[1]) if sys.argv[1:] else 100_000
    # An installed program has its bytecode, as the floor's Textual does.
    compileall.compile_dir(Path(gm_console.__file__).parent, quiet=1)
    with tempfile.TemporaryDirectory() as folder:
        saves = Path(folder)
        print(f"Playing campaigns of {SHORT} and {long} actions…", flush=True)
        build(saves, "short", SHORT)
        build(saves, "long", long)
        disk = {
            name: sum(f.stat().st_size for f in (saves / name).rglob("*.json")) / actions
            for name, actions in (("short", SHORT), ("long", long))
        }
        hits = {"typed": lambda hp: ":hit tester 1", "keys": lambda hp: "1d1"}
        play = [*PROGRAM, "--saves", folder, "--lang", "en", "play"]
        subjects = {
            "floor": ([sys.executable, "-m", "scripts.floor"], dict.fromkeys(hits, str), "900"),
            "short": ([*play, "short"], hits, ":heal tester 900"),
            "long": ([*play, "long"], hits, ":heal tester 900"),
        }
        samples: dict[tuple[str, str], list[float]] = defaultdict(list)
        for _ in range(ROUNDS):  # Taking turns spreads the machine's moods over all three.
            for name, subject in subjects.items():
                for measure, values in visit(*subject).items():
                    samples[name, measure] += values
    print(f"\n| Median | Floor | {SHORT} actions | × floor | {long} actions | × {SHORT} |")
    print("| --- | --- | --- | --- | --- | --- |")
    missed = []
    for measure, title in TITLES.items():
        floor, short, longer = (median(samples[name, measure]) for name in subjects)
        ratios = f"{short / floor:.2f} | {longer:.1f} | {longer / short:.2f}"
        print(f"| {title} | {floor:.1f} | {short:.1f} | {ratios} |")
        if short / floor > TARGETS[measure] or longer / short > LONG_TARGET:
            missed.append(title)
    ratio = disk["long"] / disk["short"]
    print(f"| Disk an action, bytes | | {disk['short']:.0f} | | {disk['long']:.0f} | {ratio:.2f} |")
    print(f"\nOver the target: {'; '.join(missed)}" if missed else "\nEvery target is met.")
    return int(bool(missed))


if __name__ == "__main__":
    sys.exit(main())
