"""Seeded runs of random keys and clicks. Whatever they do, nothing may crash."""

import random

import pytest

from gm_console.ui.keyboard import Key
from tests.ui.driving import LARGE, SMALL

KEYS = [
    *"dhmioswtcfenvbyxpazurg+:  123456789,-=фы",
    *["enter"] * 8,
    *["tab", "escape"] * 5,
    *("up", "down", "left", "right", "shift+tab", "backspace", "pagedown"),
]


@pytest.mark.parametrize(("seed", "size"), [(1, LARGE), (2, SMALL), (3, (40, 12))])
async def test_nothing_crashes(table, dashboard, seed, size):
    table.do("npc add Elder; foe add wolf count=2; bond 1 2 2; xp all +30")
    chance = random.Random(seed)
    async with dashboard(size=size) as gm:
        screen = gm.app.dashboard
        screen.dispatcher._ask_app = lambda *_: None  # Stay on the dashboard.
        for _ in range(450):
            if chance.random() < 0.3:
                shown = [pane for pane in screen.panes.all if pane.display]
                spans = (span for pane in shown for line in pane._lines for span in line)
                screen.perform(chance.choice([span.click for span in spans if span.click]))
            else:
                key = chance.choice(KEYS)
                screen.press(
                    Key(
                        "space" if key == " " else {"+": "plus", ":": "colon"}.get(key, key),
                        key * (len(key) == 1),
                    )
                )
    assert len(list(table.campaign.history())) > 8
