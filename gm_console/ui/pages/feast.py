"""The Feast tab: who pays what, then each hero's picks and who is left open to trouble."""

from collections.abc import Iterator, Sequence
from functools import partial

from gm_console.engine.campaign import Outcome
from gm_console.language.values import integer
from gm_console.rules.answers import Dismiss, Pick, move_behind
from gm_console.rules.command import Command
from gm_console.rules.moves.feast import SILVER_PER_PICK, HoldFeast, even_split
from gm_console.rules.refusal import Refusal
from gm_console.rules.state import Choice, Feast
from gm_console.ui.forms import cells
from gm_console.ui.forms.cells import Cell, NumberEntry, Select, Toggle
from gm_console.ui.forms.fields import Fields, align
from gm_console.ui.forms.layout import SPACE, Prose, Row, label, prose
from gm_console.ui.forms.page import Page
from gm_console.ui.forms.roster import Roster
from gm_console.ui.spans import Line, fit


class FeastPage(Page):
    def rows(self) -> Iterator[Row]:
        if self.state.feast and self._waiting():
            yield from self._picking(self.state.feast)
        elif self.state.party:
            yield from self._paying()
        else:
            yield prose(self.t("ui.empty.party"), "dim")

    def _waiting(self) -> dict[str, Choice]:
        feast = self.state.feast
        return {c.hero: c for c in self.state.choices if feast and c.action == feast.action}

    def _paying(self) -> Iterator[Row]:
        t, party = self.t, self.state.party
        self._fields = Fields(self, HoldFeast, {})
        total = NumberEntry("total", t("ui.feast.total"), default=str(SILVER_PER_PICK), signs="")
        total.hint = t("ui.feast.hint")
        top = [*self._fields.cells(["occasion"], aligned=False), self.add(total)]
        align(top, self.width)
        yield top
        yield SPACE
        roster = Roster(party, [t("ui.feast.pays"), t("ui.feast.guest")], self.width - 12, least=6)
        yield roster.header()
        shares = {hero.id: NumberEntry(f"share.{hero.id}", signs="") for hero in party}
        for hero in party:
            guest = Toggle(f"party.{hero.id}", default=True)
            purse = label(t("ui.feast.purse", silver=hero.silver), "dim")
            yield roster.row(hero, [self.add(shares[hero.id]), self.add(guest)], purse)
        # What is left of the total is split among the guests whose share was not typed.
        typed = [cell for cell in shares.values() if cell.key in self.memory.values]
        rest = [h for h in party if shares[h.id] not in typed and self.value(f"party.{h.id}")]
        paid = sum(_number(cell) for cell in typed)
        split = even_split(max(0, _number(total) - paid), [hero.silver for hero in rest])
        for hero, share in zip(rest, split, strict=True):
            shares[hero.id].default = str(share)
        if total.key not in self.memory.values:
            total.default = str(max(SILVER_PER_PICK, paid))

    def _picking(self, feast: Feast) -> Iterator[Row]:
        t, waiting = self.t, self._waiting()
        picks = next(iter(waiting.values())).picks
        yield prose(
            t("ui.feast.title", note=feast.occasion, silver=feast.silver, picks=picks), "bold"
        )
        yield SPACE
        heroes = [self.state.hero(guest.hero) for guest in feast.guests]
        headings = [t(f"ui.feast.{option}") for option in HoldFeast.options]
        roster = Roster(heroes, headings, self.width - 4, least=6)
        yield roster.header()
        for guest, hero in zip(feast.guests, heroes, strict=True):
            if choice := waiting.get(hero.id):
                row = self._pick_cells(choice, roster.widths)
                count = len(self._picks(hero.id))
                yield roster.row(
                    hero, row, label(f"{count}/{picks}", "dim" if count <= picks else "bad")
                )
            else:
                marks = (
                    " ✓" if option in (guest.picked or []) else " ·" for option in HoldFeast.options
                )
                yield roster.row(hero, list(map(label, map(fit, marks, roster.widths))))
        picked = {g.hero: self._picks(g.hero) or g.picked or [] for g in feast.guests}
        if at_risk := [hero.name for hero in heroes if "safe" not in picked[hero.id]]:
            yield prose(t("recap.open_to_trouble", names=at_risk), "warn")
        settle = [*self.commands(), *(Dismiss(who=[id]) for id in waiting if not self._picks(id))]
        yield [
            self.button(
                "settle", t("ui.feast.settle"), partial(self.controller.attempt, settle, self)
            )
        ]

    def _pick_cells(self, choice: Choice, widths: list[int]) -> list[Cell]:
        useless = move_behind(choice).useless_options(self.state.hero(choice.hero))
        row: list[Cell] = []
        for option, width in zip(choice.options, widths, strict=True):
            key, hint = f"{option}.{choice.hero}", self.t(f"moves.feast.{option}")
            if option in useless:
                row.append(label(fit(" —", width), "dim"))
            elif choice.repeats:
                counts = [cells.Choice(n, str(n)) for n in range(min(choice.picks, 99) + 1)]
                row.append(self.add(Select(key, choices=counts, hint=hint)))
            else:
                row.append(self.add(Toggle(key, hint=hint)))
        return row

    def _picks(self, hero: str) -> list[str]:
        return [o for o in HoldFeast.options for _ in range(self.value(f"{o}.{hero}") or 0)]

    def preview(self) -> Line:
        # While picking, the grid is its own preview.
        quiet = self._waiting() and not self.refusal and isinstance(self.dry_run(), Outcome)
        return [] if quiet else super().preview()

    def footnotes(self) -> Iterator[Prose]:
        feast = self.state.feast
        if feast and not self._waiting():
            unsafe = [g.hero for g in feast.guests if "safe" not in (g.picked or [])]
            if names := [self.state.hero(id).name for id in unsafe]:
                yield prose(self.t("ui.feast.last", names=names), "warn")
        yield prose(self.t("moves.feast.rule"), "dim")

    def first_cell(self) -> str | None:
        return "total"

    def commands(self) -> Sequence[Command]:
        if waiting := self._waiting():
            return [
                Pick(who=[id], choices=[(choice.action, id)], options=self._picks(id))
                for id, choice in waiting.items()
                if self._picks(id)
            ]
        if not (party := self.state.party):
            return []
        payers = {h.id: integer("payers", self.value(f"share.{h.id}") or "0") for h in party}
        guests = [hero.id for hero in party if self.value(f"party.{hero.id}")]
        return [self._fields.build(payers=payers, party=guests)]

    def commit_label(self) -> str:
        return self.t("forms.title.pick" if self._waiting() else "ui.feast.hold")


def _number(cell: NumberEntry) -> int:
    try:
        return integer("silver", cell.value)
    except Refusal:
        return 0
