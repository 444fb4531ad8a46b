"""A hero's answer to a choice, whether the GM entered it or their player sent it."""

from typing import Any

from pydantic import Field

from gm_console.rules.core.state import Choice, GameState
from gm_console.ui.context import Context
from gm_console.ui.entries import Entries
from gm_console.ui.forms.fields import FieldEntries


class ChoiceAnswer(Entries):
    saved_as = "choice"

    picks: list[str] = Field(default_factory=list)
    is_from_phone: bool = False
    twist: str | None = None
    figures: FieldEntries = Field(default_factory=dict)
    figures_sent: dict[str, str] = Field(default_factory=dict)

    def pick(self, picks: list[str]) -> None:
        """Once the GM has had a hand in it, a phone changes it no more."""
        self.picks, self.is_from_phone = picks, False

    def is_wanted(self, subject: str, state: GameState) -> bool:
        return subject in map(subject_of, state.choices)


def subject_of(choice: Choice) -> str:
    return f"{choice.action} {choice.hero}"


def answer_to(context: Context, choice: Choice) -> ChoiceAnswer:
    return context.entries.of(ChoiceAnswer, subject_of(choice))


def hear_picks(context: Context, hero: str, sent: Any) -> None:
    for choice in (choice for choice in context.state.choices if choice.hero == hero):
        answer = answer_to(context, choice)
        is_for_it = sent is None or (sent.kind == "pick" and sent.action == choice.action)
        if is_for_it and (answer.is_from_phone or not answer.picks):
            answer.picks, answer.is_from_phone = list(sent.options) if sent else [], bool(sent)
            theirs = {name: str(n) for name, n in sent.figures.items()} if sent else {}
            own = {k: v for k, v in answer.figures.items() if v != answer.figures_sent.get(k)}
            answer.figures, answer.figures_sent = {**theirs, **own}, theirs
