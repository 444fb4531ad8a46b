"""The places around one, as many as fit, with their roads and the groups that are on them."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import islice, pairwise
from typing import NamedTuple

from rich.cells import cell_len

from gm_console.engine.arranging import GridCell, arranged
from gm_console.rules.core.state import GameState
from gm_console.rules.core.whereabouts import visited
from gm_console.rules.road.roads import ROADS
from gm_console.ui.drawing.map.tracing import NameBox, Point, RoadSheet
from gm_console.ui.drawing.spans import Line, Span, clickable, fit_name, width_of

_LEAST_PITCH, _MOST_PITCH = (19, 4), (30, 6)
_GAP = 3
_FILLED = 0.8
"""Of the grid's cells. The rest give the roads room."""
_MOST_OF_MANY = 24
"""Where only a part of the map fits, a smaller part is easier to read."""
_ROADS_OF_ONE, _ROADS_IN_A_RING = 8, 6
_DASHED = str.maketrans("─│", "┄┆")

RoadEnds = frozenset[str]


class Marker(NamedTuple):
    """A group: at a place, or some share of the way from one to the next."""

    sign: str
    at: str
    towards: str | None = None
    share: float = 0


class MapPicture:
    """Of the world, or of the rooms `inside` one place, with that place as their entrance."""

    def __init__(
        self,
        state: GameState,
        centre: str,
        markers: list[Marker],
        size: tuple[int, int],
        inside: str | None = None,
    ) -> None:
        self._roads, self._inside = ROADS.of(state), inside
        self._markers, (self._width, self._height) = markers, size
        self._been = visited(state) if inside else set()
        self._pool = {r["id"]: r for r in state.places.rows if inside in (r["within"], r["id"])}
        self._with_rooms = {row["within"] for row in state.places.rows} - {inside}
        self._neighbours = cache(self._find_neighbours)
        columns = max(1, (self._width + _GAP) // _LEAST_PITCH[0])
        rows = max(1, (self._height - 1) // _LEAST_PITCH[1] + 1)
        most = max(2, int(columns * rows * _FILLED)) if columns * rows > 1 else 1
        most = most if len(self._pool) <= most else min(most, _MOST_OF_MANY)
        ids, links = self._around(centre, most)
        self.places = set(ids)
        self._labels: dict[str, Line] = {}
        self.boxes = self._boxes(arranged(ids, links, columns, rows))
        self._sheet = RoadSheet(self._width, self._height, list(self.boxes.values()))
        self._paths: dict[RoadEnds, tuple[str, list[Point]]] = {}
        self._is_walked: dict[RoadEnds, bool] = {}
        for first, second in sorted(links, key=lambda link: self._span(*link)):
            self._trace(first, second)

    def _find_neighbours(self, place: str) -> list[str]:
        """The nearest first. A road that a group is finding counts too."""
        if self._inside:
            return [to for to in self._roads.doors_from(place) if to in self._pool]
        legs = sorted(self._roads.legs_from(place, spirit=True), key=lambda leg: leg[1])
        ends = [(each.at, each.towards) for each in self._markers if each.towards]
        found = [b if a == place else a for a, b in ends if place in (a, b)]
        return [to for to in dict.fromkeys([*found, *(to for to, _ in legs)]) if to in self._pool]

    def _around(self, centre: str, most: int) -> tuple[list[str], list[tuple[str, str]]]:
        """Outwards from the centre. No place gets more roads than can be told apart."""
        ids, links = [centre], []
        roads: Counter[str] = Counter()

        def link(first: str, second: str) -> None:
            links.append((first, second))
            roads.update((first, second))

        is_whole = len(self._pool) <= most
        others, each_has = iter(self._pool if is_whole else ()), most if is_whole else _ROADS_OF_ONE
        for place in ids:
            fresh = [to for to in self._neighbours(place) if to not in ids]
            for to in fresh[: max(0, min(most - len(ids), each_has - roads[place]))]:
                ids.append(to)
                link(place, to)
            if place == ids[-1]:
                ids += islice((each for each in others if each not in ids), 1)
        known = set(map(RoadEnds, links))
        for place, to in ((each, to) for each in ids for to in self._neighbours(each)):
            has_room = max(roads[place], roads[to]) < _ROADS_IN_A_RING and len(links) < 2 * len(ids)
            if has_room and to in ids and RoadEnds((place, to)) not in known:
                known.add(RoadEnds((place, to)))
                link(place, to)
        return ids, links

    def _boxes(self, cells: dict[str, GridCell]) -> dict[str, NameBox]:
        columns, rows = (max(each) + 1 for each in zip(*cells.values(), strict=True))
        across = min(_MOST_PITCH[0], (self._width + _GAP) // columns)
        down = min(_MOST_PITCH[1], (self._height - 1) // max(1, rows - 1))
        left = (self._width + _GAP - across * columns) // 2
        top = (self._height - 1 - down * (rows - 1)) // 2
        boxes = {}
        for id, (column, row) in cells.items():
            self._labels[id] = self._label(id, across - _GAP)
            width = width_of(self._labels[id])
            boxes[id] = NameBox(
                left + column * across + (across - _GAP - width) // 2, top + row * down, width
            )
        return boxes

    def _label(self, id: str, room: int) -> Line:
        """Its sign or who is there, and its name."""
        place = self._pool[id]
        here = "".join(each.sign for each in self._markers if each.at == id and not each.towards)
        if here:
            sign = Span(f"{here}▸" if here.isalpha() else here, "accent bold")
        elif self._inside:
            sign = Span("✓", "good") if id in self._been else Span("?", "warn")
        else:
            mark = "▲" if place["dangerous"] else "■" if place["settlement"] else "•"
            sign = Span(mark, "bad" if place["dangerous"] else "dim")
        ending = "…" if id in self._with_rooms else ""
        name = fit_name(place["name"], max(2, room - cell_len(sign.text + ending))).rstrip()
        return [sign, Span(name + ending, "bold" if place["settlement"] else "")]

    def _span(self, first: str, second: str) -> int:
        return self.boxes[first].distance(self.boxes[second][:2])

    def _trace(self, first: str, second: str) -> None:
        road, ends = self._roads.between(first, second), RoadEnds((first, second))
        days = "?" if road is None else str(road.days or road.spirit or "")
        if path := self._sheet.trace(self.boxes[first], self.boxes[second], days):
            self._paths[ends], self._is_walked[ends] = (
                (first, path),
                bool(road and road.days is not None),
            )

    def lines(self, selected: str, way: Sequence[str], select: Callable[[str], None]) -> list[Line]:
        """`way` is the places of a way to show, in order."""
        cells: dict[Point, Span] = {}
        lit = set(map(RoadEnds, pairwise(way)))
        for link in sorted(self._paths, key=lambda link: (link in lit, selected in link)):
            tone = "accent" if link in lit else "cool" if selected in link else "dim"
            for point in self._paths[link][1]:
                mark = self._sheet.marks[point]
                cells[point] = Span(
                    mark if self._is_walked[link] else mark.translate(_DASHED), tone
                )
        for marker in self._markers:
            if spot := self._point_of(marker, cells):
                cells[spot] = Span(marker.sign, "accent bold reverse")
        pieces = {point: [span] for point, span in cells.items()}
        for id, box in self.boxes.items():
            pieces[box.x, box.y] = self._named(id, id == selected, select)
            pieces |= self._count_of_undrawn(id)
        return _as_lines(pieces, self._height)

    def _named(self, id: str, is_selected: bool, select: Callable[[str], None]) -> Line:
        sign, name = self._labels[id]
        name = name._replace(tone="cool bold reverse") if is_selected else name
        return clickable([sign, name], partial(select, id))

    def _count_of_undrawn(self, id: str) -> dict[Point, Line]:
        """`+2`, beside the name wherever no road runs."""
        box = self.boxes[id]
        count = sum(RoadEnds((id, to)) not in self._paths for to in self._neighbours(id))
        text, end = f"+{count}", box.x + box.width
        for x, y in ((end, box.y), (end, box.y + 1), (end, box.y - 1), (box.x - len(text), box.y)):
            is_clear = all(self._sheet.is_free((x + at, y)) for at in range(len(text)))
            # Beside a road's days, it would read as one number with them.
            if count and is_clear and not self._sheet.marks.get((x + len(text), y), "").isdigit():
                return {(x, y): [Span(text, "cool")]}
        return {}

    def _point_of(self, marker: Marker, cells: dict[Point, Span]) -> Point | None:
        start, path = self._paths.get(RoadEnds((marker.at, marker.towards or "")), ("", []))
        taken = (point for point in path if cells[point].text not in "─│┄┆╭╮╰╯")
        beside = {(x + step, y) for x, y in taken for step in (-1, 0, 1)}
        free = [point for point in path if point not in beside] or path
        share = marker.share if start == marker.at else 1 - marker.share
        return free[min(len(free) - 1, int(share * len(free)))] if free else None

    def towards(self, place: str, heading: Point) -> str | None:
        """The nearest place that way, if there is one."""

        def centre(box: NameBox) -> tuple[float, float]:
            return (box.x + box.width / 2) / _LEAST_PITCH[0], box.y / _LEAST_PITCH[1]

        x, y = centre(self.boxes[place])
        scored = []
        for id, box in self.boxes.items():
            across, down = centre(box)[0] - x, centre(box)[1] - y
            ahead = across * heading[0] + down * heading[1]
            if ahead > 0.5:
                scored.append((ahead + 2 * abs(across * heading[1] + down * heading[0]), id))
        return min(scored)[1] if scored else None


def _as_lines(pieces: dict[Point, Line], height: int) -> list[Line]:
    lines: list[Line] = [[] for _ in range(height)]
    ends = [0] * height
    for (x, y), piece in sorted(pieces.items()):
        if x < ends[y]:
            continue
        line, gap, ends[y] = lines[y], x - ends[y], x + width_of(piece)
        if not gap and line and line[-1][1:] == piece[0][1:]:  # Fewer spans paint sooner.
            line += [Span(line.pop().text + piece[0].text, *piece[0][1:]), *piece[1:]]
        else:
            line += [Span(" " * gap), *piece]
    return lines
