"""The map: the known places and roads, and where each group is."""

from collections.abc import Iterable
from functools import partial
from itertools import chain

from textual.geometry import Size
from textual.widget import Widget

from gm_console.language.layouts import in_either_layout
from gm_console.rules.combat.scenes import scenes_at
from gm_console.rules.core.names import fold
from gm_console.rules.core.state import GameState
from gm_console.rules.core.subjects import Place
from gm_console.rules.core.whereabouts import outermost, outward, visited
from gm_console.rules.road.groups import Group, groups, last_passed
from gm_console.rules.road.journey import SetOut
from gm_console.rules.road.places import AddPlace, AddRoad, At, place_names
from gm_console.rules.road.roads import ROADS, Leg, days_of
from gm_console.text.party import group_text
from gm_console.text.sentences import road_lengths
from gm_console.ui.context import Context
from gm_console.ui.drawing.canvas import Canvas
from gm_console.ui.drawing.map.picture import MapPicture, Marker
from gm_console.ui.drawing.map.tracing import Point
from gm_console.ui.drawing.offers import Offer
from gm_console.ui.drawing.spans import Line, Span, joined, wrap
from gm_console.ui.forms.people import names_of
from gm_console.ui.keyboard import Key
from gm_console.ui.requests import Click, Do, OpenForm, Perform, Request, open_card
from gm_console.ui.screens.window import Window, WindowKey

_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_FRAME_AND_KEYS = (4, 3)
_TOLD_LINES = 3
_KEYS_IN_ONE_ROW = 110


