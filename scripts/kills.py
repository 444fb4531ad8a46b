"""Kill the program at random moments, and count the acknowledged actions that were lost.

Usage: python -m scripts.kills [KILLS]
"""

import random
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable

from gm_console import Game
from scripts.terminal import ENTER, PROGRAM, Terminal

FULL_HP = 1_000_000
HIT = "hit tester 1"


def kill_a_run(saves: str, chance: random.Random) -> int:
    """Returns how many hits were acknowledged, as do the other two."""
    command = [*PROGRAM, "--saves", saves, "run", "trial", "--json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdin and process.stdout
        process.stdin.write(f"{HIT}\n".encode() * 1000)
        process.stdin.flush()
        answers = [process.stdout.readline() for _ in range(chance.randint(1, 40))]
        time.sleep(chance.random() * 0.01)
        process.kill()
        return sum(answer.startswith(b'{"ok": true') for answer in [*answers, *process.stdout])


def _stop_a_dashboard(saves: str, chance: random.Random, stop: Callable[[Terminal], None]) -> int:
    def shown() -> list[int]:
        return [int(hp) for hp in re.findall(rb"(\d+)/%d" % FULL_HP, terminal.output)]

    with Terminal([*PROGRAM, "--saves", saves, "play", "trial"]) as terminal:
        terminal.wait_until(lambda: bool(shown()))
        for _ in range(chance.randint(1, 6)):
            terminal.send(f"1d1{ENTER}")
            mark = len(shown())
            terminal.wait_until(lambda mark=mark: len(shown()) > mark)
        terminal.send(f"1d1{ENTER}" * 3)
        terminal.read(chance.random() * 0.03)
        stop(terminal)
        terminal.process.wait(timeout=30)
        return shown()[0] - min(shown())


def kill_a_dashboard(saves: str, chance: random.Random) -> int:
    return _stop_a_dashboard(saves, chance, lambda terminal: terminal.process.kill())


def close_its_terminal(saves: str, chance: random.Random) -> int:
    return _stop_a_dashboard(saves, chance, Terminal.hang_up)


def trial(saves: str, kills: int, seed: int = 1) -> tuple[int, int]:
    """The actions acknowledged, and those of them lost. A damaged save raises."""
    chance, hp = random.Random(seed), FULL_HP
    acknowledged = lost = 0
    with Game("trial", saves=saves, create=True) as game:
        game.run(f"hero add Tester hp={FULL_HP}")
    ways = (kill_a_run, kill_a_dashboard, close_its_terminal)
    for number in range(kills):
        hits = ways[number % len(ways)](saves, chance)
        with Game("trial", saves=saves) as game:  # Opening to write shows that no lock is stale.
            assert not game.warnings, game.warnings
            now = game.view()["heroes"]["Tester"]["hp"]
        acknowledged, lost, hp = acknowledged + hits, lost + max(0, hits - (hp - now)), now
    return acknowledged, lost


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 200
    with tempfile.TemporaryDirectory() as folder:
        done, gone = trial(folder, count)
    print(f"{count} kills, {done} acknowledged actions, {gone} lost")
    sys.exit(bool(gone))
