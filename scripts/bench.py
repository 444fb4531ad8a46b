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
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from statistics import median
from subprocess import DEVNULL, PIPE

import gm_console
from scripts.bench_report import PHONES, Report
from scripts.campaigns import (
    ALLIES,
    CARDS,
    HUB_ROADS,
    NAMESAKES,
    NPCS,
    PLACES,
    ROADS,
    SESSIONS,
    SHORT,
    WEB_PLACES,
    atlas,
    build,
    evenings,
    hub,
    install_tables,
    namesakes,
    notebook,
    retinue,
    world,
)
from scripts.phones import Hosted
from scripts.terminal import ENTER, PROGRAM, Terminal, keystrokes

ROUNDS, HITS, TABS = 9, 8, 7
PAGES = {
    "m": "Odds",
    "x": "Spend Fate on",
    "a": "Helper",
    "z": "Correct",
    "t": "Guide",
    "c": "Dangerous",
    "w": "The watch, in",
    "l": "roads will appear",
    "d": "Revive",
    "h": "Revive",
    "i": "Recover",
    "o": "Start scene",
    "⑤": "New scene",
    "f": "Occasion",
    "e": "A mighty foe",
    "s": "Provision",
    "v": "Away",
    "+": "Party from a CSV",
    "b": "Relationship",
    "n": "New clock",
    '"': "A line of story",
    "!": "Spotlight",
    "*": "NPC from nothing",
    "u": "Undone",
    "j": "Every kind",
    "k": "Defy Danger",
    "g": "House rules",
    "/": "Find anything",
    "?": "Find anything",
    " ": ":campaigns",
    ":ally\r": "Pay wages",
    ":cards\r": "Person 1",
    ":known\r": "What players know",
    ":zero\r": "Who are you?",
    ":recap\r": "game 151",
    ":card Village\r": "Person 3",
}
"""The keys that open each page, and words that are new on the screen once it is drawn."""

Samples = dict[str, list[float]]


def timed(terminal: Terminal, since: float, text: str, mark: int = 0) -> float:
    terminal.wait_until(lambda: text.encode() in terminal.output[mark:])
    return (time.perf_counter() - since) * 1000


def last_key(terminal: Terminal, keys: str, shows: str) -> float:
    """From the last of the keys until the terminal is sent the text."""
    terminal.send(keys[:-1])
    terminal.settle(0.15)
    mark, since = len(terminal.output), time.perf_counter()
    terminal.send(keystrokes(keys[-1]))
    return timed(terminal, since, shows, mark)


def open_every_page(command: list[str]) -> Samples:
    """Each for the first time since the start, so with all that it has to load."""
    found = {}
    with Terminal(command) as terminal:
        terminal.wait_for("900/900")
        terminal.send(f":assess mila 9{ENTER}")
        terminal.settle(0.5)
        for keys, shows in PAGES.items():
            found[f"page {keys.strip(ENTER)!r}"] = [last_key(terminal, keys, shows)]
            terminal.settle(0.15)
            terminal.send(keystrokes("⎋"))
            terminal.settle(0.25)
            for _ in range(TABS):
                if "[Moves]" not in terminal.text:
                    terminal.send(keystrokes("→"))
                    terminal.settle(0.1)
            assert "[Moves]" in terminal.text, terminal.text
        last_key(terminal, "↶", "Undone")
    return found


