"""Driving the app with Textual's Pilot, by keys and by clicks on what the screen shows."""

import re
from contextlib import asynccontextmanager

from rich.cells import cell_len
from textual import events
from textual.keys import _character_to_key

from gm_console.text.catalogue import Wording
from gm_console.ui.app import ConsoleApp

NAMED = {
    "⏎": "enter",
    "⇥": "tab",
    "⇤": "shift+tab",
    "⎋": "escape",
    "↑": "up",
    "↓": "down",
    "←": "left",
    "→": "right",
    "⌫": "backspace",
    "⌃": "ctrl+t",
    "☰": "ctrl+o",
    "↶": "ctrl+z",
    "↷": "ctrl+y",
    "⇩": "ctrl+s",
    **{sign: f"f{number}" for number, sign in enumerate("②③④⑤⑥⑦⑧⑨", 2)},
}
LARGE, SMALL = (120, 36), (80, 24)


class Gm:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    async def press(self, keys):
        self.send(keys)
        await self.settle()

    def send(self, keys):
        """In one burst, as a quick typist does."""
        for char in keys:
            name, typed = (NAMED[char], None) if char in NAMED else (_character_to_key(char), char)
            self.app.post_message(events.Key(name, typed))

    async def settle(self):
        await self.pilot.pause(0)
        while not self.app.fence.is_open:
            await self.pilot.pause(0.001)
        await self.app.workers.wait_for_complete() if self.app.workers else None
        # The dashboard has done all by now. Textual's own widgets may have timers to run.
        await self.pilot.pause(0 if self.app.screen is getattr(self.app, "dashboard", 0) else None)

    @property
    def lines(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    @property
    def text(self):
        return "\n".join(self.lines)

    def style_of(self, text):
        """The style of the first character of the first match on the screen."""
        for strip in self.app.screen._compositor.render_strips():
            if (at := strip.text.find(text)) >= 0:
                start = cell_len(strip.text[:at])
                return next(iter(strip.crop(start, start + 1))).style
        raise AssertionError(f"No {text!r} on the screen:\n{self.text}")

    def words_in(self, pane):
        """A pane's text with its line breaks undone."""
        region = getattr(self.app.dashboard.panes, pane).inside
        strips = self.app.screen._compositor.render_strips()[region.y : region.bottom]
        return " ".join(
            " ".join(strip.crop(region.x, region.right).text for strip in strips).split()
        )

    async def click(self, text, pane=None, row=""):
        """Click the first match in a pane or on the screen; with `row`, on a row that has that."""
        region = getattr(self.app.dashboard.panes, pane).region if pane else self.app.screen.region
        for y, strip in enumerate(self.app.screen._compositor.render_strips()):
            line = strip.crop(region.x, region.right).text
            if region.y <= y < region.bottom and row in line and (found := re.search(text, line)):
                x = region.x + cell_len(line[: found.start()])
                for event in (events.MouseDown, events.MouseUp):
                    self.app.post_message(event(None, x, y, 0, 0, 1, False, False, False))
                await self.settle()
                return
        raise AssertionError(f"No {text!r} to click on:\n{self.text}")


@asynccontextmanager
async def running(app, size=LARGE):
    async with app.run_test(size=size) as pilot:
        gm = Gm(pilot)
        await gm.settle()
        yield gm


def driving(table, size=LARGE, language="en"):
    return running(ConsoleApp(table.shelf, Wording(language), table.campaign), size)
