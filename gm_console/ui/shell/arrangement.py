"""The dashboard's panes, and where each goes at a given size."""

from textual.geometry import Region, Size

from gm_console.ui.command_line import CommandLine
from gm_console.ui.context import Context
from gm_console.ui.desk import Desk
from gm_console.ui.panes.desk import DeskPane
from gm_console.ui.panes.foes import FoesPane
from gm_console.ui.panes.footer import Footer
from gm_console.ui.panes.header import Header
from gm_console.ui.panes.injuries import InjuriesPane, injury_lines
from gm_console.ui.panes.log import LogPane
from gm_console.ui.panes.notes import NotesPane
from gm_console.ui.panes.pane import Pane
from gm_console.ui.panes.party import PartyPane
from gm_console.ui.panes.supplies import SuppliesPane, supply_lines

WIDE = Size(112, 30)
"""From this size the desk stands beside the party and every pane has its frame."""
_FRAME = Size(4, 2)
_RULE = Size(2, 1)
_BARE = Size(2, 0)

Places = dict[Pane, tuple[Region, Size]]
"""Each pane's region, and how much of it the frame takes."""


class Panes:
    def __init__(self, context: Context, desk: Desk, line: CommandLine) -> None:
        self._context, self._desk = context, desk
        self.header, self.footer = Header(context), Footer(context, desk, line)
        self.party, self.desk = PartyPane(context), DeskPane(context, desk)
        self.injuries, self.supplies = InjuriesPane(context), SuppliesPane(context)
        self.foes, self.notes, self.log = (
            FoesPane(context),
            NotesPane(context),
            LogPane(context, line),
        )
        self.all: list[Pane] = [self.header, self.footer, self.party, self.desk, self.log]
        self.all += [self.injuries, self.supplies, self.foes, self.notes]

    def paint(self, width: int, height: int) -> None:
        wide = width >= WIDE.width and height >= WIDE.height
        self._desk.roomy, self.party.alone = wide, not wide
        places = self._side_by_side(width, height) if wide else self._stacked(width, height)
        places[self.header] = Region(0, 0, width, 1), _BARE
        places[self.footer] = Region(0, height - 2, width, 2), _BARE
        for pane in self.all:
            region, frame = places.get(pane, (Region(), _BARE))
            pane.place(region if region.height > frame.height else None)
            if pane.display:
                pane.set_class(frame == _FRAME, "framed")
                pane.set_class(frame == _RULE, "ruled")
                pane.paint(region.width - frame.width, region.height - frame.height)

    def _side_by_side(self, width: int, height: int) -> Places:
        context = self._context
        desk_width = min(90, max(52, width * 2 // 5))
        left = width - desk_width
        log_height = max(6, height // 6)
        main = height - 3 - log_height
        self.desk.prepare(desk_width - _FRAME.width)
        self.log.prepare(width - _FRAME.width)
        # Room for a couple of conditions is kept, so that the panes below seldom move.
        heroes = len(context.state.heroes)
        wanted = max(self.party.prepare(left - _FRAME.width), heroes + 3)
        party = min(main - 8, wanted + _FRAME.height)
        narrow = left // 2
        wanted = max(
            len(supply_lines(context, left - narrow - _FRAME.width)),
            len(injury_lines(context, narrow - _FRAME.width)),
            3,
        )
        foes = max(3, min(5, len(context.state.foes))) + _FRAME.height
        middle = min(wanted + _FRAME.height, max((main - party) // 2, main - party - foes))
        y, rest = 1 + party + middle, main - party - middle
        regions = {
            self.party: Region(0, 1, left, party),
            self.injuries: Region(0, 1 + party, narrow, middle),
            self.supplies: Region(narrow, 1 + party, left - narrow, middle),
            self.notes: Region(0, y, narrow, rest),
            self.foes: Region(narrow, y, left - narrow, rest),
            self.desk: Region(left, 1, desk_width, main),
            self.log: Region(0, 1 + main, width, log_height),
        }
        return {pane: (region, _FRAME) for pane, region in regions.items()}

    def _stacked(self, width: int, height: int) -> Places:
        """Everyone's row comes first, then the open form, then the log and the conditions."""
        context, inner = self._context, width - _BARE.width
        needed = self.desk.prepare(inner)
        said = self.log.prepare(inner)
        room = height - 3
        least_desk = min(needed, 7 if room > 12 else 3)
        party = min(
            1 + max(1, len(context.state.heroes)), max(2, room - least_desk - bool(said) * 2)
        )
        foes = min(3, self.foes.wanted_height(inner, bars=False), room - party - least_desk - 3)
        foes = foes + _RULE.height if foes > 0 else 0
        room -= party + foes
        least_log = 1 + min(said, 4) if said else 0 if self._desk.editing else 3
        log = max(min(least_log, room - 1), min(max(5, height // 4), room - needed))
        log = log if log > 1 else 0
        flags = self.party.prepare(inner) - party
        flags = max(0, min(flags, room - needed - min(log, max(3, least_log))))
        log -= max(0, min(flags, needed + log + flags - room))
        party, desk = party + flags, room - flags - log
        return {
            self.party: (Region(0, 1, width, party), _BARE),
            self.foes: (Region(0, 1 + party, width, foes), _RULE),
            self.desk: (Region(0, 1 + party + foes, width, desk), _BARE),
            self.log: (Region(0, height - 2 - log, width, log), _RULE),
        }
