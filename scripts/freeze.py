"""Write the fixture and the schema of today's save format. A released one is never written again.

Usage: python -m scripts.freeze
"""

import json
import os
import sys
from pathlib import Path

from gm_console import Game
from gm_console.intake.script import command_lines
from gm_console.rules.notebook.writing import EditCard
from gm_console.storage.exporting import export_campaign
from gm_console.storage.records import FORMAT
from gm_console.storage.shelf import Shelf
from scripts.schema import schema

FIXTURES = Path(__file__).parents[1] / "tests" / "fixtures"
CROWD = 70
"""Enough NPCs for some of them to be in a layer file."""


def play_every_command(saves: Path) -> dict[str, object]:
    """Makes the campaign `Saga`, and returns its view."""
    with (
        Game("Saga", saves=saves, create=True, seed=1) as game,
        (FIXTURES / "every-command.txt").open("rb") as script,
    ):
        for _, line in command_lines(script):
            game.run(line.replace("{fixtures}", os.path.relpath(FIXTURES)))
            if line.startswith("write stranger"):  # Only the editor gives this command.
                campaign = game._campaign
                stranger = campaign.state.npcs.named("Stranger")
                campaign.do(EditCard.of(stranger.id, {"secret": "# Invented\n\nA prince."}))
            if line == 'community add Glushni note="A poor village"':
                for number in range(CROWD):
                    game.run(f'npc add "Villager {number}" community=glushni note="Invented"')
        return game.view()


def main() -> None:
    folder = FIXTURES / f"format-{FORMAT}"
    if folder.exists():
        sys.exit(f"{folder} is there already. If it is released, raise FORMAT; if not, delete it.")
    view = play_every_command(folder)
    export_campaign(Shelf(folder).get("Saga"), folder / "export.json")
    (folder / "Saga" / ".lock").unlink(missing_ok=True)
    (folder / "view.json").write_text(json.dumps(view, ensure_ascii=False, indent=2), "utf-8")
    shapes = (f"{json.dumps(key)}: {json.dumps(shape)}" for key, shape in schema().items())
    (folder / "schema.json").write_text("{\n" + ",\n".join(shapes) + "\n}\n", "utf-8")


if __name__ == "__main__":
    main()
