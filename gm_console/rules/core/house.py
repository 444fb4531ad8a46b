"""What one table has changed in the game's moves, closing questions and options."""

from typing import Literal

from pydantic import Field

from gm_console.rules.core.base import Model, Stat
from gm_console.rules.core.facet import Facet
from gm_console.rules.core.names import name_meant
from gm_console.rules.core.refusal import Refusal

OWN = "own:"
"""Begins the key of a table's own question or option. The rest is its name or its text, so a
history can still be read after it is dropped.
"""
FOE, CHANGED, DRIVE = "foe", "changed", "drive"
Open = Literal["feast", "journey"]
"""The moves that a table may add options to."""


def own_key(text: str) -> str:
    return OWN + text


def own_text(key: str) -> str:
    """Empty for one of the game's."""
    return key.removeprefix(OWN) if key.startswith(OWN) else ""


class Rewording(Model):
    """What is empty stays as the game has it."""

    stat: Stat | None = None
    name: str = ""
    text: str = ""
    strong: str = ""
    weak: str = ""
    miss: str = ""
    questions: list[str] = Field(default_factory=list)


class Question(Model):
    key: str
    text: str = ""
    """Empty for one of the game's in its usual words."""
    shared: bool = False
    """Whether one yes serves the whole party."""


GAME_QUESTIONS = {
    each.key: each
    for each in (
        Question.model_construct(key=FOE, shared=True),
        Question.model_construct(key=CHANGED),
        Question.model_construct(key=DRIVE),
    )
}


class House(Model):
    moves: dict[str, Rewording] = Field(default_factory=dict)
    """By the move's id."""
    written: list[Question] = Field(default_factory=list)
    """Questions that were added, and the game's that were reworded."""
    dropped: list[str] = Field(default_factory=list)
    """The game's questions that are not asked."""
    options: dict[Open, list[str]] = Field(default_factory=dict)

    @property
    def questions(self) -> list[Question]:
        """Those that End of Session asks, in order."""
        asked = GAME_QUESTIONS | {each.key: each for each in self.written}
        return [each for key, each in asked.items() if key not in self.dropped]

    def stat_of(self, move: str) -> Stat | None:
        """Spirit Paths are a journey, so they follow its stat unless they have their own."""
        moves = (move, "journey") if move == "spirit" else (move,)
        return next(filter(None, (self.moves[id].stat for id in moves if id in self.moves)), None)

    def name_of(self, move: str) -> str:
        return self.moves[move].name if move in self.moves else ""

    def options_of(self, verb: str) -> list[str]:
        return [own_key(text) for key, own in self.options.items() if key == verb for text in own]


def question_meant(house: House, typed: str) -> Question:
    asked = {own_text(each.key) or each.key: each for each in house.questions}
    if name := name_meant(asked, typed):
        return asked[name]
    raise Refusal("unknown_question", name=typed, candidates=[each.key for each in asked.values()])


HOUSE = Facet[House]("house", House, dict(House.model_construct()), bulky=True)
