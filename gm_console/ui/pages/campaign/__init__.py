"""The campaign itself: undo, settings, the side screens, and leaving."""

from collections.abc import Iterator

from gm_console.engine.commands import Redo, Restore, SaveCheckpoint, Undo
from gm_console.rules.core.command import Command
from gm_console.rules.house.settings import Rule
from gm_console.ui.context import Context
from gm_console.ui.entries import Entries
from gm_console.ui.forms.layout import Row, prose, title
from gm_console.ui.forms.page import AnyPage, Page
from gm_console.ui.forms.part import Part
from gm_console.ui.keymap import (
    LEAVE_LESSON,
    MENU,
    OFFERS,
    QUIT_NOW,
    SAVE,
    SHARE,
    SKIP_LESSON,
    Action,
)
from gm_console.ui.pages.core.command import CommandPage
from gm_console.ui.pages.core.confirm import ConfirmPage
from gm_console.ui.requests import AskApp, Do, OpenForm, OpenLine, OpenPage, Presets, Request


class _QuitPage(Page[Entries]):
    def rows(self) -> Iterator[Row]:
        yield from (title(self.commit_label()), prose(self.t("ui.quit_saved"), "dim"))

    def commit(self) -> Request:
        return AskApp("quit")

    def commit_label(self) -> str:
        return self.t("ui.action.quit")


def _undoing(context: Context, command: type[Command], presets: Presets) -> AnyPage:
    """With no preset at all, it asks which action."""
    if not presets:
        return CommandPage(context, command, presets)
    return ConfirmPage(context, context.t("ui.action.undo"), Undo(**presets))


def _redoing(context: Context, command: type[Command], presets: Presets) -> AnyPage:
    return ConfirmPage(context, context.t("ui.action.redo"), Redo())


PART = Part(
    actions=(
        Action("undo", ("u",), OpenForm(Undo, {"number": None}, returns=True)),
        Action("redo", ("r",), OpenForm(Redo, returns=True)),
        Action("history", ("j",), AskApp("history")),
        Action("reference", ("k",), AskApp("reference")),
        Action("settings", ("g",), OpenForm(Rule)),
        # Each second key is the one in the same place on the Russian layout, or without Shift.
        Action("command", ("colon", "semicolon"), OpenLine()),
        Action("palette", ("slash", "full_stop", "ctrl+p"), AskApp("palette")),
        Action("help", ("question_mark", "comma", "f1"), AskApp("help")),
        *(
            Action(id, (), AskApp(id))
            for id in ("recap", "phones", "sheets", "language", "theme", "campaigns", "tutor")
        ),
        Action("quit", ("q",), OpenPage(_QuitPage, returns=True)),
        Action(MENU, ("space", "ctrl+o"), AskApp(MENU)),
        Action("undo_now", ("ctrl+z",), Do([Undo()]), acts_at_once=True),
        Action("redo_now", ("ctrl+y",), Do([Redo()]), acts_at_once=True),
        Action(SKIP_LESSON, ("ctrl+n",), AskApp(SKIP_LESSON), acts_at_once=True),
        Action(LEAVE_LESSON, ("ctrl+l",), AskApp(LEAVE_LESSON), acts_at_once=True),
        Action(QUIT_NOW, ("ctrl+q",), acts_at_once=True),
        Action(SHARE, ("ctrl+t",), acts_at_once=True),
        Action(SAVE, ("ctrl+s",), acts_at_once=True),
        *(Action(id, (f"f{at}",), acts_at_once=True) for at, id in enumerate(OFFERS, 6)),
    ),
    forms={Undo: _undoing, Redo: _redoing},
    related=((SaveCheckpoint, Restore),),
)
