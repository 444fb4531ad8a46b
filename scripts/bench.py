"""Time the real program through a pseudo-terminal, beside the smallest Textual app.

Usage: python -m scripts.bench [ACTIONS]     (the longest campaign's length; 100000 without it)
"""

import compileall
import os
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from statistics import median

import gm_console
from scripts.campaigns import atlas, build, evenings, notebook, world
from scripts.terminal import ENTER, PROGRAM, Terminal, keystrokes

SHORT, NPCS = 200, 300
PLACES, ROADS, CARDS = 1_000, 5_000, 3_000
ROUNDS, HITS = 9, 8
TITLES = {
    "start": "Start to a drawn party, ms",
    "typed": "Enter to new HP, typed, ms",
    "keys": "Enter to new HP, by keys, ms",
    "keystroke": "A keystroke in the command line, ms",
    "bonds": "A key on the Bonds tab, ms",
    "way": "A keystroke that finds a way from a new start, ms",
    "goal": "A keystroke that names a goal in the travel form, ms",
    "search": "A keystroke in search, through all the texts, ms",
    "memory": "Peak memory, MB",
    "disk": "Disk, MB",
    "import": "Memory to import its export, MB",
    "take back": "`undo 1`, a note of the first game, s",
}
TIMES_FLOOR = {"start": 2.5, "typed": 5.0, "keys": 5.0, "memory": 2.5}
LONG_TIMES_SHORT = 1.25
CROWD_TIMES_SHORT = {"start": 1.5, "typed": 1.5, "keys": 1.5, "keystroke": 1.5, "bonds": 2.0}
WAY_ADDS_HITS = 0.5
CARDS_TIMES_SHORT, SEARCH_TIMES_HIT = 1.5, 3
CROWD_AT_MOST = {"disk": 25, "import": 300, "take back": 5.9}

Samples = dict[str, list[float]]


def timed(terminal: Terminal, since: float, text: str, mark: int = 0) -> float:
    terminal.wait_until(lambda: text.encode() in terminal.output[mark:])
    return (time.perf_counter() - since) * 1000


def last_key(terminal: Terminal, keys: str, shows: str) -> float:
    """From the last of the keys until the terminal is sent the text."""
    terminal.send(keys[:-1])
    terminal.settle(0.15)
    mark, since = len(terminal.output), time.perf_counter()
    terminal.send(keys[-1])
    return timed(terminal, since, shows, mark)


def visit(command: list[str], name: str) -> Samples:
    found, is_floor = defaultdict(list), name == "floor"
    with Terminal(command) as terminal:
        found["start"].append(timed(terminal, terminal.started, "900/900"))
        terminal.settle(0.3)
        hp = 900
        for _ in range(HITS):
            for way, keys in {"typed": ":hit tester 1", "keys": "1d1"}.items():
                hp -= 1
                keys = str(hp) if is_floor else keys
                found[way].append(last_key(terminal, keys + ENTER, f"{hp}/900"))
        last_key(terminal, ("900" if is_floor else ":heal tester 900") + ENTER, "900/900")
        for _ in range(0 if is_floor else HITS):
            found["keystroke"].append(last_key(terminal, ":hit tes 7", "900 → 893"))
            found["bonds"].append(last_key(terminal, "\x03b\t", "Relationship"))
            terminal.send(keystrokes("\x03→"))
        for far in range(PLACES - HITS, PLACES) if name == "atlas" else ():
            start = f"from=P{far - 500}"
            found["way"].append(last_key(terminal, f":journey tes to=P{far} {start}", start))
            terminal.send("\x03")
            typed = f":journey tes days=9 to=P{far} {start}"
            found["no way"].append(last_key(terminal, typed, start))
            terminal.send("\x03")
            found["goal"].append(last_key(terminal, f"t\x15P{far}", f"→ P{far}"))
            terminal.send("\x03")
        status = Path(f"/proc/{terminal.process.pid}/status").read_text()
        found["memory"].append(int(status.split("VmHWM:")[1].split()[0]) / 1024)
        if name == "cards":
            terminal.send("/мельнику")
            terminal.wait_for("Person 999")
            terminal.settle(1)
            for _ in range(HITS):
                # With one more letter nothing is found, so the last key must bring the card back.
                found["search"].append(last_key(terminal, "ъ\x7f", "Person 999"))
    return found


def run(*arguments: str | Path, typed: str = "") -> tuple[float, float]:
    """The seconds and the megabytes that one call of the program takes."""
    since = time.perf_counter()
    with subprocess.Popen(
        [*PROGRAM, *arguments], stdin=subprocess.PIPE, stdout=subprocess.DEVNULL
    ) as process:
        assert process.stdin
        process.stdin.write(typed.encode())
        process.stdin.close()
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, arguments
    return time.perf_counter() - since, usage.ru_maxrss / 1024


def whole_jobs(saves: Path, name: str) -> Samples:
    export, where = saves / f"{name}.export", ("--saves", saves)
    run("export", name, export, *where)
    memory = run("import", export, "--as", f"{name} copy", *where)[1]
    seconds = run("run", f"{name} copy", *where, typed="undo 1")[0]
    return {"import": [memory], "take back": [seconds]}


