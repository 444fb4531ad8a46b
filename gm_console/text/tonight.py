"""What a GM should have in mind before a game, the most urgent first, and what is not prepared."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from gm_console.engine.chronicle import Deed, notes_in
from gm_console.engine.links import unlinked
from gm_console.rules.answers import Pick
from gm_console.rules.combat.foes import AddFoe
from gm_console.rules.combat.scenes import SCENES
from gm_console.rules.combat.staging import AddScene, StartScene
from gm_console.rules.core import limits
from gm_console.rules.core.command import Command
from gm_console.rules.core.names import printable
from gm_console.rules.core.spotlight import moves_of
from gm_console.rules.core.state import GameState
from gm_console.rules.core.time import CALENDAR
from gm_console.rules.core.whereabouts import outermost
from gm_console.rules.downtime.session import LevelUp, Spotlit
from gm_console.rules.heroes.sheet import AddHero, Set
from gm_console.rules.notebook.clocks import CLOCKS, AddClock, DropClock, Tick
from gm_console.rules.notebook.notes import AddNote, Reword, TellNote, notes_at_hand
from gm_console.rules.notebook.owed import OWED, Settle
from gm_console.rules.notebook.story import WISHES, Wish
from gm_console.rules.notebook.writing import EditCard
from gm_console.rules.people.ally_moves import Pay
from gm_console.rules.road.groups import common_place, groups
from gm_console.rules.road.journey import SetOut
from gm_console.rules.road.places import At
from gm_console.rules.road.provisions import Provision
from gm_console.rules.road.reminders import DropReminder
from gm_console.rules.road.roads import ROADS
from gm_console.text.catalogue import Wording
from gm_console.text.party import food_outlook, group_text, reminder_text, when_text
from gm_console.text.retelling import tally
from gm_console.text.sentences import SEPARATOR

SECTIONS = ("party", "owed", "fronts", "scenes", "secrets", "drives", "wishes", "spotlight")


class TonightLine(NamedTuple):
    text: str
    command: type[Command]
    """The one whose form fills it in or acts on it, with its `presets`."""
    presets: dict[str, Any]
    is_gap: bool = False


class Tonight:
    def __init__(self, t: Wording, state: GameState, deeds: list[Deed]) -> None:
        """`deeds` is the story, as far back as it has been read."""
        self._t, self._state, self._deeds = t, state, deeds

    def sections(self) -> dict[str, list[TonightLine]]:
        found = {name: list(getattr(self, f"_{name}")()) for name in SECTIONS}
        return {name: lines for name, lines in found.items() if lines}

    def _gap(
        self, key: str, command: type[Command], presets: dict[str, Any], **values: Any
    ) -> TonightLine:
        return TonightLine(self._t(f"ui.tonight.gap.{key}", **values), command, presets, True)

    def _party(self) -> Iterator[TonightLine]:
        t, state, party = self._t, self._state, groups(self._state)
        if not party:
            yield self._gap("heroes", AddHero, {})
        for group in party:
            names = [f"{hero.name} {hero.body.hp}/{hero.body.max_hp}" for hero in group.heroes]
            allies = (a for a in state.allies if a.keeper in group.ids and a.status == "alive")
            names += [f"{ally.name} {ally.hp}/{ally.max_hp}" for ally in allies]
            if group.place or group.journey:
                yield TonightLine(f"{group_text(t, group)}: {', '.join(names)}", SetOut, {})
            else:
                yield self._gap("place", At, {"who": group.ids}, names=names)
        if food := food_outlook(t, state):
            yield TonightLine(food[0], Provision, {}, food[1] == "warn")
        if foes := {f.id: f.name for f in state.foes if f.status == "alive"}:
            yield TonightLine(t("ui.tonight.foes", names=tally(foes)), AddFoe, {})

    def _owed(self) -> Iterator[TonightLine]:
        t, state, calendar = self._t, self._state, CALENDAR.of(self._state)
        for text in calendar.due:
            yield TonightLine(t("events.reminder_due", text=text), DropReminder, {"text": text})
        for hero in state.party:
            if state.newest_choice(hero.id):
                yield TonightLine(t("ui.tonight.pick", name=hero.name), Pick, {})
            if state.settings.can_level(hero):
                yield TonightLine(t("ui.end.levelup", name=hero.name), LevelUp, {"who": hero.id})
        for debt in OWED.of(state):
            text = t("ui.owed.one", name=state.hero(debt.hero).name, what=debt.what)
            yield TonightLine(text, Settle, {"who": debt.hero, "what": debt.what})
        for ally in (each for each in state.allies if each.owed and each.status == "alive"):
            yield TonightLine(
                t("ui.tonight.wages", name=ally.name, silver=ally.owed), Pay, {"who": ally.id}
            )
        for note in (each for each in notes_at_hand(state) if each.pinned and not each.secret):
            yield TonightLine(
                unlinked(note.text), Reword, {"note": note.text, "text": note.text, "secret": False}
            )
        for each in calendar.reminders:
            yield TonightLine(reminder_text(t, calendar, each), DropReminder, {"text": each.text})

    def _fronts(self) -> Iterator[TonightLine]:
        """Those that are full first, and then those that move by themselves, by how soon."""
        for clock in (each for each in CLOCKS.of(self._state) if each.filled == each.size):
            text = self._t("ui.tonight.front_full", name=clock.name, step=clock.step_at(clock.size))
            yield TonightLine(text, DropClock, {"name": clock.name})
        running = [each for each in CLOCKS.of(self._state) if each.filled < each.size]
        for clock in sorted(
            running, key=lambda c: (c.ahead[:1] or [(limits.DAYS + 1, 0)], c.size - c.filled)
        ):
            days = clock.ahead[0][0] if clock.ahead else 0
            values = dict(clock) | {"step": clock.step_at(clock.filled + 1)}
            text = self._t("ui.tonight.front", **values) + (
                self._t("ui.tonight.in_days", days=days) if days else ""
            )
            yield TonightLine(text, Tick, {"name": clock.name})
        if not running:
            yield self._gap("fronts", AddClock, {})

    def _scenes(self) -> Iterator[TonightLine]:
        state, days_to = self._state, self._nearby()
        waiting = [each for each in SCENES.of(state) if not each.started]
        towns = {each.id: outermost(state, state.places.get(each.at)) for each in waiting}
        near = {
            id: days_to[town.id] if town else limits.DAYS + 1
            for id, town in towns.items()
            if not town or town.id in days_to
        }
        goals = [place for each in state.journeys if (place := state.places.get(each.goal))]
        for goal in (each for each in goals if outermost(state, each) not in towns.values()):
            yield self._gap("goal", AddScene, {"at": goal.name}, place=goal.name)
        for scene in sorted(
            (each for each in waiting if each.id in near), key=lambda s: near[s.id]
        ):
            place = state.places.get(scene.at)
            days = (
                self._t("ui.tonight.in_days", days=near[scene.id])
                if place and near[scene.id]
                else ""
            )
            text = self._t("ui.tonight.scene", name=scene.name, place=place and place.name) + days
            yield TonightLine(text, StartScene, {"name": scene.name})
        if not near and not goals:
            here = common_place(state)
            yield self._gap("scenes", AddScene, {"at": here.name} if here else {})

    def _nearby(self) -> dict[str, int]:
        """The days to where the party is or is going, and to one road beyond."""
        state, stops = self._state, list[tuple[int, str | None]]()
        for _, journey, place in groups(state):
            if journey:
                ahead = [
                    *((w.day, w.place) for w in journey.waypoints),
                    (journey.days, journey.goal),
                ]
                stops += [(day - journey.day + 1, id) for day, id in ahead if day >= journey.day]
            elif place:
                stops.append((0, place.id))
        found = [
            (days, town.id)
            for days, id in stops
            if (town := outermost(state, state.places.get(id)))
        ]
        roads = ROADS.of(state)
        found += [
            (days + more, to) for days, id in found for to, more in roads.legs_from(id, False)
        ]
        return {id: days for days, id in sorted(found, reverse=True)}

    def _secrets(self) -> Iterator[TonightLine]:
        notes = notes_in(self._state, self._deeds)
        untold = dict.fromkeys(each.text for each in notes if each.secret and not each.retired)
        yield from (TonightLine(unlinked(text), TellNote, {"note": text}) for text in untold)
        if not untold:
            yield self._gap("secrets", AddNote, {})

    def _drives(self) -> Iterator[TonightLine]:
        for hero in self._state.party:
            if hero.drive:
                yield TonightLine(f"{hero.name}: {hero.drive}", Set, {"who": hero.id})
        if lacking := [hero for hero in self._state.party if not hero.drive]:
            yield self._gap("drive", Set, {"who": lacking[0].id}, names=[h.name for h in lacking])

    def _wishes(self) -> Iterator[TonightLine]:
        wishes, party = WISHES.of(self._state), self._state.party
        for hero in (each for each in party if each.id in wishes):
            yield TonightLine(f"{hero.name}: {wishes[hero.id]}", Wish, {"who": hero.id})
        if lacking := [hero for hero in party if hero.id not in wishes]:
            yield self._gap("wish", Wish, {"who": lacking[0].id}, names=[h.name for h in lacking])

    def _spotlight(self) -> Iterator[TonightLine]:
        """In this game or, before anyone has moved, in the latest in which anyone did."""
        state = self._state
        moves = {hero.id: moves_of(state, hero) for hero in state.party}
        counts = (e for deed in self._deeds for e in deed.events if isinstance(e, Spotlit))
        if not any(moves.values()) and (last := next(counts, None)):
            moves = {
                each.id: n
                for each, n in zip(last.party, last.moves, strict=True)
                if each.id in moves
            }
        if len(set(moves.values())) > 1:
            least = [id for id, count in moves.items() if count == min(moves.values())]
            names = [state.hero(id).name for id in least]
            text = self._t(
                "ui.tonight.least", names=names, moves=moves[least[0]], of=sum(moves.values())
            )
            yield TonightLine(text, EditCard, {"who": least[0]})


def tonight_report(t: Wording, campaign: str, state: GameState, deeds: list[Deed]) -> str:
    blocks = [t("ui.tonight.title", campaign=campaign, session=state.session)]
    blocks[0] += SEPARATOR + when_text(t, CALENDAR.of(state))
    for name, lines in Tonight(t, state, deeds).sections().items():
        marked = (f"  {'!' if each.is_gap else '•'} {printable(each.text)}" for each in lines)
        blocks.append("\n".join([t(f"ui.tonight.section.{name}"), *marked]))
    return "\n\n".join(blocks)
