"""The Feast tab: who pays what, then each hero's picks and who is left open to trouble."""

from collections.abc import Iterator, Sequence
from functools import partial

from gm_console.language.values import integer
from gm_console.rules.answers import Dismiss, Pick, move_behind
from gm_console.rules.core.command import Command
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.sharing import even_split
from gm_console.rules.core.state import Choice, Feast
from gm_console.rules.downtime.feast import (
    SILVER_PER_PICK,
    HoldFeast,
    is_feast_pick,
    is_open_to_trouble,
)
from gm_console.rules.road.groups import within_reach
from gm_console.ui.drawing.spans import Line, Span, fit, joined
from gm_console.ui.forms.cells import Cell, Toggle
from gm_console.ui.forms.fields import Fields, align
from gm_console.ui.forms.layout import SPACE, Prose, Row, label, prose
from gm_console.ui.forms.list_cell import ListCell, ListItem
from gm_console.ui.forms.page import Page
from gm_console.ui.forms.roster import Roster
from gm_console.ui.forms.text_cells import NumberCell
from gm_console.ui.pages.moment import before_contacts, moment_rows
from gm_console.ui.requests import Do, Request


class FeastPage(Page):
    is_left_by_suggestions = True

    def rows(self) -> Iterator[Row]:
        if self.state.feast and self._waiting():
            yield from self._under_suggestions(self._picking(self.state.feast))
        elif feast := self._just_over():
            yield from self._under_suggestions(self._result(feast))
        elif self.state.party:
            yield from self._paying()
        else:
            yield prose(self.t("ui.empty.party"), "dim")

    def _under_suggestions(self, rows: Iterator[Row]) -> list[Row]:
        """Only on a small screen, where what comes last is out of sight."""
        return [*rows, *moment_rows(self, ())] if self.roomy else [*moment_rows(self, ()), *rows]

    def _waiting(self) -> dict[str, Choice]:
        feast = self.state.feast
        return {c.hero: c for c in self.state.choices if feast and c.action == feast.action}

    def _just_over(self) -> Feast | None:
        """The feast, if its picks were the last thing done and no other has been asked for."""
        feast = self.state.feast
        if not feast or "again" in self.memory.values:
            return None
        return feast if any(map(is_feast_pick, before_contacts(self.context))) else None

    def _result(self, feast: Feast) -> Iterator[Row]:
        t = self.t
        again = partial(self.memory.values.update, again=True)
        yield [
            label(t("ui.feast.over", note=feast.occasion, silver=feast.silver), "bold"),
            self.button("another", t("ui.feast.another"), again),
        ]
        yield SPACE
        for guest in feast.guests:
            picks = [Span(t(f"moves.feast.{pick}"), "good") for pick in guest.picked or []]
            trouble = [Span(t("ui.feast.trouble"), "warn")] * is_open_to_trouble(guest.picked)
            name = Span(f"{self.state.hero(guest.hero).name}: ", "bold")
            yield Prose([name, *joined([*picks, *trouble], ", ")], 2)

    def _paying(self) -> Iterator[Row]:
        t, party = self.t, self.state.party
        self._fields = Fields(self, HoldFeast, {})
        total = NumberCell("total", t("ui.feast.total"), default=str(SILVER_PER_PICK), signs="+ ")
        total.hint = t("ui.feast.hint")
        top = [*self._fields.cells(["occasion"], aligned=False), self.add(total)]
        align(top, self.width)
        top[0].width = total.width = self.width if self.roomy else self.width // 2 - 1
        yield top
        yield SPACE
        roster = Roster(party, [t("ui.feast.pays"), t("ui.feast.guest")], self.width - 12, least=6)
        yield roster.header()
        shares = [NumberCell(f"share.{hero.id}", signs="") for hero in party]
        near = within_reach(self.state, [host.id] if (host := self.context.hero) else [])
        for hero, share in zip(party, shares, strict=True):
            guest = Toggle(f"party.{hero.id}", default=hero in near)
            purse = label(t("ui.feast.purse", silver=hero.silver), "dim")
            yield roster.row(hero, [self.add(share), self.add(guest)], purse)
        self._share_out(total, shares)

    def _share_out(self, total: NumberCell, shares: list[NumberCell]) -> None:
        """A total is split evenly, a sum goes round the seats, and typed shares make the total."""
        party, entered = self.state.party, self.memory.values
        if self.memory.typing_in == total.key:
            for share in shares:
                entered.pop(share.key, None)
        terms = [_number(term) for term in total.value.split("+")]
        typed = any(share.key in entered for share in shares)
        if typed or terms[1:]:
            split = [*terms, *[0] * len(party)] if terms[1:] else [0] * len(party)
        else:
            split = even_split(
                terms[0], [h.silver if self.value(f"party.{h.id}") else 0 for h in party]
            )
        for share, silver in zip(shares, split, strict=False):
            share.default = str(silver)
        paid = sum(_number(share.value) for share in shares)
        if typed and not terms[1:]:
            entered.pop(total.key, None)
            total.default = str(paid)
        self._unpaid = 0 if typed else sum(terms) - paid

    def _picking(self, feast: Feast) -> Iterator[Row]:
        t, waiting = self.t, self._waiting()
        picks = next(iter(waiting.values())).picks
        title = t("ui.feast.title", note=feast.occasion, silver=feast.silver, picks=picks)
        cells = [label(title, "bold"), self.button("settle", t("ui.feast.settle"), self._settle)]
        yield cells
        yield SPACE
        heroes = [self.state.hero(guest.hero) for guest in feast.guests]
        headings = [t(f"ui.feast.{option}") for option in HoldFeast.options]
        roster = Roster(heroes, headings, self.width - 4, least=6)
        yield roster.header()
        for guest, hero in zip(feast.guests, heroes, strict=True):
            if choice := waiting.get(hero.id):
                row = self._pick_cells(choice, roster.widths)
                count = len(self._picks(hero.id))
                is_sent = bool(self.context.sent_picks(hero.id, choice.action))
                tone = "bad" if count > picks else "accent" if is_sent else "dim"
                yield roster.row(hero, row, label(f"{'»' * is_sent}{count}/{picks}", tone))
            else:
                marks = (
                    " ✓" if option in (guest.picked or []) else " ·" for option in HoldFeast.options
                )
                yield roster.row(hero, list(map(label, map(fit, marks, roster.widths))))
        if any(self.context.sent_picks(id, feast.action) for id in waiting):
            yield [label(t("ui.phones.mark"), "accent")]

    def _settle(self) -> Request:
        rest = [Dismiss(who=[id]) for id in self._waiting() if not self._picks(id)]
        return Do([*self.commands(), *rest], by="button")

    def _pick_cells(self, choice: Choice, widths: list[int]) -> list[Cell]:
        useless = move_behind(choice).useless_options(self.state.hero(choice.hero))
        row: list[Cell] = []
        sent = self.context.sent_picks(choice.hero, choice.action)
        is_touched = any(f"{each}.{choice.hero}" in self.memory.values for each in choice.options)
        if not is_touched:  # Once the GM has had a hand in the row, a phone changes it no more.
            self.memory.values[f"sent.{choice.hero}"] = sent
        theirs = self.memory.values.get(f"sent.{choice.hero}", [])
        for option, width in zip(choice.options, widths, strict=True):
            key, hint = f"{option}.{choice.hero}", self.t(f"moves.feast.{option}")
            if option in useless:
                row.append(label(fit(" —", width), "dim"))
            elif choice.repeats:
                counts = [ListItem(n, str(n)) for n in range(min(choice.picks, 99) + 1)]
                row.append(
                    self.add(ListCell(key, default=theirs.count(option), choices=counts, hint=hint))
                )
            else:
                row.append(self.add(Toggle(key, default=option in theirs, hint=hint)))
        return row

    def _picks(self, hero: str) -> list[str]:
        return [o for o in HoldFeast.options for _ in range(self.value(f"{o}.{hero}") or 0)]

    @property
    def holds_answers(self) -> bool:
        touched = {key.partition(".")[0] for key in self.memory.values}
        return bool(self._waiting() and touched & set(HoldFeast.options))

    def draft_is_for(self) -> object:
        return next((choice.action for choice in self._waiting().values()), None)

    def preview(self) -> Line:
        feast, waiting = self.state.feast, self._waiting()
        if not feast or not waiting or self.refusal or isinstance(self.dry_run(), Refusal):
            return super().preview()
        # The grid shows the picks. What it cannot show is what they leave out.
        guests = {
            hero.name: self._picks(hero.id) or guest.picked
            for guest in feast.guests
            if (hero := self.state.hero(guest.hero)).status != "dead"
        }
        short = [
            self.state.hero(id).name
            for id, c in waiting.items()
            if 0 < len(self._picks(id)) < c.picks
        ]
        warnings = {
            "ui.feast.gives_up": short,
            "recap.open_to_trouble": [
                name for name, picks in guests.items() if is_open_to_trouble(picks)
            ],
        }
        return joined(
            Span(self.t(key, names=names), "warn") for key, names in warnings.items() if names
        )

    def footnotes(self) -> Iterator[Prose]:
        feast = self.state.feast
        if self._just_over() and not self._waiting():
            return
        if feast and not self._waiting():
            unsafe = [g.hero for g in feast.guests if is_open_to_trouble(g.picked)]
            if names := [self.state.hero(id).name for id in unsafe]:
                yield prose(self.t("ui.feast.last", names=names), "warn")
        yield prose(self.t("moves.feast.rule"), "dim")

    def first_cell(self) -> str | None:
        picks = (f"{option}.{id}" for id in self._waiting() for option in HoldFeast.options)
        return next((key for key in picks if self.value(key) is not None), "total")

    def commands(self) -> Sequence[Command]:
        if waiting := self._waiting():
            return [
                Pick(who=[id], choices=[(choice.action, id)], options=self._picks(id))
                for id, choice in waiting.items()
                if self._picks(id)
            ]
        if not (party := self.state.party) or self._just_over():
            return []
        payers = {hero.id: _number(self.value(f"share.{hero.id}")) for hero in party}
        if self._unpaid:
            raise Refusal("feast_unpaid", field="total", silver=sum(payers.values()))
        guests = [hero.id for hero in party if self.value(f"party.{hero.id}")]
        return [self._fields.build(payers=payers, party=guests)]

    def commit_label(self) -> str:
        if self._just_over() and not self._waiting():
            return ""
        return self.t("forms.title.pick" if self._waiting() else "ui.feast.hold")


def _number(text: str) -> int:
    try:
        return integer("silver", text)
    except Refusal:
        return 0