def visit(command: list[str], name: str, hosted: Hosted | None) -> Samples:
    found, is_floor = defaultdict(list), name == "floor"
    with Terminal([*command, *(hosted.flags if hosted else [])]) as terminal, ExitStack() as stack:
        found["start"].append(timed(terminal, terminal.started, "900/900"))
        if hosted:
            stack.enter_context(hosted.watched(terminal, PHONES))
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
            found["no goal"].append(last_key(terminal, "t\x15\t9", "And back"))
            terminal.send("\x15\x03")
        for table in ("long", "short") * HITS if name == "atlas" else ():
            found[f"{table} draw"].append(last_key(terminal, f":draw {table}{ENTER}", " row, "))
        for _ in range(HITS if name in ("hub", "web") else 0):
            found["map"].append(last_key(terminal, "l", "next"))
            found["map closed"].append(last_key(terminal, "\x03", "900/900"))
        for _ in range(HITS if name == "world" else 0):
            found["tonight"].append(last_key(terminal, "!", "Spotlight"))
            terminal.send("\x03")
        for _ in range(HITS if name in ("short", "world", "crowd") else 0):
            found["hit by bonds"].append(
                last_key(terminal, f"b\x03:hit tester 1{ENTER}", "899/900")
            )
            last_key(terminal, f":heal tester 1{ENTER}", "900/900")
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
        [*PROGRAM, *arguments], stdin=PIPE, stdout=DEVNULL, stderr=PIPE
    ) as process:
        assert process.stdin and process.stderr
        process.stdin.write(typed.encode())
        process.stdin.close()
        said = process.stderr.read().decode()
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, (arguments, said)
    return time.perf_counter() - since, usage.ru_maxrss / 1024


def whole_jobs(saves: Path, name: str) -> Samples:
    export, where = saves / f"{name}.export", ("--saves", saves)
    run("export", name, export, *where)
    memory = run("import", export, "--as", f"{name} copy", *where)[1]
    seconds = run("run", f"{name} copy", *where, typed="undo 1")[0]
    return {"import": [memory], "take back": [seconds]}


def make(saves: Path, name: str, size: int) -> float:
    """Returns its megabytes."""
    lines = {
        "short": evenings,
        "long": evenings,
        "phones": evenings,
        "atlas": partial(atlas, roads=ROADS),
        "web": partial(atlas, roads=3 * WEB_PLACES),
        "hub": hub,
        "allies": retinue,
    }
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
    build(saves, "tenth", world(NPCS // 10, SESSIONS // 10))
    for name in ("world", "tenth") * 3:
        seconds = run("chronicle", name, saves / f"{name}.html", "--saves", saves)[0]
        samples["world"][f"chronicle of {name}"].append(seconds)
    for files in (NAMESAKES, NAMESAKES // 10):
        folder = namesakes(saves / f".{files}", files)
        for name in (f"{files} {take}" for take in range(3)):
            run("new", name, "--saves", saves)
            samples["short"][f"{files} files"].append(
                run("notes", name, folder, "--saves", saves)[0]
            )
    install_tables(saves)
    play = [*PROGRAM, "--saves", str(saves), "--lang", "en", "play"]
    for _ in range(ROUNDS):  # Taking turns spreads the machine's moods over all.
        for name, found in samples.items():
            command = [sys.executable, "-m", "scripts.floor"] if name == "floor" else [*play, name]
            hosted = Hosted(saves, name) if name == "phones" else None
            for what, values in visit(command, name, hosted).items():
                found[what] += values
        for what, values in open_every_page([*play, "crowd"]).items():
            samples["crowd"][what] += values
    return {
        name: {what: median(values) for what, values in found.items()}
        for name, found in samples.items()
    }


def main() -> int:
    actions = int(sys.argv[1]) if sys.argv[1:] else 100_000
    # An installed program has its bytecode, as the floor's Textual does.
    compileall.compile_dir(Path(gm_console.__file__).parent, quiet=1)
    print("Playing the campaigns…", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        sizes = {"long": actions, "crowd": 10 * NPCS, "world": NPCS, "short": SHORT}
        sizes |= {"phones": SHORT, "atlas": PLACES, "cards": CARDS}
        sizes |= {"hub": HUB_ROADS, "web": WEB_PLACES, "allies": ALLIES}
        found = measure(Path(folder), sizes)
    (report := Report(found, actions)).print()
    return int(bool(report.missed))


if __name__ == "__main__":
    sys.exit(main())
