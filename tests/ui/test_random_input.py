"""Seeded runs of random keys and clicks, through the real app and its fence."""

import asyncio
import random

import pytest

from tests.ui.driving import LARGE, SMALL
from tests.ui.test_careless import LETTERS, saved

KEYS = "dhmioswtcfenvbyxpazurg+:  123456789,-=фы" + "⏎" * 8 + "⇥⎋" * 5 + "↑↓←→⇤⌫☰↶"
WORDS = ["upyr ", "что", "until", "quiet", "гм ладно", "uh oh", "xd lol", "Пахом поёт", "up "]


@pytest.mark.parametrize(("seed", "size"), [(1, LARGE), (2, SMALL), (3, (40, 12))])
async def test_nothing_crashes(table, dashboard, seed, size):
    table.do("npc add Elder; foe add wolf count=2; bond 1 2 2; xp all +30")
    chance = random.Random(seed)
    async with dashboard(size=size) as gm:
        screen, answer = gm.app.dashboard, gm.app.dashboard.dispatcher._ask_app
        screen.dispatcher._ask_app = lambda ask: (
            ask.id in ("quit", "campaigns", "phones") or answer(ask)
        )
        for _ in range(150):
            await gm.press("".join(chance.choices(KEYS, k=3)))
            on_desk = screen.dispatcher.desk.form.layout.offers
            offers = {(each.number, each.title) for each in on_desk if each.number}
            assert len(offers) == len(dict(offers)), "two things have one digit"
            if gm.app.screen is screen and chance.random() < 0.8:
                spans = (
                    s
                    for pane in screen.panes.all
                    if pane.display
                    for line in pane._lines
                    for s in line
                )
                screen.perform(chance.choice([span.click for span in spans if span.click]))
            elif chance.random() < 0.5:
                await gm.press("⎋")
        assert gm.app.crash is None
    assert len(list(table.campaign.history())) > 8


@pytest.mark.parametrize("seed", range(4))
async def test_any_letters_at_any_pace_leave_the_journal_untouched(table, dashboard, seed):
    """There is an action to undo and one to redo, and a fresh roll for Fate and a pull."""
    table.do("foe add Ogre hp=90; bond 2 ogre 2; hit 1 3; fight 2 ogre 5; hit 1 1; undo")
    chance, before = random.Random(seed), saved(table)
    words = WORDS + [
        "".join(chance.choices(LETTERS + LETTERS.upper() + "   ", k=5)) for _ in range(25)
    ]
    async with dashboard(size=(LARGE, SMALL)[seed % 2]) as gm:
        for word in words:
            for letter in word:
                gm.send(letter)
                await asyncio.sleep(chance.choice([0, 0, 0.002, 0.02]))
            await gm.settle()
            assert (saved(table), gm.app.return_code) == (before, None), word
            await gm.press("⎋⎋⎋")
        await gm.press("r⏎")
    assert saved(table) == before + 1
