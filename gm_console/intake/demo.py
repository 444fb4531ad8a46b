"""The demo: the starter adventure with an invented party in mid-journey."""

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from gm_console.engine.campaign import Campaign
from gm_console.intake.dispatch import submit
from gm_console.intake.script import command_lines
from gm_console.language.parser import parse
from gm_console.rules.core.names import named
from gm_console.storage.shelf import Shelf
from gm_console.text.catalogue import Wording

_SCRIPTS = Path(__file__).parents[1] / "data"


def ensure_demo(shelf: Shelf, t: Wording) -> str:
    """Make the demo unless it is there already, and return its name."""
    name = t("cli.demo_name")
    if not named(shelf.campaigns(), name):
        play_sample(shelf, name, "demo", t)
    return name


def play_sample(shelf: Shelf, name: str, script: str, t: Wording, more: Sequence[str] = ()) -> None:
    """Make a campaign from one of our own command files, and `more` commands after it."""
    shelf.create(name)
    with (
        closing(Campaign(shelf, name, language=t.language)) as campaign,
        (_SCRIPTS / f"{script}.{t.language}.txt").open("rb") as stream,
    ):
        for line in [*(line for _, line in command_lines(stream)), *more]:
            submit(campaign, parse(line, campaign))
