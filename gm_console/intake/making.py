"""A hero in the making: what each step offers, and the command that the answers come to."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypeVar, cast, get_args

from pydantic import Field

from gm_console.language.spellings import spellings
from gm_console.language.values import integer
from gm_console.rules.core.base import STATS, Model, Stat
from gm_console.rules.core.characters import Item
from gm_console.rules.core.content import (
    Archetype,
    ArchetypeMove,
    HeroPast,
    Kit,
    entry_named,
    in_language,
)
from gm_console.rules.core.fields import Number, Words
from gm_console.rules.core.names import clauses_of, fold
from gm_console.rules.core.pack import Packed
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.state import GameState
from gm_console.rules.heroes.sheet import AddHero
from gm_console.text.catalogue import Wording, signed
from gm_console.text.house import effects_text

HeroStep = Literal["archetype", "stats", "drive", "past", "gear", "moves", "name"]
STEPS: tuple[HeroStep, ...] = get_args(HeroStep)
_USUAL_SET = (2, 1, 0, -1)
"""For an archetype that gives none."""
_MOST_NAMES = 8
_COUNTED = re.compile(r"(?:([0-9]+) )?(.+?)(?: [x×]?([0-9]+))?")
_POOLS = ("supplies", "silver")


class HeroChoices(Model):
    typed: dict[HeroStep, str] = Field(default_factory=dict)
    chosen: dict[HeroStep, int] = Field(default_factory=dict)
    """What is typed comes before these."""
    best_stats: list[Stat] = Field(default_factory=list)
    left_out: list[int] = Field(default_factory=list)
    """Starting moves that were unticked."""


T = TypeVar("T")


def _words_for(pool: str) -> tuple[str, ...]:
    return (*spellings(pool), *spellings(pool, "spoken"))


class Making:
    def __init__(self, t: Wording, state: GameState, library: Packed, choices: HeroChoices) -> None:
        self._t, self._state, self._library, self._choices = t, state, library, choices
        self.archetypes = list(
            {self.said(a.name): a for a in self._library.archetypes[::-1]}.values()
        )[::-1]
        self.archetype = entry_named(self.archetypes, self._typed("archetype"))
        if not self._typed("archetype"):
            self.archetype = self._chosen("archetype", self.archetypes)
        self._offers = self.archetype or Archetype.model_construct(name={}, hp=1)

    def said(self, texts: Mapping[Any, str]) -> str:
        return in_language(texts, self._t.language)

    def _typed(self, step: HeroStep) -> str:
        return " ".join(self._choices.typed.get(step, "").split())

    def _chosen(self, step: HeroStep, options: Sequence[T]) -> T | None:
        """The pack may have been edited since."""
        at = self._choices.chosen.get(step)
        return options[at] if at is not None and at < len(options) else None

    def options(self, step: HeroStep) -> list[tuple[str, str]]:
        """The heading of each, and what more there is to say of it."""
        t, offers = self._t, self._offers
        match step:
            case "archetype":
                return [(self.said(each.name), self.said(each.about)) for each in self.archetypes]
            case "stats":
                return [(t(f"terms.stat.{s}"), signed(self.shared_out()[s])) for s in STATS]
            case "drive":
                return [(self.said(each), "") for each in offers.drives]
            case "past":
                return [
                    (self.said(p.text), t("ui.zero.bond", name=p.bond, points=p.points))
                    for p in offers.pasts
                ]
            case "gear":
                return [
                    (t.format_field(kit.items, ""), t("ui.sheet.holds", **dict(kit)))
                    for kit in offers.kits
                ]
            case "moves":
                return [(self.said(move.name), self._about(move)) for move in self._starting]
        kinds = [offers] if offers.names else self.archetypes
        names = dict.fromkeys(self.said(name) for kind in kinds for name in kind.names)
        return [(name, "") for name in names if not self._state.named(name)][:_MOST_NAMES]

    def _about(self, move: ArchetypeMove) -> str:
        does = "" if move.stat else effects_text(self._t, move.does_strong)
        for counter in self._offers.counters:  # The campaign has yet to learn their names.
            for name in counter.name.values():
                does = does.replace(name, self.said(counter.name))
        return self.said(move.text) + (f" → {does}" if does else "")

    @property
    def _starting(self) -> list[ArchetypeMove]:
        return [move for move in self._offers.moves if move.starting]

    @property
    def stat_set(self) -> list[int]:
        return sorted(self.usual_stats.values(), reverse=True)

    @property
    def usual_stats(self) -> dict[Stat, int]:
        own = self._offers.stats
        return (
            {s: own.get(s, 0) for s in STATS} if own else dict(zip(STATS, _USUAL_SET, strict=True))
        )

    def shared_out(self) -> dict[Stat, int]:
        """The set goes to the stats that were named, the best first, and then as is usual."""
        usual = sorted(STATS, key=lambda stat: -self.usual_stats[stat])
        order = dict.fromkeys([*self._choices.best_stats, *usual])
        return dict(zip(order, self.stat_set, strict=True))

    def stats(self) -> dict[Stat, int]:
        if not (typed := self._typed("stats")):
            return self.shared_out() if "stats" in self._choices.chosen else {}
        numbers = [
            integer("stat", word) for word in re.split(r"[ ,;/]+|(?<=\d)(?=[-+−])", typed) if word
        ]
        if len(numbers) != len(STATS):
            raise Refusal("four_stats")
        for stat, number in zip(STATS, numbers, strict=True):
            AddHero.slots()[stat].spec.check(stat, number)
        return dict(zip(STATS, numbers, strict=True))

    def _past(self) -> HeroPast | None:
        """What is typed is someone's name, and after a colon what they are to the hero."""
        past = self._chosen("past", self._offers.pasts)
        if typed := self._typed("past"):
            name, _, text = (each.strip() for each in typed.partition(":"))
            Words(is_name=True).check("past", name)
            return HeroPast(bond={"en": name}, text={"en": text})
        if not past:
            return None
        said = {each: {"en": self.said(getattr(past, each))} for each in ("bond", "text")}
        return past.model_copy(update=said)

    def _kit(self) -> dict[str, Any]:
        """A number before or after a thing counts it, as in `2 torches, silver 10`."""
        kit = self._chosen("gear", self._offers.kits) or Kit()
        if not (typed := self._listed("gear")):
            items = [self._item(self.said(each), 1) for each in kit.items]
            return {"kit": items, "supplies": kit.supplies or None, "silver": kit.silver or None}
        found: dict[str, Any] = {"kit": []}
        for before, name, after in (
            cast(re.Match[str], _COUNTED.fullmatch(e)).groups() for e in typed
        ):
            count = integer("count", before or after or "1")
            if pool := next((each for each in _POOLS if fold(name) in _words_for(each)), None):
                found[pool] = count
            else:
                Number(1).check("count", count)
                found["kit"].append(self._item(name, count))
        return found

    def _item(self, name: str, count: int) -> Item:
        Words(is_name=True).check("item", name)
        if not (good := entry_named(self._library.goods, name)):
            return Item(name=name, count=count)
        return Item(
            count=count,
            **good.model_dump(exclude={"name", "price"}),
            name=in_language(good.name, good.language_for(name)),
        )

    def _listed(self, step: HeroStep) -> list[str]:
        return clauses_of(self._typed(step).replace(",", ";"))

    def command(self, name: str) -> AddHero:
        drive = self._chosen("drive", self._offers.drives)
        kept = (m for at, m in enumerate(self._starting) if at not in self._choices.left_out)
        moves = [*(self.said(move.name) for move in kept), *self._listed("moves")]
        return AddHero(
            name=name,
            archetype=self.said(self._offers.name) or self._typed("archetype") or None,
            drive=self._typed("drive") or self.said(drive or {}) or None,
            moves=list(dict.fromkeys(moves)),
            past=self._past(),
            **self._kit(),
            **cast(dict[str, Any], self.stats()),
        )
