"""Session zero for one hero: a step at a time, answered by a digit or in the player's words."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from gm_console.engine.standing import Asks
from gm_console.intake.making import STEPS, HeroChoices, HeroStep, Making
from gm_console.rules.core.base import STATS, Stat
from gm_console.rules.core.command import Command
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.state import GameState
from gm_console.text.catalogue import signed
from gm_console.text.party import stats_line
from gm_console.ui.context import Context
from gm_console.ui.drawing.offers import MOST_NUMBERED, Offer, digit_of
from gm_console.ui.drawing.spans import Line, Span, clickable, cut_short, joined, key_chip, wrap
from gm_console.ui.entries import Entries
from gm_console.ui.forms.cells import Button, Cell, CellKey, item
from gm_console.ui.forms.layout import SPACE, Prose, Ready, Row, inset, prose
from gm_console.ui.forms.page import AnyPage, Page
from gm_console.ui.forms.text_cells import TextCell
from gm_console.ui.keyboard import Key
from gm_console.ui.pages.core.sent import sent_by, sent_rows, sent_text
from gm_console.ui.pages.core.suggestions import offer_rows
from gm_console.ui.pages.zero.progress import go_to, has_play_begun
from gm_console.ui.requests import Click, InPage, OpenPage, OpenWaiting, Reply, Request

_NO_NAME_YET = "?"
_DECLINING, _FROM_A_PHONE = 4, 5


class MakingEntries(Entries, HeroChoices):
    """Its subject is the hero's place among the heroes, so undo brings it back as it was."""

    saved_as = "new hero"

    step: HeroStep = "archetype"

    def is_wanted(self, subject: str, state: GameState) -> bool:
        return subject.isdecimal() and len(state.heroes) - int(subject) in (0, 1)


