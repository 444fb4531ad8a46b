"""The dashboard's panes, and where each goes at a given size."""

from textual.geometry import Region, Size
from textual.widget import Widget

from gm_console.ui.command_line import CommandLine
from gm_console.ui.context import Context
from gm_console.ui.desk import Desk
from gm_console.ui.drawing.frames import Frame
from gm_console.ui.forms.boxes import Box, place_real_cursor
from gm_console.ui.panes.desk import DeskPane
from gm_console.ui.panes.foes import FoesPane
from gm_console.ui.panes.footer import Footer
from gm_console.ui.panes.header import Header
from gm_console.ui.panes.injuries import InjuriesPane, injury_lines
from gm_console.ui.panes.log import LogPane
from gm_console.ui.panes.notes import NotesPane, note_lines
from gm_console.ui.panes.pane import Pane
from gm_console.ui.panes.party import PartyPane
from gm_console.ui.panes.supplies import SuppliesPane, supply_lines
from gm_console.ui.panes.tutor import TutorPane

WIDE = Size(112, 30)
"""From this size the desk stands beside the party and every pane has its frame."""

_CALM_LOG = 6
"""Counters take no rows until the log and the line of clocks have so many."""

Places = dict[Pane, tuple[Region, Frame]]


class Panes:
    def __init__(
        self, context: Context, desk: Desk, line: CommandLine, tutor: TutorPane | None
    ) -> None:
        self._context, self._desk, self._line, self.tutor = context, desk, line, tutor
        self._regions: dict[Widget, Region | None] = {}
        self.boxes = [line.box, desk.boxes.line, desk.boxes.prose]
        for box in self.boxes[1:]:  # It is on show only while it has the cursor.
            box.set_reactive(Widget.has_focus, True)
        self.header, self.footer = Header(context), Footer(context, desk, line)
        self.party, self.desk = PartyPane(context), DeskPane(context, desk)
        self.injuries, self.supplies = InjuriesPane(context), SuppliesPane(context)
        self.foes, self.notes, self.log = (
            FoesPane(context),
            NotesPane(context),
            LogPane(context, line),
        )
        self.all: list[Pane] = [self.header, self.party, self.desk, self.footer, self.log]
        self.all += [self.injuries, self.supplies, self.foes, self.notes]
        self.all += [tutor] if tutor else []

    def paint(self, width: int, height: int) -> None:
        wide = width >= WIDE.width and height >= WIDE.height
        lent = (
            min(len(self.tutor.lines(width - Frame.NONE.width, 0)), height // 3)
            if self.tutor
            else 0
        )
        height -= lent
        self._desk.roomy, self.party.alone = wide, not wide
        places = self._desk_alone(width, height) if self._desk.page.takes_the_screen else {}
        places = places or (self._side_by_side if wide else self._stacked)(width, height)
        if (
            self.party in places and self._desk.page.takes_the_screen
        ):  # A stale page gave way to it.
            places = self._desk_alone(width, height)
        places[self.footer] = Region(0, height - 2, width, 2), Frame.NONE
        if self.tutor:
            self._make_room_for(self.tutor, Region(0, 1, width, lent), places)
        places[self.header] = Region(0, 0, width, 1), Frame.NONE
        for pane in self.all:
            region, frame = places.get(pane, (Region(), Frame.NONE))
            self._place(pane, region if region.height > frame.height else None)
            if pane.display:
                pane.paint(region, frame)
        line, under_cell = self._line, self.desk.region_under_box() if self.desk.display else None
        for box in self.boxes:
            if box is line.box:
                self._place(box, self.footer.region_under_box())
            else:
                self._place(box, under_cell if box is self._desk.boxes.in_use else None)
        line.box.placeholder = self._context.t("ui.command_hint")
        if line.box.has_focus != line.is_open:
            line.box.set_reactive(Widget.has_focus, line.is_open)
            line.box.refresh()

    def _make_room_for(self, pane: TutorPane, region: Region, places: Places) -> None:
        """The tutor's words push the rest down, and mark the pane to look at."""
        lesson = pane.tutor.lesson
        marked = lesson and (self.desk if self._desk.has_keys else getattr(self, lesson.pane))
        for each, (own, frame) in places.items():
            places[each] = own.translate((0, region.height)), frame
            each.is_marked = each is marked
        places[pane] = region, Frame.NONE

    def _place(self, widget: Widget, region: Region | None) -> None:
        if self._regions.get(widget, ...) != region:
            self._regions[widget], widget.display = region, region is not None
            if region:
                widget.styles.offset = region.offset
                widget.styles.width, widget.styles.height = region.size
                if isinstance(widget, Box) and widget is not self._line.box:
                    widget.call_after_refresh(place_real_cursor, widget)

    def _desk_alone(self, width: int, height: int) -> Places:
        self._desk.roomy = False
        self.desk.prepare(width - Frame.NONE.width, height - 3)
        return {self.desk: (Region(0, 1, width, height - 3), Frame.NONE)}

    def _side_by_side(self, width: int, height: int) -> Places:
        desk_width = min(90, max(52, width * 2 // 5))
        left = width - desk_width
        log_height = max(6, height // 6)
        main = height - 3 - log_height
        self.desk.prepare(desk_width - Frame.BOX.width, main - Frame.BOX.height)
        self.log.prepare(width - Frame.BOX.width)
        # Room for a couple of conditions is kept, so that the panes below seldom move.
        wanted = max(self.party.prepare(left - Frame.BOX.width), self.party.least_height + 2)
        party = min(main - 8, wanted + Frame.BOX.height)
        regions = {
            self.party: Region(0, 1, left, party),
            **self._under_party(Region(0, 1 + party, left, main - party)),
            self.desk: Region(left, 1, desk_width, main),
            self.log: Region(0, 1 + main, width, log_height),
        }
        return {pane: (region, Frame.BOX) for pane, region in regions.items()}

    def _under_party(self, room: Region) -> dict[Pane, Region]:
        """Two rows of two, until the foes need the whole of the lower one."""
        context, half = self._context, room.width // 2
        inner = half - Frame.BOX.width
        injuries, notes = len(injury_lines(context, inner)), len(note_lines(context, inner))
        supplies = len(supply_lines(context, room.width - half - Frame.BOX.width))
        wanted = max(supplies, injuries, 3) + Frame.BOX.height
        foes = max(3, self.foes.wanted_height(inner)) + Frame.BOX.height
        upper = min(wanted, max(room.height // 2, room.height - foes))
        if foes <= room.height - upper:
            return self._two_by_two(room, upper, injuries, notes)
        is_half_enough = foes <= room.height
        foes = self.foes.wanted_height(room.width - Frame.BOX.width) + Frame.BOX.height
        upper = min(wanted, room.height - foes)
        if upper <= Frame.BOX.height + 1 and is_half_enough:
            return dict(zip((self.supplies, self.foes), room.split_vertical(half), strict=True))
        if upper <= Frame.BOX.height + 1:
            return {self.foes: room}
        top, bottom = room.split_horizontal(upper)
        if not injuries and not notes:
            return {self.supplies: top, self.foes: bottom}
        beside, right = top.split_vertical(half)
        if injuries and notes and bottom.height - foes > Frame.BOX.height:
            fight, rest = bottom.split_horizontal(foes)
            return {self.injuries: beside, self.supplies: right, self.foes: fight, self.notes: rest}
        return {
            self.injuries if injuries else self.notes: beside,
            self.supplies: right,
            self.foes: bottom,
        }

    def _two_by_two(
        self, room: Region, upper: int, injuries: int, notes: int
    ) -> dict[Pane, Region]:
        """Notes that do not fit take the room of an empty pane, or what the injuries leave."""
        top, bottom = room.split_horizontal(upper)
        half = room.width // 2
        panes = (self.injuries, self.supplies, self.notes, self.foes)
        regions = (*top.split_vertical(half), *bottom.split_vertical(half))
        places: dict[Pane, Region] = dict(zip(panes, regions, strict=True))
        empty = self.injuries if not injuries else None if self._context.state.foes else self.foes
        over = notes + Frame.BOX.height - bottom.height
        if empty and over > 0:
            places[self.notes] = places[self.notes].union(places.pop(empty))
        elif (lent := min(over, upper - injuries - Frame.BOX.height)) > 0:
            column = places[self.injuries].union(places[self.notes])
            places[self.injuries], places[self.notes] = column.split_horizontal(upper - lent)
        return places

    def _stacked(self, width: int, height: int) -> Places:
        """Everyone's row comes first, then the open form, then the foes, the log and conditions."""
        inner = width - Frame.NONE.width
        room, whole_party = height - 3, self.party.prepare(inner)
        others = self.foes.wanted_height(inner) + Frame.RULE.height + _CALM_LOG
        at_ease = room - whole_party - others
        needed, said = self.desk.prepare(inner, at_ease), self.log.prepare(inner)
        if needed > at_ease:
            whole_party = self.party.prepare(inner, in_full=False)
        least_desk = min(needed, 7 if room > 12 else 3)
        party = min(self.party.least_height, max(2, room - least_desk - (2 if said else 0)))
        room -= party
        for_foes = max(min(2, room - least_desk - 3), room - needed - 4)
        foes = min(self.foes.wanted_height(inner), for_foes)
        foes = foes + Frame.RULE.height if foes > 0 else 0
        room -= foes
        least_log = 1 + min(said, 4) if said else 0 if self._desk.has_keys else 3
        most_log = max(5, height // 4, 1 + said + self.log.latest_height(inner))
        log = max(min(least_log, room - 1), min(most_log, room - needed))
        log = log if log > 1 else 0
        flags = max(0, min(whole_party - party, room - needed - min(log, max(3, least_log))))
        log -= max(0, min(flags, needed + log + flags - room))
        party, desk = party + flags, room - flags - log
        return {
            self.party: (Region(0, 1, width, party), Frame.NONE),
            self.foes: (Region(0, 1 + party, width, foes), Frame.RULE),
            self.desk: (Region(0, 1 + party + foes, width, desk), Frame.NONE),
            self.log: (Region(0, height - 2 - log, width, log), Frame.RULE),
        }
