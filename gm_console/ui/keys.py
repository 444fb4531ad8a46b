"""The one list of the dashboard's actions and their keys. The hints, help and palette read it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from gm_console.engine.commands import Amend, Redo, Undo
from gm_console.rules.core.refusal import Refusal
from gm_console.ui import pages

if TYPE_CHECKING:
    from gm_console.ui.controller import Controller

Run = Callable[["Controller"], object]
_SHOWN_AS = {"colon": ":", "question_mark": "?", "plus": "+", "ctrl+p": "^p"}


@dataclass(frozen=True)
class Action:
    id: str
    """Also its name in the `ui.action` catalogue."""
    keys: tuple[str, ...]
    run: Run

    @property
    def key(self) -> str:
        return _SHOWN_AS.get(self.keys[0], self.keys[0]) if self.keys else ""


def _form(verb: str, **presets: object) -> Run:
    return lambda controller: controller.open_form(verb, None, **presets)


def _tab(name: str) -> Run:
    return lambda controller: controller.open_tab(name)


def _of_app(id: str, *keys: str) -> Action:
    return Action(id, keys, lambda controller: controller.ask_app(id))


def _afterthought(word: str) -> Run:
    def run(controller: "Controller") -> None:
        if getattr(controller.campaign.amendable(), word):
            raise Refusal("already_amended", field=word)
        try:
            controller.do([Amend(words={word: True})])
        except Refusal as refusal:
            if refusal.code != "need_dice":
                raise
            # The better result calls for dice that nobody has rolled yet.
            page = pages.amend.AmendPage(controller, False, **{word: True})
            page.refusal, page.cursor = refusal, f"fight.{refusal.details['field']}"
            controller.open(page)

    return run


ACTIONS = {
    action.id: action
    for action in (
        Action("damage", ("d",), _form("hit")),
        Action("heal", ("h",), _form("heal")),
        Action("move", ("m",), lambda controller: controller.open(pages.move.MovePage(controller))),
        Action("injury", ("i",), _form("injure")),
        Action("supplies", ("s",), _form("supplies")),
        Action("foes", ("o",), _form("foe add")),
        Action("travel", ("t",), _tab("travel")),
        Action("camp", ("c",), _tab("camp")),
        Action("watch", ("w",), _form("watch")),
        Action("feast", ("f",), _tab("feast")),
        Action("end", ("e",), _tab("end")),
        Action("note", ("n",), _form("note")),
        Action("sheet", ("v",), _tab("sheet")),
        Action("bonds", ("b",), _tab("bonds")),
        Action("add_hero", ("plus", "equals_sign"), _form("hero add")),
        Action("waiting", ("y",), lambda controller: controller.open_waiting()),
        Action("fate", ("x",), _afterthought("fate")),
        Action("pull", ("p",), _afterthought("pull")),
        Action("late_aid", ("a",), _form("amend", late_aid=True)),
        Action("correct", ("z",), _form("amend")),
        Action("undo", ("u", "ctrl+z"), lambda controller: controller.do([Undo()])),
        Action("redo", ("r", "ctrl+y"), lambda controller: controller.do([Redo()])),
        Action(
            "command", ("colon", "semicolon"), lambda controller: controller.command_line.open()
        ),
        Action("settings", ("g",), _form("rule")),
        _of_app("history", "j"),
        _of_app("reference", "k"),
        _of_app("recap"),
        _of_app("language", "l"),
        _of_app("theme"),
        _of_app("campaigns"),
        # On the Russian layout the keys of `/` and `?` type `.` and `,`.
        _of_app("palette", "ctrl+p", "slash", "full_stop"),
        _of_app("help", "question_mark", "comma", "f1"),
        _of_app("quit", "q", "ctrl+q"),
    )
}


def action_for(key: str) -> Action | None:
    return next((action for action in ACTIONS.values() if key in action.keys), None)