class HeroStepPage(Page[MakingEntries]):
    model, keeps_entries = MakingEntries, True

    def __init__(self, context: Context, onward: Callable[[Context], AnyPage]) -> None:
        """`onward` makes the page of whatever stage has been reached."""
        super().__init__(context)
        self._onward = onward
        is_left_over = self.subject.isdecimal() and self.state.named(
            self.entries.typed.get("name", "")
        )
        if is_left_over:  # From one who was made.
            context.entries.clear(self.model, self.subject)

    @property
    def subject(self) -> str:  # type: ignore[override]
        return str(len(self.state.heroes))

    @property
    def _seat(self) -> int:
        return len(self.state.heroes) + 1

    def asks(self) -> Asks:
        return {hero.id: {"form": "hero"} for hero in self.state.party if hero.is_only_a_name}

    @property
    def _step(self) -> HeroStep:
        return self.entries.step

    @property
    def _making(self) -> Making:
        library = self.context.remembered("library", self.context.library)
        return Making(self.t, self.state, library, self.entries)

    def rows(self) -> Iterator[Row]:
        t, step, making = self.t, self._step, self._making
        if not self.entries.sent_as and (first := next(iter(self.context.sent().items()), None)):
            (hero, _), sent = first
            if not sent.comes_back:
                offer = Offer(
                    sent_text(self.context, hero, sent), OpenWaiting(), number=_FROM_A_PHONE
                )
                yield from offer_rows(self, [offer])
        heading = t("ui.zero.hero", seat=self._seat, at=STEPS.index(step) + 1, of=len(STEPS))
        archetype = making.said(making.archetype.name) if making.archetype else ""
        yield Prose(
            joined(
                filter(lambda s: s.text, [Span(heading, "accent bold"), Span(archetype, "cool")])
            )
        )
        yield from (
            SPACE,
            prose(t(f"ui.zero.ask.{step}", set=list(map(signed, making.stat_set))), "bold"),
        )
        options = [self._option(at, *each) for at, each in enumerate(making.options(step))]
        if step == "name" or (step == "stats" and not self.roomy):
            yield list(map(inset, options))
        else:
            yield from (self._fitted(line, len(options)) for line in options)
        cell = TextCell(
            step,
            t(
                "forms.label.name"
                if step == "name"
                else "ui.zero.own"
                if options
                else "ui.zero.answer"
            ),
            item(self.entries.typed, step, ""),
            placeholder=t(f"ui.zero.own_hint.{step}"),
            is_name=step != "stats",
            width=self.width,
        )
        yield from (SPACE, [cell], SPACE, self._buttons())
        shown = making.archetypes if step == "archetype" else filter(None, [making.archetype])
        if ours := [each.name for each in shown if each.invented]:
            is_all = step != "archetype" or len(ours) == len(making.archetypes)
            yield prose(
                t("ui.zero.invented") + ("" if is_all else f": {t.format_field(ours, '')}"), "dim"
            )

    def _fitted(self, line: Line, among: int) -> Ready:
        most = 2 if among > 3 or not self.roomy else 4
        return Ready(
            cut_short(
                wrap(line, self.width, 4), 1 if among > 3 and not self.roomy else most, self.width
            )
        )

    def _option(self, at: int, heading: str, about: str) -> Line:
        entries, step = self.entries, self._step
        is_ticked = {
            "moves": at not in entries.left_out,
            "stats": STATS[at % len(STATS)] in entries.best_stats,
            "name": heading == entries.typed.get(step),
        }.get(step, entries.chosen.get(step) == at)
        has_digit = at < MOST_NUMBERED and self._takes_digits
        line = [
            Span(f"{digit_of(at + 1) if has_digit else ' '}\xa0", "accent bold"),
            Span("✓\xa0" if is_ticked else "·\xa0", "good bold" if is_ticked else "dim"),
            Span(heading, "cool"),
            Span(f" {about}" if step == "stats" else f" · {about}" if about else ""),
        ]
        return clickable(line, InPage(partial(self._choose, at)))

    @property
    def _takes_digits(self) -> bool:
        """Once the player's own words have begun, a digit is one of them."""
        typed = self.entries.typed.get(self._step, "")
        return not typed or (
            (typed, "") in self._making.options(self._step) and self._step == "name"
        )

    def _buttons(self) -> list[Cell]:
        at = STEPS.index(self._step)
        actions: dict[str, Click | None] = {
            "skip": self._skip if self._step != "name" else None,
            "back": partial(self._turn_to, at - 1) if at else None,
            "only_name": self._to_name if self._step != "name" else None,
            "no_more": self._no_more if self.state.party else None,
        }
        return [
            Button(name, self.t(f"ui.zero.{name}"), action=action, number=number)
            for number, (name, action) in enumerate(actions.items(), 1)
            if action
        ]

    def _begin(self) -> None:
        go_to(self.context, "heroes")

    def _turn_to(self, at: int) -> None:
        self._begin()
        self.entries.step = self.cursor = STEPS[at]

    def _next(self) -> None:
        self._turn_to(STEPS.index(self._step) + 1)

    def _skip(self) -> None:
        self.entries.typed.pop(self._step, None)
        self.entries.chosen.pop(self._step, None)
        self._next()

    def _to_name(self) -> None:
        if self._making.archetype and self._step == "stats":
            self.entries.chosen["stats"] = 0
        self._turn_to(-1)

    def _no_more(self) -> Request:
        go_to(self.context, "pairs")
        return OpenPage(self._onward)

    def _choose(self, at: int) -> None:
        entries, step = self.entries, self._step
        if step == "name":
            entries.typed[step] = self._making.options(step)[at][0]
        elif step == "moves":
            entries.left_out = sorted(set(entries.left_out) ^ {at})
        elif step == "stats":
            self._name_best(STATS[at])
        else:
            if step == "archetype" and entries.chosen.get(step) != at:
                entries.chosen, entries.best_stats, entries.left_out = {}, [], []
            entries.typed.pop(step, None)
            entries.chosen[step] = at
            self._next()

    def _name_best(self, stat: Stat) -> None:
        """The last one takes what is left."""
        entries = self.entries
        starts_over = stat in entries.best_stats or len(entries.best_stats) == len(STATS) - 1
        entries.best_stats = [*([] if starts_over else entries.best_stats), stat]
        entries.typed.pop("stats", None)
        if len(entries.best_stats) == len(STATS) - 1:
            self.commit()

    def press(self, key: Key, cell: Cell | None) -> Reply:
        digits = [
            digit_of(n + 1)
            for n in range(min(MOST_NUMBERED, len(self._making.options(self._step))))
        ]
        if key.char in digits and self._takes_digits:
            self._choose(digits.index(key.char))
            return True
        if key.name == "space" and self._step == "stats" and len(self.entries.best_stats) == 1:
            # That digit was the first of four numbers.
            self.entries.typed["stats"] = f"{STATS.index(self.entries.best_stats.pop()) + 1} "
            return True
        if key.name == "backspace" and not self.entries.typed.get(self._step):
            self._turn_to(max(0, STEPS.index(self._step) - 1))
            return True
        return False

    def key_hints(self, cell: Cell | None) -> list[Line]:
        can_go_back = self._step != STEPS[0] and not self.entries.typed.get(self._step)
        return [key_chip("⌫", self.t("ui.zero.previous"))] if can_go_back else []

    def footnotes(self) -> Iterator[Prose]:
        """The answers so far."""
        t = self.t
        if self.context.phones and self.entries.is_blank:
            yield prose(t("ui.phones.names_only"), "accent")
        with suppress(Refusal):
            hero, stats = self._making.command(_NO_NAME_YET), self._making.stats()
            so_far = [
                stats_line(t, stats),
                hero.drive,
                t.format_field(hero.past.bond, "") if hero.past else "",
            ]
            so_far.append(", ".join(item.name for item in hero.kit))
            yield from [prose(" · ".join(filter(None, so_far)), "dim")] if any(so_far) else []

    def first_cell(self) -> CellKey:
        return self._step

    def commands(self) -> Sequence[Command]:
        if self._step != "name":
            return []
        if not (name := self.entries.typed.get("name", "").strip()):
            raise Refusal("missing", field="name")
        return [self._making.command(name)]

    def commit(self) -> Request | None:
        if self._step == "name":
            self._begin()
            return super().commit()
        self._making.command(_NO_NAME_YET)  # What was typed is checked at its own step.
        if self._step == "stats":
            self.entries.chosen["stats"] = 0
        self._next()
        return None

    def commit_label(self) -> str:
        return self.t("ui.action.add_hero" if self._step == "name" else "ui.zero.next")

    def next_page(self) -> AnyPage | None:
        """A latecomer goes through it alone."""
        go_to(self.context, "pairs" if has_play_begun(self.state) else "heroes")
        return self._onward(self.context)


