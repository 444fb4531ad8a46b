"""Tracing roads between the names on a sheet of characters. Roads may cross but never merge."""

from collections.abc import Callable, Iterator
from itertools import product
from typing import NamedTuple

Point = tuple[int, int]

_MOST_CROSSINGS = 2
_CORNERS = {(1, 1): "╭", (-1, 1): "╮", (1, -1): "╰", (-1, -1): "╯"}


class NameBox(NamedTuple):
    x: int
    y: int
    width: int

    @property
    def points(self) -> list[Point]:
        return [(x, self.y) for x in range(self.x, self.x + self.width)]

    def distance(self, point: Point) -> int:
        """A row is as tall as two columns are wide."""
        across = max(0, self.x - point[0], point[0] - self.x - self.width + 1)
        return across + 2 * abs(point[1] - self.y)

    def off_centre(self, x: int) -> int:
        return abs(x - self.x - self.width // 2)

    def side(self, towards: "NameBox") -> Point:
        return self.x + self.width - 1 if towards.x > self.x else self.x, self.y

    def feet(self, towards: "NameBox") -> list[int]:
        """A few columns by which a road may leave it upwards or downwards, the nearest first."""
        columns = list(range(self.x, self.x + self.width))
        return (columns[::-1] if towards.x > self.x else columns)[:6:2]


Shapes = Callable[[NameBox, NameBox], Iterator[list[Point]]]


class RoadSheet:
    def __init__(self, width: int, height: int, names: list[NameBox]) -> None:
        self._width, self._height = width, height
        self._names = {point for box in names for point in box.points}
        # A road that passed here would seem to end at that name.
        self._margins = {(x, box.y): box for box in names for x in (box.x - 1, box.x + box.width)}
        self.marks: dict[Point, str] = {}

    def trace(self, start: NameBox, end: NameBox, label: str) -> list[Point]:
        """Draw a road with its days on it. Returns its points, or none if there is no room."""
        path = self._best(_shapes, start, end) or self._best(_detours, start, end)
        for before, point, after in zip(path, path[1:], path[2:], strict=False):
            self.marks[point] = "┼" if point in self.marks else _stroke(before, point, after)
        return path[1:-1] + (self._write(path[1:-1], label) if label else [])

    def _write(self, path: list[Point], label: str) -> list[Point]:
        """As near to the middle as it fits. Returns the points that it takes beside the road."""
        own = {point for point in path if self.marks[point] != "┼"}
        middle = sorted(range(len(path)), key=lambda at: abs(2 * at - len(path) + 1))
        for x, y in (path[at] for at in middle):
            points = [(x + offset, y) for offset in range(len(label))]
            beside = [point for point in points if point not in own]
            is_straight = all(self.marks[point] in "─│" for point in points if point in own)
            if is_straight and all(self.is_free(p) and p not in self._margins for p in beside):
                self.marks |= dict(zip(points, label, strict=True))
                return beside
        return []

    def is_free(self, point: Point) -> bool:
        return self._is_on_sheet(point) and point not in self.marks and point not in self._names

    def _is_on_sheet(self, point: Point) -> bool:
        return 0 <= point[0] < self._width and 0 <= point[1] < self._height

    def _best(self, shapes: Shapes, start: NameBox, end: NameBox) -> list[Point]:
        """Of the few shapes that join two names, the first that crosses least."""
        best: tuple[int, list[Point]] = _MOST_CROSSINGS + 1, []
        for corners in shapes(start, end):
            if (found := self._walk(corners, start, end)) and found[0] < best[0]:
                best = found
                if not best[0]:
                    break
        return best[1]

    def _walk(
        self, corners: list[Point], start: NameBox, end: NameBox
    ) -> tuple[int, list[Point]] | None:
        """The crossings and the points of a road, or `None` if something is in its way."""
        path, crossings = [corners[0]], 0
        for goal in corners[1:]:
            x, y = path[-1]
            across, down = (goal[0] > x) - (goal[0] < x), (goal[1] > y) - (goal[1] < y)
            while (x, y) != goal:
                point = x, y = x + across, y + down
                path.append(point)
                if point == corners[-1]:
                    break
                owner = self._margins.get(point)
                if owner and (down or owner not in (start, end)):
                    return None
                if not self.is_free(point):
                    if point == goal or self.marks.get(point) != ("─" if down else "│"):
                        return None
                    crossings += 1
        return (crossings, path) if len(path) > 2 else None


def _shapes(start: NameBox, end: NameBox) -> Iterator[list[Point]]:
    """The corners of each: straight, then with one bend, then with two."""
    first, second = start.feet(end), end.feet(start)
    if start.y == end.y:
        yield [start.side(end), end.side(start)]
        rows = [start.y + step for step in (1, -1, 2, -2)]
    else:
        shared = (x for x in range(start.x, start.x + start.width) if 0 <= x - end.x < end.width)
        yield from ([(x, start.y), (x, end.y)] for x in sorted(shared, key=start.off_centre)[:3])
        yield from ([start.side(end), (x, start.y), (x, end.y)] for x in second)
        yield from ([(x, start.y), (x, end.y), end.side(start)] for x in first)
        top, bottom = sorted((start.y, end.y))
        rows = sorted(range(top + 1, bottom), key=lambda y: abs(2 * y - top - bottom))[:3]
    for y, (a, b) in product(rows, zip(first, second, strict=False)):
        yield [(a, start.y), (a, y), (b, y), (b, end.y)]


def _detours(start: NameBox, end: NameBox) -> Iterator[list[Point]]:
    """Out of one name, along a lane that passes the names between, and into the other."""
    step = 1 if end.y > start.y else -1
    first, second = start.y + step, end.y - step
    for box, right, gap in product((start, end), (True, False), (1, 3)):
        lane = box.x + box.width + gap if right else box.x - 1 - gap
        beside = NameBox(lane, 0, 1)
        ways_out = [[(x, start.y), (x, first), (lane, first)] for x in start.feet(beside)[:2]]
        ways_in = [[(lane, second), (x, second), (x, end.y)] for x in end.feet(beside)[:2]]
        ways_out.insert(0, [start.side(beside), (lane, start.y)])
        ways_in.insert(0, [(lane, end.y), end.side(beside)])
        for way_out, way_in in product(ways_out, ways_in):
            if (way_in[0][1] - way_out[-1][1]) * step > 0:
                yield way_out + way_in


def _stroke(before: Point, point: Point, after: Point) -> str:
    across, down = (before[at] + after[at] - 2 * point[at] for at in (0, 1))
    return _CORNERS.get((across, down), "─" if before[1] == after[1] else "│")
