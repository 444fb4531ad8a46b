"""What a form shows and takes of a suggestion from a player's phone."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from gm_console.engine.outcome import Outcome
from gm_console.rules.core.command import Command
from gm_console.rules.core.fields import Flag, Number, Words
from gm_console.ui.context import Context
from gm_console.ui.drawing.offers import Offer
from gm_console.ui.drawing.preview import foretold
from gm_console.ui.drawing.spans import Line
from gm_console.ui.entries import Entries
from gm_console.ui.forms.cells import Cell
from gm_console.ui.forms.fields import FieldEntries
from gm_console.ui.forms.layout import Prose, Row, prose
from gm_console.ui.forms.page import AnyPage, Page
from gm_console.ui.forms.roll_block import FLAGS, RollEntries
from gm_console.ui.pages.core.command import CommandPage
from gm_console.ui.pages.core.suggestions import offer_rows


def sent_by(context: Context, hero: str, slot: str, verb: str = "") -> tuple[str, Any] | None:
    sent = context.sent().get((hero, slot))
    return (hero, sent) if sent and verb in ("", getattr(sent, "verb", "")) else None


def sent_text(context: Context, hero: str, sent: Any) -> str:
    t, state = context.t, context.state
    ids = [sent.aimed_at, *getattr(sent, "filled", {}).values()]
    names = {id: one.name for id in ids if id != hero and (one := state.find(id))}
    return t(
        "ui.phones.sent", name=state.hero(hero).name, what=sent.title(t) + sent.details(t, names)
    )


def sent_rows(page: AnyPage, digit: int = 1) -> Iterator[Row]:
    """What was sent stays in sight, whatever the GM makes of it."""
    if page.entries.sent_as and (found := page.suggestion()) and (phones := page.context.phones):
        yield prose(sent_text(page.context, *found), "accent")
        decline = partial(phones.decline, page.entries.sent_as)
        yield from offer_rows(page, [Offer(page.t("ui.phones.decline"), decline, number=digit)])


def take_fields(entered: FieldEntries, command: type[Command], names: list[str], sent: Any) -> None:
    """What the player left blank is blank, and not the form's usual value."""
    for name in names:
        text, spec = sent.filled.get(name, "") if sent else "", command.slots()[name].spec
        if not sent:
            entered.pop(name, None)
        elif isinstance(spec, Flag):
            entered[name] = bool(text)
        else:
            entered[name] = text if isinstance(spec, Number | Words) else text or None


def take_roll(roll: RollEntries, sent: Any) -> None:
    roll.dice = str(sent.dice or "") if sent else ""
    roll.flags = {flag: flag in sent.filled for flag in FLAGS} if sent else {}


class SentCommandPage(CommandPage):
    def __init__(self, context: Context, hero: str, sent: Any) -> None:
        fixed = {name: sent.filled[name] for name in ["other"] if name in sent.filled}
        super().__init__(context, sent.command, {"who": hero} | fixed)
        self._key = hero, sent.slot
        self.subject = f"{hero} sent {sent.slot}"

    def suggestion(self) -> tuple[str, Any] | None:
        return sent_by(self.context, *self._key)

    def take(self, hero: str, sent: Any) -> None:
        take_fields(self.entries.fields, self.command, list(self.command.players_fields), sent)

    def is_stale(self) -> bool:
        return not self.suggestion()

    def related_row(self) -> list[Cell]:
        return []

    def rows(self) -> Iterator[Row]:
        yield from sent_rows(self)
        yield from super().rows()


class SentAfterthoughtPage(Page[Entries]):
    def __init__(self, context: Context, hero: str, sent: Any) -> None:
        super().__init__(context)
        self._key, self.subject = (hero, sent.slot), f"{hero} sent {sent.slot}"

    def suggestion(self) -> tuple[str, Any] | None:
        return sent_by(self.context, *self._key)

    def is_stale(self) -> bool:
        return not self.suggestion()

    def rows(self) -> Iterator[Row]:
        yield from sent_rows(self)
        if isinstance(outcome := self.outcome(), Outcome):
            yield Prose(foretold(self.t, outcome), 2)

    def preview(self, outcome: Outcome) -> Line:
        """It stands among the rows, where there is room for all of it."""
        return []

    def commands(self) -> Sequence[Command]:
        return [found[1].amendment] if (found := self.suggestion()) else []

    def commit_label(self) -> str:
        return self.t("forms.apply")
