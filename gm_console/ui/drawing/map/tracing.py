"""Tracing roads between the names on a sheet of characters. Roads may cross but never merge."""

from heapq import heappop, heappush
from typing import NamedTuple

Point = tuple[int, int]

_HEADINGS = ((1, 0), (-1, 0), (0, 1), (0, -1))
_TURN, _CROSSING = 4, 8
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

    def off_centre(self, point: Point) -> float:
        return abs(point[0] - self.x - self.width // 2) / 4


class RoadSheet:
    def __init__(self, width: int, height: int, names: list[NameBox]) -> None:
        self._width, self._height = width, height
        self._names = {point for box in names for point in box.points}
        # A road that passed here would seem to end at that name.
        self._margins = {(x, box.y): box for box in names for x in (box.x - 1, box.x + box.width)}
        self.marks: dict[Point, str] = {}

    def trace(self, start: NameBox, end: NameBox, label: str) -> list[Point]:
        """Draw a road with its days on it. Returns its points, or none if there is no room."""
        path = self._search(start, end)
        for before, point, after in zip(path, path[1:], path[2:], strict=False):
            self.marks[point] = "┼" if point in self.marks else _stroke(before, point, after)
        return path[1:-1] + self._write(path[1:-1], label)

    def _write(self, path: list[Point], label: str) -> list[Point]:
        """As near to the middle as it fits. Returns the points that it takes beside the road."""
        own = {point for point in path if self.marks[point] != "┼"}
        middle = sorted(range(len(path)), key=lambda at: abs(2 * at - len(path) + 1))
        for x, y in (path[at] for at in middle):
            points = [(x + offset, y) for offset in range(len(label))]
            beside = [point for point in points if point not in own]
            is_straight = all(self.marks[point] in "─│" for point in points if point in own)
            if is_straight and all(self._is_free(p) and p not in self._margins for p in beside):
                self.marks |= dict(zip(points, label, strict=True))
                return beside
        return []

    def _is_free(self, point: Point) -> bool:
        return self._is_on_sheet(point) and point not in self.marks and point not in self._names

    def _is_on_sheet(self, point: Point) -> bool:
        return 0 <= point[0] < self._width and 0 <= point[1] < self._height

    def _search(self, start: NameBox, end: NameBox) -> list[Point]:
        """A*, from a point of one name to a point of the other."""
        goal, seen = set(end.points), set()
        ahead: list[tuple[float, float, Point, tuple[Point, ...]]] = []
        for point in start.points:
            for heading in _HEADINGS:
                cost = start.off_centre(point) * abs(heading[1])
                heappush(ahead, (cost + end.distance(point), cost, heading, (point,)))
        while ahead:
            _, cost, heading, path = heappop(ahead)
            if path[-1] in goal:
                return list(path)
            point = path[-1][0] + heading[0], path[-1][1] + heading[1]
            cost += 1 + abs(heading[1])
            if point in goal:
                cost += end.off_centre(point) * abs(heading[1])
                heappush(ahead, (cost, cost, heading, (*path, point)))
            elif (point, heading) not in seen and self._margins.get(point, end) in (start, end):
                seen.add((point, heading))
                for onward, extra in self._ways_on(point, heading):
                    guess = cost + extra + end.distance(point)
                    heappush(ahead, (guess, cost + extra, onward, (*path, point)))
        return []

    def _ways_on(self, point: Point, heading: Point) -> list[tuple[Point, int]]:
        if not self._is_free(point):
            is_across = self.marks.get(point) == ("│" if heading[0] else "─")
            return [(heading, _CROSSING)] if is_across else []
        if point in self._margins:
            return [(heading, 0)] if heading[0] else []
        return [
            (heading, 0),
            *((each, _TURN) for each in _HEADINGS if abs(each[0]) != abs(heading[0])),
        ]


def _stroke(before: Point, point: Point, after: Point) -> str:
    across, down = (before[at] + after[at] - 2 * point[at] for at in (0, 1))
    return _CORNERS.get((across, down), "─" if before[1] == after[1] else "│")
