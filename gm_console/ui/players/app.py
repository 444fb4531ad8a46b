"""The players' screen. It follows the save, never writes, and shows nothing that is the GM's."""

from collections.abc import Callable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import Digits

from gm_console.engine.campaign import Campaign
from gm_console.engine.players import PlayersView, players_view
from gm_console.rules.core.refusal import Refusal
from gm_console.text.catalogue import Wording
from gm_console.text.house import speak_for
from gm_console.ui.base_app import BaseApp
from gm_console.ui.drawing.canvas import Canvas
from gm_console.ui.drawing.spans import wrap
from gm_console.ui.keyboard import Key
from gm_console.ui.players.lines import roll_lines, scene_lines

_POLL_SECONDS = 0.2
_ROLL_HEIGHT = 5
_TOTAL_WIDTH = 12


class PlayersApp(BaseApp):
    CSS = f"""
    Screen {{ padding: 0 2; overflow: hidden hidden; }}
    #scene {{ height: 1fr; }}
    #roll {{ height: {_ROLL_HEIGHT}; border-top: solid $border-blurred; }}
    #roll Canvas {{ width: 1fr; height: 100%; }}
    Digits {{ width: {_TOTAL_WIDTH}; text-style: bold; }}
    .strong {{ color: $success; }}
    .weak {{ color: $warning; }}
    .miss {{ color: $error; }}
    """
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+q,ctrl+c", "quit")]

    def __init__(self, campaign: Campaign, t: Wording) -> None:
        super().__init__(campaign.shelf.preferences.get("theme"))
        self._t = speak_for(t, lambda: campaign.state, to_players=True)
        self._campaign_name = campaign.name
        self._catch_up = campaign.follow
        self._look: Callable[[], PlayersView] = lambda: players_view(campaign.state)
        self._scene, self._words, self._total = Canvas(), Canvas(), Digits()
        self._lost = False
        self._scene.id = "scene"

    def compose(self) -> ComposeResult:
        yield self._scene
        yield Horizontal(self._total, self._words, id="roll")

    def takes_key(self, key: Key) -> bool:
        if key.name in ("q", "escape"):
            self.notify(self._t("ui.table.leave"))
        return False

    def on_mount(self) -> None:
        self.set_interval(_POLL_SECONDS, self._follow)
        self._paint()

    def on_resize(self) -> None:
        self.call_after_refresh(self._paint)

    def _follow(self) -> None:
        # If the save cannot be read, the last picture stays up, with a word that it is stale.
        was_lost = self._lost
        try:
            changed, self._lost = self._catch_up(), False
        except Refusal:
            changed, self._lost = False, True
        if changed or self._lost != was_lost:
            self._paint()

    def _paint(self) -> None:
        t, view = self._t, self._look()
        width, height = max(20, self.size.width - 4), self.size.height - _ROLL_HEIGHT
        self._scene.show(
            scene_lines(t, self._campaign_name, view, width, height, self._lost), width
        )
        roll, width = view.last_roll, max(8, width - _TOTAL_WIDTH)
        self._total.update(str(roll.total) if roll and roll.total is not None else "")
        self._total.set_classes(roll.tier if roll else "")
        self._words.show(
            [each for line in roll_lines(t, roll) for each in wrap(line, width)], width
        )