class MapWindow(Window):
    # It fills the screen, so the dashboard need not be drawn behind it.
    DEFAULT_CSS = "MapWindow { background: $background; } MapWindow Canvas { height: 1fr; }"
    widest = 240

    def __init__(self, context: Context, perform: Perform) -> None:
        super().__init__(context.t, context.t("ui.action.map"))
        self._state, self._perform, self._canvas = context.state, perform, Canvas()
        self._places, self._groups = context.state.places, groups(context.state)
        own = (group for group in self._groups if context.hero in group.heroes)
        self._own = next(chain(own, self._groups), None)
        """The group that Enter moves."""
        here = self._own.place if self._own else None
        self._typed, self._drawn_at = "", Size()
        self._picture: MapPicture | None = None
        self._look_into(here.within if here else None)

    def _look_into(self, inside: str | None, selected: str = "") -> None:
        """The ways that are shown begin where the selected hero is, or is bound for."""
        self._inside, self._picture = inside, None
        markers = [self._marker_of(group) for group in self._groups]
        self._markers = list(filter(None, markers))
        own = [
            each for each, group in zip(markers, self._groups, strict=True) if group == self._own
        ]
        self._start = next((each.at for each in (*own, *markers) if each), "")
        first = next((row["id"] for row in self._places.rows if row["within"] == inside), "")
        self._selected = selected or self._start or first
        self._centre = inside or self._selected  # So the rooms stay put as the party moves.

    def _on_this_map(self, id: str | None) -> str | None:
        """The place, or the one around it that is drawn here."""
        around = outward(self._state, place) if (place := self._places.get(id)) else []
        return next((each.id for each in around if self._inside in (each.within, each.id)), None)

    def _marker_of(self, group: Group) -> Marker | None:
        marker = (
            None
            if group.journey and self._inside
            else _marker(self._state, group, self._sign(group))
        )
        if not (marker and (at := self._on_this_map(marker.at))):
            return None
        towards = self._on_this_map(marker.towards)
        return marker._replace(at=at, towards=None if towards == at else towards)

    def _has_rooms(self, place: Place) -> bool:
        return place.id != self._inside and any(self._places.where("within", place.id))

    def _is_a_step_away(self, place: Place) -> bool:
        """Whether the group is in the same outer place, and so needs no journey."""
        here = self._own.place if self._own else None
        return outermost(self._state, here) == outermost(self._state, place)

    def _sign(self, group: Group) -> str:
        return chr(ord("A") + self._groups.index(group)) if self._groups[1:] else "◉"

    def body(self) -> Iterable[Widget]:
        yield self._canvas

    def keys(self) -> list[WindowKey]:
        if not (place := self._places.get(self._selected)):
            return []
        does = self._enter_does(place)
        keys = [WindowKey("Enter", self.t(f"ui.map.{does}"), self._go)] if does else []
        return [*keys, WindowKey("Tab", self.t("ui.map.next"), partial(self.press, Key("tab")))]

    def offers(self) -> list[Offer]:
        place = self._places.get(self._selected)
        requests = {"road": OpenForm(AddRoad), "at": OpenForm(At)}
        if place:
            outer = self._places.get(place.within)
            marks = place.model_dump(exclude={"id"}) | ({"in_": outer.name} if outer else {})
            around = self._places.get(self._inside) or place
            requests = {
                "road": OpenForm(AddRoad, {"first": place.name}),
                "edit": OpenForm(AddPlace, marks),
                "card": open_card(place.id),
                "room": OpenForm(AddPlace, {"in_": around.name}),
            }
        actions: dict[str, Click] = {n: partial(self._leave, each) for n, each in requests.items()}
        if self._inside:
            actions["out"] = self._go_out
        if place and self._has_rooms(place):
            actions["in"] = partial(self._turn_to, place.id)
        return [Offer(self.t(f"ui.map.{name}"), click) for name, click in actions.items()]

    @property
    def is_typing(self) -> bool:
        return bool(self._typed)

    def _enter_does(self, place: Place) -> str:
        if not self._is_a_step_away(place):
            return "go"
        if place.id == self._start and self._has_rooms(place):
            return "in"
        return "" if self._own and place == self._own.place else "step"

    def _go(self) -> None:
        if not (place := self._places.get(self._selected)):
            return
        if (does := self._enter_does(place)) == "in":
            self._turn_to(place.id)
        elif does == "go":
            self._leave(OpenForm(SetOut, {"to": place.name}))
        elif does and self._own:
            self._leave(Do([At(who=self._own.ids, place=place.name)], leaves_tab=True))

    def _go_out(self) -> None:
        if around := self._places.get(self._inside):
            self._turn_to(around.within, around.id)

    def _turn_to(self, inside: str | None, selected: str = "") -> None:
        self._look_into(inside, selected)
        self._select(self._selected)

    def _leave(self, request: Request) -> None:
        self.action_close()
        self._perform(request)

    def on_mount(self) -> None:
        self._paint()

    def on_resize(self) -> None:
        if self.app.size != self._drawn_at:
            self._picture = None
            self._paint()

    def on_canvas_pressed(self, message: Canvas.Pressed) -> None:
        message.click()

    def press(self, key: Key) -> bool:
        if super().press(key):
            return True
        if key.name == "enter":
            self._go()
        elif key.name in ("escape", "ctrl+c"):
            self.action_close()
        elif key.name in _ARROWS:
            self._move(_ARROWS[key.name])
        elif key.name in ("tab", "shift+tab"):
            self._find(self._typed, 1 if key.name == "tab" else -1)
        elif key.name == "backspace" and not self._typed:
            self._go_out()
        elif key.name == "backspace":
            self._find(self._typed[:-1])
        elif key.char:
            self._find(self._typed + key.char)
        return True

    def paste(self, text: str) -> bool:
        self._find(" ".join(text.split()))
        return True

    def _move(self, heading: Point) -> None:
        """Past the edge, the map turns to what lies around the place there."""
        if self._picture and (place := self._picture.towards(self._selected, heading)):
            self._select(place)
        elif self._centre != self._selected:
            self._centre, self._picture = self._selected, None
            self._select(self._selected)

    def _find(self, typed: str, step: int = 0) -> None:
        """A letter that leads nowhere starts a new search."""
        texts = [each for text in (typed, typed[-1:]) for each in in_either_layout(text)]
        for text in texts if typed or step else ():
            if found := self._matching(text):
                at = found.index(self._selected) + step if step and self._selected in found else 0
                self._select(found[at % len(found)], text)
                return
        self._select(self._selected)

    def _matching(self, text: str) -> list[str]:
        later = (row["id"] for row in self._places.rows if f" {fold(text)}" in fold(row["name"]))
        found = list(self._places.names.beginning(text)) or list(later)
        here = {r["id"] for r in self._places.rows if self._inside in (r["within"], r["id"])}
        return [id for id in found if id in here]

    def _select(self, place: str, typed: str = "") -> None:
        self._selected, self._typed = place, typed
        if self._picture and place not in self._picture.places:
            self._centre, self._picture = place, None
        self._paint()
        self.show_keys()

    def _paint(self) -> None:
        t, self._drawn_at = self.t, self.app.size
        width = max(8, self.frame_width() - _FRAME_AND_KEYS[0])
        second_row_of_keys = int(width < _KEYS_IN_ONE_ROW)
        height = self.app.size.height - _FRAME_AND_KEYS[1] - second_row_of_keys - _TOLD_LINES
        height = max(1, height)
        if not (place := self._places.get(self._selected)):
            self._canvas.show(wrap([Span(t("ui.map.empty"), "dim")], width), width)
            return
        if not self._picture:
            view = self._markers, (width, height), self._inside
            self._picture = MapPicture(self._state, self._centre, *view)
            if place.id not in self._picture.places:
                self._picture = MapPicture(self._state, place.id, *view)
        way = ROADS.of(self._state).way(self._start, place.id, spirit=False) or []
        lines = self._picture.lines(place.id, [self._start, *(leg.to for leg in way)], self._select)
        self._canvas.show(
            [*lines, self._about(place, way), self._roads_of(place), self._legend()], width
        )

    def _about(self, place: Place, way: list[Leg]) -> Line:
        t, state = self.t, self._state
        facts = [Span(place.name, "cool bold")]
        facts += [
            Span(t(f"forms.label.{m}").lower())
            for m in ("settlement", "dangerous")
            if getattr(place, m)
        ]
        if self._inside:
            facts.append(
                Span(t("ui.map.explored" if place.id in visited(state) else "ui.map.unexplored"))
            )
            facts += [
                Span(t("ui.here.scene", name=s.name), "accent")
                for s in scenes_at(state, [place.id])
            ]
        elif (start := self._places.get(self._start)) and start != place:
            spirit = days_of(ROADS.of(state).way(start.id, place.id, spirit=True) or [])
            lengths = road_lengths(t, days_of(way), spirit if spirit != days_of(way) else None)
            text = t(
                "ui.map.way" if lengths else "ui.map.no_way", start=start.name, lengths=lengths
            )
            facts.append(Span(text, "accent"))
        search = t("ui.map.search", text=self._typed) if self._typed else t("ui.map.hint")
        return joined([*facts, Span(search, "dim")])

    def _roads_of(self, place: Place) -> Line:
        roads, facts = ROADS.of(self._state), []
        if self._inside:
            names = place_names(self._state, roads.doors_from(place.id))
            return [Span(self.t("ui.here.rooms", names=names), "dim")] if names else []
        for to, _ in sorted(roads.legs_from(place.id, spirit=True), key=lambda leg: leg[1]):
            if (road := roads.between(place.id, to)) and (other := self._places.get(to)):
                text = self.t("ui.map.leg", place=other.name, days=road.days, spirit=road.spirit)
                facts.append(Span(text, click=partial(self._select, to)))
        return [
            Span(f"{self.t('ui.map.roads' if facts else 'ui.map.no_roads')} ", "dim"),
            *joined(facts, ", "),
        ]

    def _legend(self) -> Line:
        t = self.t
        line: Line = []
        for group in self._groups:
            names = names_of(group.heroes) if self._groups[1:] else t("ui.pane.party")
            text = t("ui.where.group", names=names, where=group_text(t, group))
            line += [Span(self._sign(group), "accent bold"), Span(f" {text}  ")]
        return (
            line
            if self._groups[1:]
            else [*line, Span(t("ui.map.room_signs" if self._inside else "ui.map.signs"), "dim")]
        )


def _marker(state: GameState, group: Group, sign: str) -> Marker | None:
    if not (journey := group.journey):
        return Marker(sign, group.place.id) if group.place else None
    behind, since = last_passed(journey)
    goal = state.places.named(journey.to)
    ahead = [(each.place, each.day) for each in journey.waypoints if each.day >= journey.day]
    towards, by = ahead[0] if ahead else (goal.id if goal else None, journey.days)
    if behind and towards and behind != towards:
        return Marker(sign, behind, towards, (journey.day - since - 0.5) / (by - since))
    if known := behind or towards:
        return Marker(f"{sign}→", known)
    return None
