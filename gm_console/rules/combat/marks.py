"""A word on a hero or a foe, such as tangled. It changes no number."""

from collections.abc import Sequence
from typing import Annotated

from gm_console.rules.core import limits
from gm_console.rules.core.command import Command
from gm_console.rules.core.event import Event, Someone
from gm_console.rules.core.facet import Facet, without_key
from gm_console.rules.core.fields import FIGHTERS, Who, Words
from gm_console.rules.core.names import fold, name_meant, names_like
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.turn import Turn

MARKS = Facet[dict[str, list[str]]]("marks", dict[str, list[str]], {}, without=without_key)
Marked = Annotated[list[str], Who(FIGHTERS, many=True)]
MarkText = Annotated[str, Words(source="marks")]


class MarkPut(Event, kind="marked", tone="warn"):
    party: Sequence[Someone]
    text: str


class MarkTaken(Event, kind="unmarked"):
    who: Someone
    marks: list[str]


class Mark(Command):
    verb = "mark"
    positional = ("who", "text")

    who: Marked
    text: MarkText

    def apply(self, turn: Turn) -> None:
        Words(is_name=True).check("text", self.text)
        marks, named = MARKS.of(turn.state), [turn.state.anyone(id) for id in self.who]
        fresh = [one for one in named if fold(self.text) not in map(fold, marks.get(one.id, ()))]
        if not fresh:
            raise Refusal("marked_already", field="text", who=named[0].name, text=self.text)
        for one in fresh:
            marks.setdefault(one.id, []).append(self.text)
            if len(marks[one.id]) > limits.MARKS_EACH:
                raise Refusal("mark_limit", who=one.name, limit=limits.MARKS_EACH)
        turn.say(MarkPut(party=fresh, text=self.text))


class Unmark(Command):
    """By the mark or the start of it. With no text, all of them."""

    verb = "unmark"
    positional = ("who", "text")

    who: Marked
    text: MarkText = ""

    def apply(self, turn: Turn) -> None:
        marks = MARKS.of(turn.state)
        theirs = list(dict.fromkeys(mark for id in self.who for mark in marks.get(id, ())))
        if not theirs:
            raise Refusal("no_marks", who=turn.state.anyone(self.who[0]).name)
        if self.text and not (whole := name_meant(theirs, self.text)):
            raise Refusal("unknown_thing", what="mark", name=self.text, candidates=theirs)
        meant = names_like(theirs, whole) if self.text and whole else theirs
        for id in self.who:
            own = marks.pop(id, [])
            if taken := [mark for mark in own if mark in meant]:
                turn.say(MarkTaken(who=turn.state.anyone(id), marks=taken))
            if kept := [mark for mark in own if mark not in meant]:
                marks[id] = kept
