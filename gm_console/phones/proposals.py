"""What a player can send. It only ever fills in a form of the GM's."""

from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter, model_validator

from gm_console.engine.sheets import SeenSheet, Standing
from gm_console.rules.core import limits
from gm_console.rules.core.base import Model
from gm_console.rules.core.house import GAME_QUESTIONS, OWN, own_text
from gm_console.rules.core.names import CONTROL, OVERRIDE
from gm_console.rules.downtime.session import Gain

Verdict = Literal["sent", "taken", "dropped", "declined"]
Word = Annotated[str, Field(max_length=limits.NAME)]
OptionKey = Annotated[str, Field(max_length=len(OWN) + limits.OPTION_TEXT)]
LONGEST_PHRASE = 200


class _Sent(Model):
    id: Annotated[str, Field(min_length=1, max_length=40)]
    """Made by the phone, so that one which arrives twice is known."""

    def says_the_same(self, other: "_Sent") -> bool:
        return self.model_dump(exclude={"id"}) == other.model_dump(exclude={"id"})


class SentAnswers(_Sent):
    kind: Literal["end"]
    session: int
    gains: dict[str, Gain]
    """By question. A phone sends each as a key of its own, and one left out is a no."""
    other: Word = ""
    phrase: Annotated[str, Field(max_length=LONGEST_PHRASE)] = ""
    """How they now stand with that companion."""

    @model_validator(mode="before")
    @classmethod
    def _gather_gains(cls, sent: dict[str, Any]) -> dict[str, Any]:
        gains = {key: gain for key, gain in sent.items() if key in GAME_QUESTIONS or own_text(key)}
        return {"gains": gains} | {key: value for key, value in sent.items() if key not in gains}

    def is_current(self, standing: Standing) -> bool:
        return self.session == standing.session

    def fits(self, sheet: SeenSheet) -> bool:
        if self.gains.keys() - {each.key for each in sheet.standing.questions}:
            return False
        if sheet.hero.fate is None and "fate" in self.gains.values():
            return False
        if CONTROL.search(self.phrase) or OVERRIDE.search(self.phrase):
            return False
        companions = [each.id for each in sheet.standing.targets if each.role == "hero"]
        return not self.phrase.strip() or self.other in companions


class SentPicks(_Sent):
    kind: Literal["pick"]
    action: int
    options: Annotated[list[OptionKey], Field(min_length=1, max_length=99)]

    def is_current(self, standing: Standing) -> bool:
        return any(choice.action == self.action for choice in standing.choices)

    def fits(self, sheet: SeenSheet) -> bool:
        return any(
            choice.action == self.action
            and set(self.options) <= set(choice.options)
            and len(self.options) <= choice.picks
            and (choice.repeats or len(set(self.options)) == len(self.options))
            for choice in sheet.standing.choices
        )


class SentMove(_Sent):
    kind: Literal["move"]
    turn: Word
    verb: Word
    name: Word = ""
    stat: Word = ""
    target: Word = ""
    dice: Annotated[int, Field(ge=2, le=12)] | None = None
    damage: Annotated[int, Field(ge=0, le=999)] | None = None
    ranged: bool = False
    fate: bool = False

    def is_current(self, standing: Standing) -> bool:
        targets = ["", *(each.id for each in standing.targets)]
        return self.turn == standing.turn and self.target in targets

    def fits(self, sheet: SeenSheet) -> bool:
        roles = {each.id: each.role for each in sheet.standing.targets}
        if (self.fate and not sheet.hero.fate) or (
            self.verb != "fight" and (self.ranged or self.damage is not None)
        ):
            return False
        return any(
            (move.verb, move.name, move.is_possible) == (self.verb, self.name, True)
            and self.stat in ([way.stat for way in move.ways] or [""])
            and (roles.get(self.target) in move.aims_at if self.target else not move.needs_target)
            for move in sheet.moves
        )


Proposal = SentAnswers | SentPicks | SentMove
PROPOSALS: TypeAdapter[Proposal] = TypeAdapter(Annotated[Proposal, Field(discriminator="kind")])


def slot_of(proposal: Proposal) -> str:
    """A hero has one proposal waiting in each slot, and a later one replaces it."""
    return f"pick {proposal.action}" if isinstance(proposal, SentPicks) else proposal.kind
