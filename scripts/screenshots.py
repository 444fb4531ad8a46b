"""Play the real program in a pseudo-terminal, and redraw `screenshots/`."""

import tempfile
from pathlib import Path
from typing import NamedTuple

from gm_console.intake.demo import ensure_demo
from gm_console.storage.shelf import Shelf
from gm_console.text.catalogue import Texts
from scripts.picture import save_picture
from scripts.terminal import PROGRAM, Terminal, keystrokes

FOLDER = Path(__file__).parents[1] / "screenshots"
LARGE, SMALL = (120, 36), (80, 24)


class Shot(NamedTuple):
    keys: str
    size: tuple[int, int] = LARGE
    language: str = "en"
    theme: str = "night"
    screen: str = "play"


SHOTS = {
    "move": Shot("oban⇥3⏎1mf7⇥⇥⇥⇥8⇥5"),
    "travel": Shot(":arrive⏎tOld7"),
    "miss": Shot("2md4⏎"),
    "road": Shot("t"),
    "card": Shot(":arrive⏎:parley mila mill 8⏎:card miller⏎"),
    "camp": Shot("w6⏎c↓"),
    "feast": Shot(":arrive⏎f⇤Wolves driven off⇥15+10+5+0⏎ →→→ ↓ ←← ↓"),
    "end-light": Shot("eyxyxfnxyyxfn", theme="birch"),
    "history": Shot(":undo 49⏎j"),
    "players": Shot("", screen="table"),
    "small-breath": Shot("3d20⏎5⏎", SMALL),
    "ru-sheet": Shot(":облик яр волк⏎3v", language="ru"),
    "ru-small-fight": Shot("1ьв9⏎", SMALL, "ru"),
    "ru-small-camp": Shot("с⏎", SMALL, "ru"),
    "ru-small-map": Shot("д", SMALL, "ru"),
    "ru-small-rules": Shot("лнавь", SMALL, "ru"),
}


def take(name: str, shot: Shot) -> None:
    with tempfile.TemporaryDirectory() as saves:
        shelf = Shelf(saves)
        shelf.preferences.set("theme", shot.theme)
        demo = ensure_demo(shelf, Texts(shot.language))
        command = [
            *PROGRAM,
            shot.screen,
            demo,
            "--saves",
            saves,
            "--lang",
            shot.language,
            "--seed",
            "1",
        ]
        with Terminal(command, shot.size) as terminal:
            terminal.wait_for("15/24")
            terminal.send(keystrokes(shot.keys))
            terminal.settle(1.5)
            assert terminal.process.poll() is None, terminal.text
            save_picture(terminal.screen, FOLDER / f"{name}.png")


if __name__ == "__main__":
    for old in FOLDER.glob("*.png"):
        old.unlink()
    for each in SHOTS.items():
        take(*each)
    print(f"{len(SHOTS)} pictures are in {FOLDER.name}/")
