"""The places around one, as many as fit, with their roads and the groups that are on them."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from rich.cells import cell_len

from gm_console.rules.core.state import GameState
from gm_console.rules.core.subjects import Place
from gm_console.rules.road.roads import ROADS
from gm_console.ui.drawing.map.arranging import GridCell, arranged
from gm_console.ui.drawing.map.tracing import NameBox, Point, RoadSheet
from gm_console.ui.drawing.spans import Line, Span, clickable, fit_name, width_of

_LEAST_PITCH, _MOST_PITCH = (19, 4), (30, 6)
_GAP = 3
_FILLED = 0.8
"""Of the grid's cells. The rest give the roads room."""
_ROADS_A_PLACE = 2
_DASHED = str.maketrans("─│", "┄┆")

RoadEnds = frozenset[str]


class Marker(NamedTuple):
    """A group: at a place, or some share of the way from one to the next."""

    sign: str
    at: str
    towards: str | None = None
    share: float = 0


def sign_of(place: Place) -> str:
    return "▲" if place.dangerous else "■" if place.settlement else "•"


class MapPicture:
    def __init__(
        self, state: GameState, centre: str, markers: list[Marker], width: int, height: int
    ) -> None:
        self._register, self._roads = state.places, ROADS.of(state)
        self._markers, self._width, self._height = markers, width, height
        columns = max(1, (width + _GAP) // _LEAST_PITCH[0])
        rows = max(1, (height - 1) // _LEAST_PITCH[1] + 1)
        ids, links = self._around(
            centre, max(2, int(columns * rows * _FILLED)) if columns * rows > 1 else 1
        )
        self.places = {place.id: place for place in map(self._register.get, ids) if place}
        self._labels: dict[str, Line] = {}
        self.boxes = self._boxes(arranged(ids, links, columns, rows))
        self._sheet = RoadSheet(width, height, list(self.boxes.values()))
        self._paths: dict[RoadEnds, tuple[str, list[Point]]] = {}
        for first, second in sorted(links, key=lambda link: self._span(*link)):
            self._trace(first, second)

    def _neighbours(self, place: str) -> list[str]:
        """The nearest first. A road that a group is finding counts too."""
        legs = sorted(self._roads.legs_from(place, spirit=True), key=lambda leg: leg[1])
        ends = [(each.at, each.towards) for each in self._markers if each.towards]
        found = [b if a == place else a for a, b in ends if place in (a, b)]
        return list(dict.fromkeys([*found, *(to for to, _ in legs)]))

    def _around(self, centre: str, most: int) -> tuple[list[str], list[tuple[str, str]]]:
        """The roads that lead out from the centre are kept before those that close a ring."""
        ids = [centre]
        outward: list[tuple[str, str]] = []
        if len(self._register) <= most:
            ids = [row["id"] for row in self._register.rows]
        else:
            for place in ids:
                fresh = [to for to in self._neighbours(place) if to not in ids][: most - len(ids)]
                ids += fresh
                outward += [(place, to) for to in fresh]
        rings = [(place, to) for place in ids for to in self._neighbours(place) if to in ids]
        links = list({RoadEnds(link): link for link in (*outward, *rings)}.values())
        links = links[: max(len(outward), _ROADS_A_PLACE * len(ids))]
        self._linked = set(map(RoadEnds, links))
        return ids, links

    def _boxes(self, cells: dict[str, GridCell]) -> dict[str, NameBox]:
        columns, rows = (max(each) + 1 for each in zip(*cells.values(), strict=True))
        across = min(_MOST_PITCH[0], (self._width + _GAP) // columns)
        down = min(_MOST_PITCH[1], (self._height - 1) // max(1, rows - 1))
        left = (self._width + _GAP - across * columns) // 2
        top = (self._height - 1 - down * (rows - 1)) // 2
        boxes = {}
        for id, (column, row) in cells.items():
            self._labels[id] = self._label(self.places[id], across - _GAP)
            width = width_of(self._labels[id])
            boxes[id] = NameBox(
                left + column * across + (across - _GAP - width) // 2, top + row * down, width
            )
        return boxes

    def _label(self, place: Place, room: int) -> Line:
        """Its sign or who is there, its name, and how many of its roads are not drawn."""
        here = "".join(
            each.sign for each in self._markers if each.at == place.id and not each.towards
        )
        here += "▸" if here.isalpha() else ""
        sign = (
            Span(here, "accent bold")
            if here
            else Span(sign_of(place), "bad" if place.dangerous else "dim")
        )
        hidden = sum(
            RoadEnds((place.id, to)) not in self._linked for to in self._neighbours(place.id)
        )
        more = f" +{hidden}" if hidden else ""
        name = fit_name(place.name, max(2, room - cell_len(sign.text + more))).rstrip()
        return [sign, Span(name, "bold" if place.settlement else ""), Span(more, "cool")]

    def _span(self, first: str, second: str) -> int:
        return self.boxes[first].distance(self.boxes[second][:2])

    def _trace(self, first: str, second: str) -> None:
        road = self._roads.between(first, second)
        days = "?" if road is None else str(road.days or road.spirit)
        path = self._sheet.trace(self.boxes[first], self.boxes[second], days)
        self._paths[RoadEnds((first, second))] = first, path

    def lines(self, selected: str, way: Sequence[str], select: Callable[[str], None]) -> list[Line]:
        """`way` is the places of a way to show, in order."""
        cells: dict[Point, Span] = {}
        lit = set(map(RoadEnds, pairwise(way)))
        for link in sorted(self._paths, key=lambda link: (link in lit, selected in link)):
            tone = "accent" if link in lit else "cool" if selected in link else "dim"
            road = self._roads.between(*link)
            for point in self._paths[link][1]:
                mark = self._sheet.marks[point]
                cells[point] = Span(mark if road and road.days else mark.translate(_DASHED), tone)
        for marker in self._markers:
            if spot := self._point_of(marker, cells):
                cells[spot] = Span(marker.sign, "accent bold reverse")
        for box in self.boxes.values():
            cells |= dict.fromkeys(box.points, Span(""))
        starts = {box[:2]: id for id, box in self.boxes.items()}
        lines: list[Line] = [[] for _ in range(self._height)]
        for y, line in enumerate(lines):
            for x in range(self._width):
                if id := starts.get((x, y), ""):
                    line += self._named(id, id == selected, select)
                line.append(cells.get((x, y), Span(" ")))
        return lines

    def _named(self, id: str, is_selected: bool, select: Callable[[str], None]) -> Line:
        sign, name, more = self._labels[id]
        name = name._replace(tone="cool bold reverse") if is_selected else name
        return clickable([sign, name, more], partial(select, id))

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
