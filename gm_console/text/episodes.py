"""An episode as one paragraph: how it began, the GM's own lines, how it ended and what it cost.

Names only ever stand in the nominative, and Russian is in the present tense, which has no gender.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from gm_console.engine.dating import Here
from gm_console.engine.episodes import Episode
from gm_console.engine.links import unlinked
from gm_console.engine.public_text import public_text
from gm_console.rules.actions.playbook import MoveUsed
from gm_console.rules.combat.death import Survived
from gm_console.rules.combat.defeat import Beaten
from gm_console.rules.combat.fight import AllyStruck
from gm_console.rules.combat.foes import Spared
from gm_console.rules.combat.health import Injured, Revived
from gm_console.rules.combat.staging import SceneStarted
from gm_console.rules.core.choosing import Picked
from gm_console.rules.core.effects import Died, Dying, Felled, Harmed, Scarred
from gm_console.rules.core.house import own_text
from gm_console.rules.core.meeting import Met, Revealed
from gm_console.rules.core.names import fold, kind_of, printable
from gm_console.rules.core.roll_events import Rolled
from gm_console.rules.downtime.feast import FeastHeld, OpenToTrouble
from gm_console.rules.gear.belongings import GaveItem, ItemAdded, ItemDropped
from gm_console.rules.heroes.animal import HumanityLost, Shifted
from gm_console.rules.notebook.notes import NoteAdded, NoteReworded
from gm_console.rules.notebook.story import StoryTold
from gm_console.rules.people.allies import AllyJoined, AllyLeft
from gm_console.rules.people.bond_moves import BondTested, Forged
from gm_console.rules.people.bonds import Rebonded, Related
from gm_console.rules.road.camp import Camped
from gm_console.rules.road.days import Arrived, Passed
from gm_console.rules.road.journey import Departed, Twisted
from gm_console.rules.road.parting import Followed, Stopped
from gm_console.text.catalogue import Wording, entries
from gm_console.text.retelling import retold

_ENDS_A_SENTENCE = re.compile("[.!?…][»”\"')]*$")
_TWO_STOPS = re.compile(r"(?<=[!?…])\.$")
_MOST_HURT = 2
_NO_BLOWS = ("parley", "assess", "recall", "trade", "test")


def as_sentence(text: str) -> str:
    text = _TWO_STOPS.sub("", printable(text).strip())
    text = text[:1].upper() + text[1:]
    return text if not text or _ENDS_A_SENTENCE.search(text) else f"{text}."


def _names(people: Iterable[Any]) -> list[str]:
    return list(dict.fromkeys(each.name for each in people))


class Telling:
    """It tells episodes in turn, and remembers where they were so as not to say it twice."""

    def __init__(self, t: Wording, heroes: int) -> None:
        self._t, self._heroes = t, heroes
        self._where: Here | None = None
        self._times_said: Counter[str] = Counter()

    def paragraph(self, episode: Episode) -> str:
        opening, lines = [*self._opening(episode)], [*self._lines(episode)]
        fates = [*self._fates(episode)]
        cost = [] if episode.has(Died) else self._cost(episode)  # Beside a death, HP are nothing.
        ending = [*self._ending(episode), *cost, *fates, *self._besides(episode)]
        if not (opening or lines or ending):
            return ""
        if not lines and self._is_a_duel_won(episode):  # Its ending names both.
            opening.pop()
        told = [self._setting(episode), *opening, *lines, *ending]
        return " ".join(map(as_sentence, filter(None, told)))

    def _is_a_duel_won(self, episode: Episode) -> bool:
        ends, actions = (
            episode.ends,
            dict(zip(map(id, episode.events), episode.actions, strict=True)),
        )
        is_duel = episode.kind == "fight" and len(episode.foes) == len(self._fighters(episode)) == 1
        is_felled = len(ends) == 1 and isinstance(ends[0], Felled)
        return is_duel and is_felled and actions[id(ends[0])] in self._doers(episode)

    @staticmethod
    def _doers(episode: Episode) -> dict[int, str]:
        """Who acted in each action."""
        return {
            action: event.who.name
            for event, action in zip(episode.events, episode.actions, strict=True)
            if isinstance(event, Rolled | MoveUsed | AllyStruck | Picked) and event.tone != "miss"
        }

    def gist(self, episode: Episode) -> str:
        """One sentence to know it by."""
        told = (*self._fates(episode), *self._opening(episode), *self._ending(episode))
        return as_sentence(next(iter(told), ""))

    def _say(self, key: str, /, **values: Any) -> str:
        """Where the catalogue has several ways to say it, they take turns."""
        ways = (self._t.usual(f"recap.tale.{key}") or "").split("§")
        self._times_said[key] += 1
        return self._t.format(ways[(self._times_said[key] - 1) % len(ways)], **values)

    def _setting(self, episode: Episode) -> str:
        was, here = self._where, episode.where
        for event in episode.events:
            if isinstance(event, Departed):
                self._where = here = Here(place=event.goal, on_road=True)
            elif isinstance(event, Arrived | Stopped):
                reached = event.place if isinstance(event, Arrived) else event.at
                self._where = here = Here(place=reached, on_road=False)
        if episode.kind == "journey":  # It says where by itself.
            return ""
        self._where = here or was
        camps = episode.all(Camped)
        is_new = here and (here.on_road or here.place) and here != was
        place = next((camp.at for camp in camps if camp.at), "") or (
            here.place.name if is_new and here and here.place and not here.on_road else ""
        )
        is_night = camps or episode.rolls("watch")
        if place:
            return self._say("night_at" if is_night else "at", place=place)
        if here and here.on_road:
            return (
                self._say("night_on_road" if is_night else "on_road") if is_new or is_night else ""
            )
        return self._say("night") if is_night else ""

    def _opening(self, episode: Episode) -> Iterator[str]:
        for departure in episode.all(Departed):
            yield from self._setting_out(episode, departure)
        yield from self._picks(episode, "journey.")
        for twist in (each.twist for each in episode.all(Twisted)):
            yield self._say("twist.other" if own_text(twist) else f"twist.{twist}", twist=twist)
        if passed := _names(each.place for each in episode.all(Passed)):
            yield self._say("passed", places=passed)
        for arrival in episode.all(Arrived):
            key = "arrived_apart" if arrival.party else "arrived" if arrival.to else "road_ended"
            yield self._say(key, to=arrival.to, days=arrival.days, party=_names(arrival.party))
        for roll in episode.rolls("watch")[-1:]:
            if roll.tier != "strong" or episode.kind == "fight":
                yield self._say(f"watch_{roll.tier}", who=roll.who)
        for feast in episode.all(FeastHeld):
            yield self._say("feast", note=feast.note, silver=feast.silver)
        spoken_to = {*episode.foes, *(r.target.id for r in episode.rolls("parley") if r.target)}
        if met := _names(each.who for each in episode.all(Met) if each.who.id not in spoken_to):
            yield self._say("met", names=met)
        if episode.kind != "fight":
            yield from self._parleys(episode)
        else:
            fighters, foes = self._fighters(episode), self._kinds(episode.foes.values())
            key = "fought" if fighters and foes else "faced" if foes else "brawled"
            is_all = len(fighters) >= max(3, self._heroes)
            if fighters or foes:
                yield self._say(f"{key}_all" if is_all and foes else key, who=fighters, foes=foes)

    def _setting_out(self, episode: Episode, departure: Departed) -> Iterator[str]:
        where, party = episode.where, _names(departure.party)
        start = where.place.name if where and where.place and not where.on_road else ""
        key = "set_out_apart" if len(party) < self._heroes else "set_out"
        guides = [roll.who for roll in episode.all(Rolled) if roll.move in ("journey", "spirit")]
        going = departure.values() | {"party": party, "start": start}
        yield self._say(key, **going, guide=guides[0] if guides and party[1:] else "")
        is_lost = any(r.tier == "miss" for r in episode.all(Rolled) if r.move == "journey")
        yield from [self._say("astray")] if is_lost else []

    @staticmethod
    def _fighters(episode: Episode) -> list[str]:
        foes = episode.foes
        return _names(
            event.who
            for event in episode.events
            if isinstance(event, Rolled | MoveUsed | AllyStruck) and event.who.id not in foes
            if getattr(event, "move", "") not in _NO_BLOWS
            if (event.target and event.target.id in foes) or getattr(event, "move", "") == "fight"
        )

    def _number(self, count: int) -> str:
        return self._t.usual(f"recap.number.{count}") or str(count)

    def _counted(self, kind: str, count: int) -> str:
        """Only our own foes' plurals are known. Any other name is left as it is."""
        plurals = (
            text
            for key, text in entries(self._t.language, "recap").items()
            if key.startswith("foes.")
        )
        forms = next((each for each in plurals if fold(each.split("|")[0]) == fold(kind)), "")
        if forms:
            return self._t.format_field(count, forms)
        return self._say("several", name=kind, number=self._number(count))

    def _kinds(self, names: Iterable[str]) -> list[str]:
        """`Wolf 1` and `Wolf 2` are one kind, with their number."""
        counts = Counter(map(kind_of, names))
        return [self._counted(kind, n) if n > 1 else kind for kind, n in counts.items()]

    def _lines(self, episode: Episode) -> Iterator[str]:
        for event in episode.events:
            if isinstance(event, StoryTold) and (text := public_text(event.text)):
                yield self._say("said", who=event.by, text=text) if event.by else text
            elif isinstance(event, NoteAdded):
                is_told = isinstance(event, NoteReworded) and event.is_told
                text = unlinked(event.text)
                yield self._say("learnt", text=as_sentence(text)) if is_told else text

    def _parleys(self, episode: Episode) -> Iterator[str]:
        latest = {(r.who.id, r.target): r for r in episode.rolls("parley")}
        for roll in latest.values():
            key = f"parley_{roll.tier}" + ("" if roll.target else "_alone")
            yield self._say(key, who=roll.who, target=roll.target)

    def _ending(self, episode: Episode) -> Iterator[str]:
        yield from self._parleys(episode) if episode.kind == "fight" else ()
        yield from self._picks(episode, "feast.")
        if exposed := _names(each.who for each in episode.all(OpenToTrouble)):
            yield self._say("trouble", who=exposed)
        yield from self._ends(episode)
        is_talked_out = any(roll.tier != "miss" for roll in episode.rolls("parley"))
        is_open = episode.is_raging and not (
            episode.ends or is_talked_out or episode.has(StoryTold)
        )
        if is_open and self._fighters(episode):
            yield self._say("undecided")

    def _picks(self, episode: Episode, move: str) -> Iterator[str]:
        pickers: dict[str, list[str]] = {}
        for event in episode.all(Picked):
            for pick in (each for each in event.picks if each.startswith(move)):
                pickers.setdefault(pick, []).append(event.who.name)
        for pick, who in pickers.items():
            if own_text(pick.partition(".")[2]):
                yield self._say("picked", who=list(dict.fromkeys(who)), pick=pick)
            elif self._t.usual(f"recap.tale.pick.{pick}"):
                yield self._say(f"pick.{pick}", who=list(dict.fromkeys(who)))

    def _ends(self, episode: Episode) -> Iterator[str]:
        """By how they ended and by kind. A foe fell to whoever acted in that step."""
        doers = self._doers(episode)
        fell_at = dict(zip(map(id, episode.events), episode.actions, strict=True))
        kinds = Counter(map(kind_of, episode.foes.values()))
        alike: dict[tuple[str, str], list[Felled | Beaten]] = {}
        for end in episode.ends:
            alike.setdefault((end.kind, kind_of(end.who.name)), []).append(end)
        for (how, kind), ends in alike.items():
            count, is_one_kind = len(ends), len(kinds) == 1 and kinds[kind] > 1
            foe = self._kinds(end.who.name for end in ends)[0] if count > 1 else ends[0].who.name
            if is_one_kind:
                part = {1: "one", kinds[kind]: "both" if count == 2 else "all"}.get(count, "some")
                foe = self._say(f"count.{part}", number=self._number(count))
            by = [doers.get(fell_at[id(end)], "") for end in ends] if how == Felled.kind else []
            by = list(dict.fromkeys(by)) if all(by) else []
            key = how + ("_by" if by else "") + ("_many" if count > 1 else "")
            yield self._say(key, foe=foe, by=by)
        spared = episode.all(Spared)
        if spared and len(kinds) == 1 and len(episode.foes) > 1:
            yield self._say("spared_some", number=self._number(len(spared)), foes=spared)
        elif spared:
            yield self._say("spared", foes=self._kinds(each.who.name for each in spared))

    def _cost(self, episode: Episode) -> Iterator[str]:
        """Not of those who fell, and not harm that came when the fight was over."""
        dated = list(zip(episode.events, episode.actions, strict=True))
        fought = [at for event, at in dated if isinstance(event, Felled | Beaten | Picked)]
        lost: Counter[str] = Counter()
        for harm, action in dated if episode.kind == "fight" else ():
            if isinstance(harm, Harmed) and (
                episode.is_raging or action <= max(fought, default=action)
            ):
                lost[harm.who.name] += harm.before - harm.after
        for fallen in (each for each in episode.events if isinstance(each, Dying)):
            del lost[fallen.who.name]
        if worst := (+lost).most_common(_MOST_HURT):
            (who, hp), *others = worst
            other, more = others[0] if others else ("", "")
            yield self._say("cost", who=who, hp=hp, other=other, more=more)

    def _fates(self, episode: Episode) -> Iterator[str]:
        latest = {e.who.name: e for e in episode.events if isinstance(e, Dying | Survived | Died)}
        yield from (self._say(event.kind, who=name) for name, event in latest.items())

    def _besides(self, episode: Episode) -> Iterator[str]:
        gains: dict[tuple[str, str, str], list[str]] = {}
        for event in episode.events:
            if isinstance(event, ItemAdded | ItemDropped | GaveItem):
                to = event.target.name if isinstance(event, GaveItem) else ""
                gains.setdefault((event.kind, event.who.name, to), []).append(event.item)
        told = (event for event in episode.events if isinstance(event, _TOLD_ALONE))
        yield from dict.fromkeys(retold(self._t, event) for event in told)
        for (kind, who, to), items in gains.items():
            yield self._say(kind, who=who, to=to, items=list(dict.fromkeys(items)))
        if heard := _names(each.who for each in episode.all(Revealed)):
            yield self._say("heard_of", names=heard)


_TOLD_ALONE = (
    Scarred,
    Injured,
    Revived,
    Shifted,
    HumanityLost,
    AllyJoined,
    AllyLeft,
    Forged,
    BondTested,
    Related,
    Rebonded,
    Stopped,
    Followed,
    SceneStarted,
)
