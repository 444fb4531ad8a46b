"""Kill the program at random moments, and count what it had acknowledged and then lost.

Usage: python -m scripts.kills [KILLS OF EACH KIND]
"""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from random import Random
from urllib.request import ProxyHandler, Request, build_opener

from gm_console import Game
from gm_console.engine.campaign import Campaign
from gm_console.engine.links import Binder
from gm_console.phones.links import Links
from gm_console.phones.mailbox import Mailbox
from gm_console.rules.combat.scenes import SCENES
from gm_console.rules.core.cards import card_of
from gm_console.rules.improvising.own_tables import OWN_TABLES
from gm_console.rules.notebook.clocks import CLOCKS
from gm_console.storage.shelf import Shelf
from scripts.phones import Hosted
from scripts.terminal import ENTER, PROGRAM, Terminal, keystrokes

FIXTURES = Path(__file__).parents[1] / "tests" / "fixtures"
NAME, FULL_HP, NOTES = "Saga", 1_000_000, 100

Count = tuple[int, int]
"""How much was acknowledged before a kill, and how much of it is there afterwards."""


def _killed_run(saves: Path, lines: list[str], answers: int, seconds: float) -> int:
    """Kills it so long after so many answers. Returns how many lines it had said were done."""
    command = [*PROGRAM, "--saves", saves, "run", NAME, "--json", "--keep-going"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, **pipes) as process:
        process.stdin.write("".join(f"{line}\n" for line in lines).encode())
        process.stdin.flush()
        said = [process.stdout.readline() for _ in range(answers)]
        time.sleep(seconds)
        process.kill()
        return sum(answer.startswith(b'{"ok": true') for answer in [*said, *process.stdout])


@contextmanager
def _reopened(saves: Path) -> Iterator[Campaign]:
    """Opening to write shows that no lock is stale."""
    with closing(Campaign(Shelf(saves), NAME)) as campaign:
        assert not campaign.notices, campaign.notices
        yield campaign


def _begin(saves: Path) -> None:
    with Game(NAME, saves=saves, create=True) as game:
        game.run(f"hero add Tester hp={FULL_HP}")


def _hits_taken(saves: Path) -> int:
    with _reopened(saves) as campaign:
        return FULL_HP - campaign.state.heroes[0].hp


def _texts(campaign: Campaign) -> list[str]:
    binder, cards = Binder(campaign.state, campaign.texts), campaign.state.pages
    parts = [card_of(campaign.state, page) for page in cards]
    return [binder.text(card.public) + binder.text(card.secret) for card in parts]


def a_run(saves: Path, chance: Random) -> Count:
    _begin(saves)
    hits = _killed_run(saves, ["hit 1 1"] * 1000, chance.randint(1, 120), chance.random() * 0.01)
    return hits, _hits_taken(saves)


def _a_dashboard(saves: Path, chance: Random, stop: Callable[[Terminal], None]) -> Count:
    def shown() -> list[int]:
        return [int(hp) for hp in re.findall(rb"(\d+)/%d" % FULL_HP, terminal.output)]

    _begin(saves)
    with Terminal([*PROGRAM, "--saves", str(saves), "play", NAME]) as terminal:
        terminal.wait_until(lambda: bool(shown()))
        for _ in range(chance.randint(1, 6)):
            terminal.send(f"1d1{ENTER}")
            mark = len(shown())
            terminal.wait_until(lambda mark=mark: len(shown()) > mark)
        terminal.send(f"1d1{ENTER}" * 3)
        terminal.read(chance.random() * 0.03)
        stop(terminal)
        terminal.process.wait(timeout=30)
    return FULL_HP - min(shown()), _hits_taken(saves)


def a_dashboard(saves: Path, chance: Random) -> Count:
    return _a_dashboard(saves, chance, lambda terminal: terminal.process.kill())


def a_closed_terminal(saves: Path, chance: Random) -> Count:
    return _a_dashboard(saves, chance, Terminal.hang_up)


def a_migration(saves: Path, chance: Random) -> Count:
    """Around the first write to a campaign of an old format. Its history must stay whole."""
    shutil.copytree(FIXTURES / f"format-{chance.choice('123')}" / NAME, saves / NAME)
    with closing(Campaign(Shelf(saves), NAME, writable=False)) as old:
        silver, history = old.state.heroes[0].silver, [each.events for each in old.history()]
    done = _killed_run(saves, ["nonsense", *["silver 1 +1"] * 5], 1, chance.random() * 0.03)
    with _reopened(saves) as campaign:
        assert [each.events for each in campaign.history()][-len(history) :] == history
        return done, campaign.state.heroes[0].silver - silver