def make(saves: Path, name: str, size: int) -> float:
    """Returns its megabytes."""
    lines = {"short": evenings, "long": evenings, "atlas": partial(atlas, roads=ROADS)}
    lines["cards"] = partial(notebook, saves / ".vault")
    build(saves, name, lines.get(name, world)(size))
    return sum(file.stat().st_size for file in (saves / name).rglob("*.json")) / 1e6


def measure(saves: Path, sizes: dict[str, int]) -> dict[str, dict[str, float]]:
    samples: dict[str, Samples] = {name: defaultdict(list) for name in ("floor", *sizes)}
    with ProcessPoolExecutor() as pool:
        disks = pool.map(make, [saves] * len(sizes), sizes, sizes.values())
        for name, disk in zip(sizes, disks, strict=True):
            samples[name]["disk"].append(disk)
    for name in ("world", "crowd"):
        samples[name] |= whole_jobs(saves, name)
    play = [*PROGRAM, "--saves", str(saves), "--lang", "en", "play"]
    for _ in range(ROUNDS):  # Taking turns spreads the machine's moods over all.
        for name, found in samples.items():
            command = [sys.executable, "-m", "scripts.floor"] if name == "floor" else [*play, name]
            for what, values in visit(command, name).items():
                found[what] += values
    return {
        name: {what: median(values) for what, values in found.items()}
        for name, found in samples.items()
    }


def print_table(heads: list[str], rows: list[list[str]]) -> None:
    print()
    for row in (heads, ["---"] * len(heads), *rows):
        print(f"| {' | '.join(row)} |")


def main() -> int:
    actions = int(sys.argv[1]) if sys.argv[1:] else 100_000
    # An installed program has its bytecode, as the floor's Textual does.
    compileall.compile_dir(Path(gm_console.__file__).parent, quiet=1)
    print("Playing the campaigns…", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        sizes = {"long": actions, "crowd": 10 * NPCS, "world": NPCS, "short": SHORT}
        found = measure(Path(folder), sizes | {"atlas": PLACES, "cards": CARDS})
    floor, long, crowd, world, short, mapped, carded = found.values()
    missed, rows = [], []
    for what, target in TIMES_FLOOR.items():
        ratios = short[what] / floor[what], long[what] / short[what]
        figures = [f"{floor[what]:.1f}", f"{short[what]:.1f}", f"{ratios[0]:.2f}", str(target)]
        rows.append([TITLES[what], *figures, f"{long[what]:.1f}", f"{ratios[1]:.2f}"])
        missed += [TITLES[what]] * (ratios[0] > target or ratios[1] > LONG_TIMES_SHORT)
    each = short["disk"] * 1e6 / SHORT, long["disk"] * 1e6 / actions
    rows.append(
        [
            "Disk an action, bytes",
            "",
            f"{each[0]:.0f}",
            "",
            "",
            f"{each[1]:.0f}",
            f"{each[1] / each[0]:.2f}",
        ]
    )
    print_table(
        [
            "Median",
            "Floor",
            f"{SHORT} actions",
            "× floor",
            "Target",
            f"{actions} actions",
            f"× {SHORT}",
        ],
        rows,
    )
    rows = []
    for what, target in CROWD_TIMES_SHORT.items():
        shown = [f"{each[what]:.1f} ({each[what] / short[what]:.2f}×)" for each in (world, crowd)]
        rows.append([TITLES[what], f"{short[what]:.1f}", *shown, f"{target}×"])
        missed += [TITLES[what]] * (crowd[what] / short[what] > target)
    for what, target in CROWD_AT_MOST.items():
        shown = [f"{world[what]:.1f}", f"{crowd[what]:.1f} ({crowd[what] / world[what]:.2f}× that)"]
        rows.append([TITLES[what], "", *shown, str(target)])
        missed += [TITLES[what]] * (crowd[what] > target)
    print_table(["Median", f"{SHORT} actions", f"{NPCS} NPCs", f"{10 * NPCS} NPCs", "Target"], rows)
    rows = []
    for what, plain in (("way", "no way"), ("goal", "keystroke")):
        added = (mapped[what] - mapped[plain]) / mapped["typed"]
        figures = [f"{mapped[each]:.1f}" for each in (what, plain, "typed")]
        rows.append([TITLES[what], *figures, f"{added:.2f}", str(WAY_ADDS_HITS)])
        missed += [TITLES[what]] * (added > WAY_ADDS_HITS)
    heads = [f"{PLACES} places, {ROADS} roads", "With none to find", "A hit", "Hits added"]
    print_table(["Median", *heads, "Target"], rows)
    rows = []
    bases = {
        what: (short[what], CARDS_TIMES_SHORT) for what in ("start", "typed", "keys", "memory")
    }
    for what, (base, target) in (bases | {"search": (carded["typed"], SEARCH_TIMES_HIT)}).items():
        rows.append(
            [TITLES[what], f"{carded[what]:.1f}", f"{carded[what] / base:.2f}", str(target)]
        )
        missed += [TITLES[what]] * (carded[what] / base > target)
    print_table(["Median", f"{CARDS} cards", f"× {SHORT} actions, or a hit", "Target"], rows)
    print(f"\nOver the target: {'; '.join(missed)}" if missed else "\nEvery target is met.")
    return int(bool(missed))


if __name__ == "__main__":
    sys.exit(main())
