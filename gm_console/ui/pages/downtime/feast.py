"""The Feast tab: who pays what, then each hero's picks and who is left open to trouble."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import cast

from pydantic import Field

from gm_console.engine.outcome import Outcome
from gm_console.language.values import integer
from gm_console.rules.answers import Dismiss, Pick, move_behind, useful_options
from gm_console.rules.core.command import Command
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.sharing import even_split
from gm_console.rules.core.state import Choice, Feast, GameState
from gm_console.rules.downtime.feast import (
    SILVER_PER_PICK,
    HoldFeast,
    is_feast_pick,
    is_open_to_trouble,
)
from gm_console.rules.road.groups import within_reach
from gm_console.ui.context import Context
from gm_console.ui.drawing.spans import Line, Span, fit, joined
from gm_console.ui.entries import Entries
from gm_console.ui.forms.cells import Bound, Button, Cell, CellKey, Toggle, item
from gm_console.ui.forms.fields import FieldEntries, Fields, align
from gm_console.ui.forms.layout import SPACE, Prose, Row, label, prose
from gm_console.ui.forms.list_cell import ListCell, ListItem
from gm_console.ui.forms.page import AnyPage, Page
from gm_console.ui.forms.roster import Roster
from gm_console.ui.forms.text_cells import NumberCell
from gm_console.ui.pages.core.answers import answer_to
from gm_console.ui.pages.core.moment import but_contacts, moment_rows
from gm_console.ui.requests import Do, OpenPage


class FeastEntries(Entries):
    fields: FieldEntries = Field(default_factory=dict)
    total: str | None = None
    """A total is split evenly, and a sum goes round the seats."""
    shares: dict[str, str] = Field(default_factory=dict)
    guests: dict[str, bool] = Field(default_factory=dict)

    def set_total(self, total: str) -> None:
        self.total, self.shares = total, {}


def feast_tab(context: Context) -> AnyPage:
    if _waiting(context.state):
        return FeastPicksPage(context)
    return FeastOverPage(context) if _is_just_over(context) else PayingPage(context)


def _waiting(state: GameState) -> dict[str, Choice]:
    return {c.hero: c for c in state.choices if state.feast and c.action == state.feast.action}


def _is_just_over(context: Context) -> bool:
    return bool(context.state.feast) and any(map(is_feast_pick, next(but_contacts(context), [])))


def _with_suggestions(page: AnyPage, rows: Iterable[Row]) -> list[Row]:
    """They come first on a small screen, where what comes last is out of sight."""
    return [*rows, *moment_rows(page, ())] if page.roomy else [*moment_rows(page, ()), *rows]


class PayingPage(Page[FeastEntries]):
    model, tab, is_tab = FeastEntries, "feast", True

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        if not self.state.party:
            raise Refusal("no_party")

    def is_stale(self) -> bool:
        return not self.state.party or bool(_waiting(self.state))

    def _fields(self) -> Fields:
        return Fields(self.context, HoldFeast, self.entries.fields, ["occasion"])

    def _guests(self) -> dict[str, Bound]:
        near = within_reach(self.state, [host.id] if (host := self.context.hero) else [])
        return {h.id: item(self.entries.guests, h.id, h in near) for h in self.state.party}

    def _terms(self) -> list[int]:
        total = self.entries.total
        return [SILVER_PER_PICK] if total is None else [_number(term) for term in total.split("+")]

    def _shares(self) -> dict[str, Bound]:
        party, terms, guests = self.state.party, self._terms(), self._guests()
        if terms[1:] or self.entries.shares:
            split = [*(terms if terms[1:] else ()), *[0] * len(party)]
        else:
            split = even_split(terms[0], [h.silver if guests[h.id].value else 0 for h in party])
        return {
            h.id: item(self.entries.shares, h.id, str(n))
            for h, n in zip(party, split, strict=False)
        }

    def rows(self) -> Iterator[Row]:
        t, party, entries, shares = self.t, self.state.party, self.entries, self._shares()
        typed = str(SILVER_PER_PICK) if entries.total is None else entries.total
        paid = sum(_number(share.value) for share in shares.values())
        bound = Bound(str(paid) if entries.shares else typed, entries.set_total)
        total = NumberCell("total", t("ui.feast.total"), bound, signs="+ ", hint=t("ui.feast.hint"))
        top = align([*self._fields().cells(), total], self.width)
        top[0].width = total.width = self.width if self.roomy else self.width // 2 - 1
        roster = Roster(party, [t("ui.feast.pays"), t("ui.feast.guest")], self.width - 12, least=6)
        yield from (top, SPACE, roster.header())
        for hero, guest in zip(party, self._guests().values(), strict=True):
            cells = [
                NumberCell(("share", hero.id), "", shares[hero.id], signs=""),
                Toggle(("guest", hero.id), "", guest),
            ]
            yield roster.row(hero, cells, label(t("ui.feast.purse", silver=hero.silver), "dim"))

    def footnotes(self) -> Iterator[Prose]:
        guests = self.state.feast.guests if self.state.feast else []
        if names := [self.state.hero(g.hero).name for g in guests if is_open_to_trouble(g.picked)]:
            yield prose(self.t("ui.feast.last", names=names), "warn")
        yield prose(self.t("moves.feast.rule"), "dim")

    def first_cell(self) -> CellKey:
        return "total"

    def commands(self) -> Sequence[Command]:
        payers = {id: _number(share.value) for id, share in self._shares().items()}
        if not self.entries.shares and sum(self._terms()) != sum(payers.values()):
            raise Refusal("feast_unpaid", field="total", silver=sum(payers.values()))
        guests = [id for id, guest in self._guests().items() if guest.value]
        return [self._fields().build(payers=payers, party=guests)]

    def commit_label(self) -> str:
        return self.t("ui.feast.hold")


class FeastPicksPage(Page[Entries]):
    """Each hero's picks are a `ChoiceAnswer`, as for any other choice."""

    tab, is_tab, takes_letters = "feast", True, False

    def is_stale(self) -> bool:
        return not _waiting(self.state)

    @property
    def _feast(self) -> Feast:
        return cast(Feast, self.state.feast)

    def _picks(self) -> dict[str, list[str]]:
        return {
            id: answer_to(self.context, choice).picks for id, choice in _waiting(self.state).items()
        }

    def rows(self) -> list[Row]:
        return _with_suggestions(self, self._grid())

    def _grid(self) -> Iterator[Row]:
        t, feast, waiting = self.t, self._feast, _waiting(self.state)
        picks = next(iter(waiting.values())).picks
        heading = label(
            t("ui.feast.title", note=feast.occasion, silver=feast.silver, picks=picks), "bold"
        )
        heroes = [self.state.hero(guest.hero) for guest in feast.guests]
        options = next(iter(waiting.values())).options
        is_usual = len(options) == len(HoldFeast.options)
        roster = Roster(
            heroes, self._headings(options, is_usual), self.width - 4, least=6 if is_usual else 3
        )
        rest = [Dismiss(who=[id]) for id, picked in self._picks().items() if not picked]
        settle = Button(
            "settle", t("ui.feast.settle"), action=Do([*self.commands(), *rest], by="form")
        )
        yield from ([heading, settle], SPACE, roster.header())
        for guest, hero in zip(feast.guests, heroes, strict=True):
            if not (choice := waiting.get(hero.id)):
                marks = (" ✓" if each in (guest.picked or []) else " ·" for each in options)
                yield roster.row(hero, list(map(label, map(fit, marks, roster.widths))))
                continue
            answer = answer_to(self.context, choice)
            count, mark = len(answer.picks), "»" if answer.is_from_phone else ""
            note = label(
                f"{mark}{count}/{picks}", "bad" if count > picks else "accent" if mark else "dim"
            )
            yield roster.row(
                hero, list(map(partial(self._cell, choice), choice.options, roster.widths)), note
            )
        if any(answer_to(self.context, choice).is_from_phone for choice in waiting.values()):
            yield [label(t("ui.phones.mark"), "accent")]

    def _headings(self, options: list[str], is_usual: bool) -> list[str]:
        """With a table's own options they are cut short, and the cursor's hint has the whole."""
        room = max(3, (self.width - 14) // len(options) - 1)
        headings = [self.t(f"ui.feast.{each}") for each in options]
        return headings if is_usual else [fit(each, room).rstrip() for each in headings]

    def _cell(self, choice: Choice, option: str, width: int) -> Cell:
        if option in move_behind(choice).useless_options(self.state.hero(choice.hero)):
            return label(fit(" —", width), "dim")
        answer, key, hint = (
            answer_to(self.context, choice),
            (choice.hero, option),
            self.t(f"moves.feast.{option}"),
        )

        def pick(times: int) -> None:
            picks = [*(each for each in answer.picks if each != option), *[option] * times]
            answer.pick(sorted(picks, key=choice.options.index))

        bound = Bound(answer.picks.count(option), pick)
        counts = [ListItem(n, str(n)) for n in range(min(choice.picks, 99) + 1)]
        return (
            ListCell(key, "", bound, choices=counts, hint=hint)
            if choice.repeats
            else Toggle(key, "", bound, hint=hint)
        )

    def preview(self, outcome: Outcome) -> Line:
        """The grid shows the picks. What it cannot show is what they leave out."""
        state, picks = self.state, self._picks()
        short = [id for id, c in _waiting(state).items() if 0 < len(picks[id]) < c.picks]
        living = (guest for guest in self._feast.guests if state.hero(guest.hero).status != "dead")
        unsafe = [g.hero for g in living if is_open_to_trouble(picks.get(g.hero) or g.picked)]
        warnings = {"ui.feast.gives_up": short, "recap.open_to_trouble": unsafe}
        return joined(
            Span(self.t(key, names=[state.hero(id).name for id in ids]), "warn")
            for key, ids in warnings.items()
            if ids
        )

    def footnotes(self) -> Iterator[Prose]:
        yield prose(self.t("moves.feast.rule"), "dim")

    def first_cell(self) -> CellKey:
        waiting = _waiting(self.state).items()
        return next(
            ((id, each) for id, c in waiting for each in useful_options(c, self.state.hero(id))),
            None,
        )

    def commands(self) -> Sequence[Command]:
        action = self._feast.action
        return [
            Pick(who=[id], choices=[(action, id)], options=picks)
            for id, picks in self._picks().items()
            if picks
        ]

    def commit_label(self) -> str:
        return self.t("forms.title.pick")


class FeastOverPage(Page[Entries]):
    tab, is_tab, takes_letters = "feast", True, False

    def is_stale(self) -> bool:
        return bool(_waiting(self.state)) or not _is_just_over(self.context)

    def rows(self) -> list[Row]:
        t, feast = self.t, cast(Feast, self.state.feast)
        heading = label(t("ui.feast.over", note=feast.occasion, silver=feast.silver), "bold")
        rows: list[Row] = [
            [heading, Button("another", t("ui.feast.another"), action=OpenPage(PayingPage))],
            SPACE,
        ]
        for guest in feast.guests:
            picks = [Span(t(f"moves.feast.{pick}"), "good") for pick in guest.picked or []]
            if is_open_to_trouble(guest.picked):
                picks.append(Span(t("ui.feast.trouble"), "warn"))
            name = Span(f"{self.state.hero(guest.hero).name}: ", "bold")
            rows.append(Prose([name, *joined(picks, ", ")], 2))
        return _with_suggestions(self, rows)


def _number(text: str) -> int:
    try:
        return integer("silver", text)
    except Refusal:
        return 0
