"""Play the real program in a pseudo-terminal, and redraw `screenshots/`."""

import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from PIL import Image
from playwright.sync_api import sync_playwright

from gm_console import Game
from gm_console.intake.demo import ensure_demo
from gm_console.storage.shelf import Shelf
from gm_console.text.catalogue import Wording
from scripts.phones import Hosted
from scripts.picture import picture_of, save_picture
from scripts.terminal import PROGRAM, Terminal, keystrokes

FOLDER = Path(__file__).parents[1] / "screenshots"
EVENING = FOLDER.parent / "tests" / "fixtures" / "an-evening.txt"
LARGE, SMALL = (120, 36), (80, 24)


class Shot(NamedTuple):
    keys: str
    size: tuple[int, int] = LARGE
    language: str = "en"
    theme: str = "night"
    screen: str = "play"
    flags: tuple[str, ...] = ()


FILM = ("1mf6⇥5", "⏎", "2md4⏎", " ", "3", "u", "⏎", "t", "⏎", "⎋/mill", "⏎")
_KEY_MS, _READING_MS = 300, 2200

SHOTS = {
    "tutor": Shot(":tutor⏎2d5⏎1mf6"),
    "move": Shot("obandi⇥3⏎1mf7⇥8⇥5"),
    "travel": Shot(":arrive⏎tOld7"),
    "miss": Shot("2md4⏎"),
    "menu": Shot("2md4⏎ "),
    "road": Shot("t"),
    "zero": Shot(":zero⏎2⏎⏎1"),
    "card": Shot(":arrive⏎:parley mila mill 8⏎:card miller⏎"),
    "camp": Shot("w6⏎c↓"),
    "feast": Shot(":arrive⏎f⇤Wolves driven off⇥15+10+5+0⏎ →→→ ↓ ←← ↓"),
    "end-light": Shot("eyyyyfnyyyyfn", theme="birch"),
    "history": Shot(":undo 29⏎j"),
    "players": Shot("", screen="table"),
    "small-phones": Shot(":phones⏎", SMALL, flags=("--host", "127.0.0.1", "--port", "8642")),
    "small-tonight": Shot(":wish yar A hunt in wolf shape⏎:end⏎☰1⎋!", SMALL),
    "small-breath": Shot("3d20⏎5⏎", SMALL),
    "ru-zero": Shot(":нулевая⏎2⏎⏎1", language="ru"),
    "ru-miss": Shot("2ь4⏎", language="ru"),
    "ru-small-tonight": Shot(":end⏎☰1⎋!", SMALL, "ru"),
    "ru-sheet": Shot(":облик яр волк⏎3v", language="ru"),
    "ru-small-fight": Shot("1ьв9⏎", SMALL, "ru"),
    "ru-small-camp": Shot("с⏎", SMALL, "ru"),
    "ru-small-map": Shot("д", SMALL, "ru"),
    "ru-small-rules": Shot("лнавь", SMALL, "ru"),
}


@contextmanager
def playing(shot: Shot) -> Iterator[Terminal]:
    with tempfile.TemporaryDirectory() as saves:
        shelf = Shelf(saves)
        shelf.preferences.set("theme", shot.theme)
        demo = ensure_demo(shelf, Wording(shot.language))
        options = ["--saves", saves, "--lang", shot.language, "--seed", "1", *shot.flags]
        with Terminal([*PROGRAM, shot.screen, demo, *options], shot.size) as terminal:
            terminal.wait_for("15/24")
            terminal.send(keystrokes(shot.keys))
            terminal.settle(4 if shot.flags else 1.5)
            yield terminal
            assert terminal.process.poll() is None, terminal.text


def take(name: str, shot: Shot) -> None:
    with playing(shot) as terminal:
        save_picture(terminal.screen, FOLDER / f"{name}.png")


def film() -> None:
    """A frame a key. The last of each step stays for long enough to be read."""
    with playing(Shot("")) as terminal:
        frames, lengths = [picture_of(terminal.screen)], [_READING_MS]
        for step in FILM:
            for key in step:
                terminal.send(keystrokes(key))
                terminal.settle(0.5)
                frames.append(picture_of(terminal.screen))
            lengths += [*[_KEY_MS] * (len(step) - 1), _READING_MS]
    # With one palette, a frame holds only what has changed.
    frames = [
        each.convert("RGB").quantize(palette=frames[1], dither=Image.Dither.NONE) for each in frames
    ]
    frames[0].save(
        FOLDER / "play.gif", save_all=True, append_images=frames[1:], duration=lengths, loop=0
    )


def take_phone() -> None:
    """Three tabs side by side, and the TV."""
    tabs = (["text=Sheet"], ["text=Moves", "#move-fight- summary"], ["text=Cards", "text=Miller"])
    width, height, gap = 360, 720, 16
    picture = Image.new("RGB", ((width + gap) * len(tabs) - gap, height), "#555555")
    with tempfile.TemporaryDirectory() as saves, sync_playwright() as playwright:
        hosted = Hosted(saves, demo := ensure_demo(Shelf(saves), Wording("en")))
        with Terminal([*PROGRAM, "play", demo, "--saves", saves, *hosted.flags]) as terminal:
            hosted.wait(terminal)
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            size = {"width": width, "height": height}
            page = browser.new_page(viewport=size, locale="en", color_scheme="dark")
            page.goto(hosted.address.link(hosted.tokens[0]))
            for place, (tab, *inside) in enumerate(tabs):
                for selector in (
                    f"nav >> {tab}",
                    *(f"main >> {each} >> visible=true" for each in inside),
                ):
                    page.click(selector)
                    page.wait_for_timeout(500)
                picture.paste(Image.open(BytesIO(page.screenshot())), (place * (width + gap), 0))
            terminal.send(keystrokes(":foe clear⏎:day⏎"))
            page = browser.new_page(viewport={"width": 960, "height": 540}, locale="en")
            page.goto(hosted.address.link(hosted.tv_token))
            page.wait_for_selector(".map")
            page.screenshot(path=FOLDER / "tv.png")
    picture.save(FOLDER / "phone.png", optimize=True)


def take_chronicle() -> None:
    """In three columns, so that one picture holds it all."""
    evening = re.sub(r"\{(.*?)/.*?\}", r"\1", EVENING.read_text("utf-8"))
    with tempfile.TemporaryDirectory() as saves, sync_playwright() as playwright:
        with Game(name := "The Wolves of Glushni", saves=saves, create=True, seed=1) as game:
            for line in evening.splitlines()[1:]:
                game.run(line)
        book = Path(saves) / "book.html"
        writing = [*PROGRAM, "chronicle", name, str(book), "--players", "--saves", saves]
        subprocess.run([*writing, "--lang", "en"], check=True, capture_output=True)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1400, "height": 400})
        page.goto(book.as_uri())
        page.evaluate(
            "document.body.style = 'max-width: none; columns: 3; font-size: 14px; gap: 3em'"
        )
        page.screenshot(path=FOLDER / "chronicle.png", full_page=True)


if __name__ == "__main__":
    for old in FOLDER.glob("*.png"):
        old.unlink()
    for each in SHOTS.items():
        take(*each)
    take_phone()
    take_chronicle()
    film()
    print(f"The pictures are in {FOLDER.name}/")
