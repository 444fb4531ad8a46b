"""The one list of the dashboard's actions and their keys. The hints, help and palette read it."""

from dataclasses import dataclass

from gm_console.engine.commands import Redo, Undo
from gm_console.ui.requests import (
    Afterthought,
    AskApp,
    Do,
    OpenForm,
    OpenLine,
    OpenTab,
    OpenWaiting,
    Request,
)

_SHOWN_AS = {"colon": ":", "question_mark": "?", "plus": "+", "asterisk": "*", "ctrl+p": "^p"}


@dataclass(frozen=True)
class Action:
    id: str
    """Also its name in the `ui.action` catalogue."""
    keys: tuple[str, ...]
    request: Request

    @property
    def key(self) -> str:
        return _SHOWN_AS.get(self.keys[0], self.keys[0]) if self.keys else ""


def _of_app(id: str, *keys: str) -> Action:
    return Action(id, keys, AskApp(id))


ACTIONS = {
    action.id: action
    for action in (
        Action("damage", ("d",), OpenForm("hit")),
        Action("heal", ("h",), OpenForm("heal")),
        Action("move", ("m",), OpenForm("move")),
        Action("injury", ("i",), OpenForm("injure")),
        Action("supplies", ("s",), OpenForm("supplies")),
        Action("foes", ("o",), OpenForm("foe add")),
        Action("travel", ("t",), OpenTab("travel")),
        Action("camp", ("c",), OpenTab("camp")),
        Action("watch", ("w",), OpenForm("watch")),
        Action("feast", ("f",), OpenTab("feast")),
        Action("end", ("e",), OpenTab("end")),
        Action("note", ("n",), OpenForm("note")),
        Action("scenes", (), OpenForm("scene start")),
        Action("known", (), OpenForm("known")),
        Action("tables", ("asterisk",), OpenForm("draw")),
        Action("sheet", ("v",), OpenTab("sheet")),
        Action("bonds", ("b",), OpenTab("bonds")),
        Action("add_hero", ("plus", "equals_sign"), OpenForm("hero add")),
        Action("waiting", ("y",), OpenWaiting()),
        Action("fate", ("x",), Afterthought("fate")),
        Action("pull", ("p",), Afterthought("pull")),
        Action("late_aid", ("a",), OpenForm("amend", {"late_aid": True})),
        Action("correct", ("z",), OpenForm("amend")),
        Action("undo", ("u", "ctrl+z"), Do([Undo()])),
        Action("redo", ("r", "ctrl+y"), Do([Redo()])),
        Action("command", ("colon", "semicolon"), OpenLine()),
        Action("settings", ("g",), OpenForm("rule")),
        _of_app("history", "j"),
        _of_app("reference", "k"),
        _of_app("map", "l"),
        _of_app("cards"),
        _of_app("recap"),
        _of_app("phones"),
        _of_app("sheets"),
        _of_app("language"),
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
