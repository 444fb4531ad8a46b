"""The questions that a table asks at End of Session."""

from typing import Annotated

from gm_console.rules.core import limits
from gm_console.rules.core.command import Command
from gm_console.rules.core.event import Event
from gm_console.rules.core.fields import Switch, Words
from gm_console.rules.core.house import GAME_QUESTIONS, HOUSE, Question, own_key, question_meant
from gm_console.rules.core.names import fold
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.turn import Turn

QuestionName = Annotated[str, Words(is_name=True, source="questions")]


class QuestionAdded(Event, kind="question_added"):
    question: str
    text: str
    shared: bool


class QuestionDropped(Event, kind="question_dropped"):
    question: str


class AddQuestion(Command):
    """Under a name that is there already it rewords that one. With no text, one of the game's is
    asked again in its usual words.
    """

    verb = "question add"
    positional = ("name", "text")
    is_play = False

    name: QuestionName
    text: Annotated[str | None, Words(runs_on=True)] = None
    shared: Switch = False

    def apply(self, turn: Turn) -> None:
        house, text = HOUSE.of(turn.state), " ".join((self.text or "").split())
        if usual := GAME_QUESTIONS.get(self.name):
            if self.shared and not usual.shared:
                raise Refusal("question_is_personal", field="shared", question=self.name)
            new = Question(key=self.name, text=text, shared=usual.shared)
        elif not text:
            raise Refusal("missing", field="text")
        elif {",", ":"} & set(self.name):
            raise Refusal("question_name", field="name")
        else:
            new = Question(key=own_key(self.name.strip()), text=text, shared=self.shared)
        written = {fold(each.key): each for each in house.written} | {fold(new.key): new}
        house.written = [each for each in written.values() if each.text]
        house.dropped = [key for key in house.dropped if key != new.key]
        if len(house.questions) > limits.QUESTIONS:
            raise Refusal("question_limit", limit=limits.QUESTIONS)
        turn.say(QuestionAdded(question=new.key, text=text, shared=new.shared))


class DropQuestion(Command):
    verb = "question drop"
    positional = ("name",)
    is_play = False

    name: QuestionName

    def apply(self, turn: Turn) -> None:
        house = HOUSE.of(turn.state)
        key = question_meant(house, self.name).key
        house.written = [each for each in house.written if each.key != key]
        house.dropped += [key] if key in GAME_QUESTIONS else []
        turn.say(QuestionDropped(question=key))