class SentHeroPage(HeroStepPage):
    """A player has filled in a hero who was only a name. The GM can go back over any step."""

    keeps_entries = False

    def __init__(self, context: Context, hero: str, sent: Any) -> None:
        self._hero = hero
        super().__init__(context, lambda context: self)

    @property
    def subject(self) -> str:  # type: ignore[override]
        return f"{self._hero} sent"

    @property
    def _seat(self) -> int:
        return self.state.heroes.index(self.state.hero(self._hero)) + 1

    def suggestion(self) -> tuple[str, Any] | None:
        return sent_by(self.context, self._hero, "hero")

    def take(self, hero: str, sent: Any) -> None:
        choices = sent.choices if sent else HeroChoices()
        self.entries.typed, self.entries.chosen = choices.typed, choices.chosen
        self.entries.step = self.cursor = "name"

    def is_stale(self) -> bool:
        return not self.suggestion()

    def rows(self) -> Iterator[Row]:
        yield from sent_rows(self, _DECLINING)
        yield from super().rows()

    def _buttons(self) -> list[Cell]:
        return [each for each in super()._buttons() if each.key != "no_more"]

    def _begin(self) -> None:
        pass

    def commands(self) -> Sequence[Command]:
        return [each.with_(fills=self._hero) for each in super().commands()]

    def commit_label(self) -> str:
        return self.t("forms.apply" if self._step == "name" else "ui.zero.next")

    def next_page(self) -> AnyPage | None:
        return None