def an_import_of_notes(saves: Path, chance: Random) -> Count:
    """Each folder must be there whole or not at all."""
    _begin(saves)
    for folder in (folders := [saves / f".notes-{letter}" for letter in "abc"]):
        folder.mkdir()
        for number in range(NOTES):
            (folder / f"{folder.name[-1]}{number}.md").write_text(f"Text {number}. " * 99, "utf-8")
    lines = ["nonsense", *(f'notes "{folder}"' for folder in folders)]
    done = _killed_run(saves, lines, 1, chance.random() * 0.6)
    with _reopened(saves) as campaign:
        texts = _texts(campaign)
    assert len(texts) % NOTES == 0 and all(text.count("Text") == 99 for text in texts)
    return done, len(texts) // NOTES


def an_edit(saves: Path, chance: Random) -> Count:
    """While a card is being written or closed. What was shown must be in it or in its draft."""
    _begin(saves)
    with Game(NAME, saves=saves) as game:
        game.run("page add Bell")
    words = chance.randint(1, 5)
    with Terminal([*PROGRAM, "--saves", str(saves), "--lang", "en", "play", NAME]) as terminal:
        terminal.wait_for("Tester")
        terminal.send(keystrokes(":card bell⏎⏎"))
        terminal.wait_for("save and close")
        for number in range(words):
            terminal.send(f"word{number} ")
            terminal.wait_for(f"word{number}")
        terminal.send(chance.choice(["and so on", "\x13"]))
        time.sleep(chance.random() * 0.05)
    with _reopened(saves) as campaign:
        drafts = [text for draft in campaign.drafts.all() for text in draft.texts.values()]
        text = "".join([*drafts, *_texts(campaign)])
    return words, sum(f"word{number}" in text for number in range(words))


def an_adventure(saves: Path, chance: Random) -> Count:
    """Its cards, scenes, fronts and tables must all be there, or none of them."""
    _begin(saves)
    done = _killed_run(saves, ["nonsense", "adventure"], 1, chance.random() * 1.2)
    with _reopened(saves) as campaign:
        state = campaign.state
        parts = (state.npcs, SCENES.of(state), CLOCKS.of(state), OWN_TABLES.of(state).tables)
        assert len({bool(len(part)) for part in parts}) == 1 and all(_texts(campaign))
        return done, int(bool(SCENES.of(state)))


def an_answer(saves: Path, chance: Random) -> Count:
    """An answer to End of Session that was shown, but not yet committed."""
    _begin(saves)
    play = [*PROGRAM, "--saves", str(saves), "--lang", "en", "play", NAME]
    with Terminal(play) as terminal:
        terminal.wait_for("Tester")
        terminal.send("ey")
        terminal.wait_for("[✓] A mighty foe")
        terminal.send("f")
        time.sleep(chance.random() * 0.02)
    with Terminal(play) as terminal:
        terminal.wait_for("Tester")
        terminal.send("e")
        terminal.wait_for("] A mighty foe")
        return 1, int("[✓] A mighty foe" in terminal.text)


def a_phone(saves: Path, chance: Random) -> Count:
    """A roll that a phone was told is sent, when the dashboard and its server are both killed."""
    _begin(saves)
    hosted = Hosted(saves, NAME)
    link, opener = hosted.link(0), build_opener(ProxyHandler({}))
    with Terminal([*PROGRAM, "--saves", str(saves), "play", NAME, *hosted.flags]) as terminal:
        hosted.wait(terminal)
        turn = json.load(opener.open(f"{link}/view.json"))["sheet"]["standing"]["turn"]
        roll = {"id": "1", "kind": "move", "turn": turn, "verb": "recall", "dice": 8}
        headers = {"content-type": "application/json"}
        opener.open(Request(f"{link}/suggest", json.dumps(roll).encode(), headers)).close()
        time.sleep(chance.random() * 0.02)
        os.killpg(terminal.process.pid, signal.SIGKILL)
    with _reopened(saves) as campaign:
        return 1, len(Mailbox(campaign, Links(saves / NAME)).waiting())


KINDS = (
    *(a_run, a_dashboard, a_closed_terminal, a_migration, an_import_of_notes, an_edit),
    *(an_adventure, an_answer, a_phone),
)


def trial(kind: Callable[[Path, Random], Count], kills: int) -> tuple[int, int]:
    """How much was acknowledged, and how much of that was lost. A damaged save raises."""
    chance, acknowledged, lost = Random(1), 0, 0
    for _ in range(kills):
        with tempfile.TemporaryDirectory() as saves:
            done, kept = kind(Path(saves), chance)
        acknowledged, lost = acknowledged + done, lost + max(0, done - kept)
    return acknowledged, lost


if __name__ == "__main__":
    count, is_safe = int(sys.argv[1]) if sys.argv[1:] else 40, True
    for each in KINDS:
        done, gone = trial(each, count)
        print(f"{each.__name__}: {count} kills, {done} acknowledged, {gone} lost", flush=True)
        is_safe = is_safe and not gone
    sys.exit(not is_safe)
