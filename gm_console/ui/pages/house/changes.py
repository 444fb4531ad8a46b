"""A line for each thing that the table has changed, to edit it or put it back."""

from collections.abc import Iterator
from typing import NamedTuple

from rich.cells import cell_len

from gm_console.rules.actions.playbook import PLAYBOOK, DropMove
from gm_console.rules.core.command import Command
from gm_console.rules.core.house import HOUSE, own_text
from gm_console.rules.core.state import Settings
from gm_console.rules.house.moves import AddOption, DropOption, ResetMove, SetMove
from gm_console.rules.house.questions import AddQuestion, DropQuestion
from gm_console.rules.house.settings import SETTINGS, Rule
from gm_console.ui.context import Context
from gm_console.ui.drawing.spans import Span, fit_line, width_of
from gm_console.ui.forms.cells import CellKey, Link, ListedLine
from gm_console.ui.forms.layout import GAP, SPACE, Row, inset
from gm_console.ui.pages.actions.playbook import editing
from gm_console.ui.requests import Do, OpenForm, Request


class Changed(NamedTuple):
    name: str
    about: str
    edit: Request | None
    reset: Command


def _changes(context: Context) -> Iterator[Changed]:
    t, state = context.t, context.state
    house = HOUSE.of(state)
    for name, value in state.settings:
        if value != (usual := Settings.model_fields[name].default):
            now, was = (t.get(f"terms.option.{each}") or each for each in (value, usual))
            about = t("ui.house.setting", now=now, usual=was)
            reset = Rule(setting=name, value=str(usual))
            yield Changed(t(f"terms.option.{name}"), about, None, reset)
    for id, own in house.moves.items():
        parts = [own.name, t(f"terms.stat.{own.stat}") if own.stat else ""]
        is_reworded = own.model_dump(exclude_defaults=True, exclude={"name", "stat"})
        about = ", ".join(filter(None, [*parts, t("ui.house.reworded") if is_reworded else ""]))
        edit = OpenForm(SetMove, {"move": id}, returns=True)
        yield Changed(t.format_field(id, "move"), about, edit, ResetMove(move=id))
    for move in PLAYBOOK.of(state):
        name = move.name["en"]
        yield Changed(name, t("ui.house.own_move"), editing(context, name), DropMove(name=name))
    for each in house.written:
        name = own_text(each.key) or each.key
        presets = {
            "name": own_text(each.key) or t.word(name),
            "text": each.text,
            "shared": each.shared,
        }
        back = DropQuestion(name=name) if own_text(each.key) else AddQuestion(name=name)
        edit = OpenForm(AddQuestion, presets, returns=True)
        yield Changed(t(f"terms.question.{each.key}"), each.text, edit, back)
    for key in house.dropped:
        about = t("ui.house.not_asked")
        yield Changed(t(f"terms.question.{key}"), about, None, AddQuestion(name=key))
    for verb, texts in house.options.items():
        for text in texts:
            edit = OpenForm(AddOption, {"move": verb, "text": text}, returns=True)
            yield Changed(t(f"moves.{verb}.name"), text, edit, DropOption(move=verb, text=text))


def first_change(context: Context) -> CellKey:
    """Never a button that resets, which a stray Enter would press."""
    edited = (("edit", each.reset) for each in _changes(context) if each.edit)
    return next((repr(key) for key in edited), next(iter(SETTINGS)))


def change_rows(context: Context, width: int) -> Iterator[Row]:
    t, changes = context.t, list(_changes(context))
    for each in changes:
        reset = Link(repr(each.reset), t("ui.house.reset"), action=Do([each.reset], by="aside"))
        name = each.name[:1].upper() + each.name[1:]
        line = [Span(name, "cool"), Span(f": {each.about}")]
        line = fit_line(line, width - cell_len(reset.label) - GAP)
        key, edit = repr(("edit", each.reset)), t("ui.house.edit")
        if each.edit:
            yield [ListedLine(key, edit, action=each.edit, line=line, width=width_of(line)), reset]
        else:
            yield [inset(line), reset]
    yield from [SPACE] if changes else []
