"""Rewording the game's moves, and adding options to a feast or a journey."""

from typing import Annotated, get_args

from gm_console.rules.core import limits
from gm_console.rules.core.base import TIERS, Stat
from gm_console.rules.core.choosing import checked_options
from gm_console.rules.core.command import Command
from gm_console.rules.core.event import Event
from gm_console.rules.core.fields import MaybePhrase, MaybeStat, Option, Phrase, Role, Words
from gm_console.rules.core.house import HOUSE, Open, Rewording
from gm_console.rules.core.names import clauses_of, fold, is_visible, name_meant
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.rolling import RollCommand
from gm_console.rules.core.turn import Turn
from gm_console.rules.moves import MOVE_COMMANDS, MOVES, Move

MoveId = Annotated[str, Words(is_name=True, source="game moves", runs_on=True)]
_TEXTS = ("name", "text", *TIERS)


class MoveSet(Event, kind="move_set"):
    move: str
    fields: list[str]
    stat: Stat | None
    name: str = ""


class MoveReset(Event, kind="move_reset"):
    move: str


class OptionAdded(Event, kind="option_added"):
    move: str
    text: str


class OptionDropped(OptionAdded, kind="option_dropped"):
    pass


def move_of(id: str) -> Move:
    if not (move := next((each for each in MOVES if each.id == id), None)):
        raise Refusal("not_a_game_move", field="move", name=id)
    return move


def takes_stat(move: Move) -> bool:
    """Those whose stat is named at each roll do not. For Animal Form it is its moves' stat."""
    command = move.commands[0] if move.commands else None
    is_rolled = command and issubclass(command, RollCommand) and "stat" not in command.slots()
    return bool(is_rolled) or move.id == "shift"


class SetMove(Command):
    """What it is not given stays as it was, and an empty text goes back to the usual."""

    verb = "move set"
    positional = ("move", "text")
    is_play = False

    move: MoveId
    text: Annotated[str | None, Words(runs_on=True), Role.PROSE] = None
    stat: MaybeStat = None
    name: MaybePhrase = None
    strong: MaybePhrase = None
    weak: MaybePhrase = None
    miss: MaybePhrase = None
    questions: MaybePhrase = None

    def apply(self, turn: Turn) -> None:
        move, house = move_of(self.move), HOUSE.of(turn.state)
        if not (given := self.given("stat", *_TEXTS, "questions")):
            raise Refusal("nothing_to_set")
        if self.stat and not takes_stat(move):
            raise Refusal("move_takes_no_stat", field="stat", move=move.id)
        if self.questions and move.id == "end":
            raise Refusal("questions_are_added", field="questions")
        if self.name:
            Words(is_name=True).check("name", self.name)
            others = (each.name for id, each in house.moves.items() if id != move.id)
            if fold(self.name) in map(fold, others):
                raise Refusal("name_taken", field="name", name=self.name)
        changes = {name: " ".join(given[name].split()) for name in _TEXTS if name in given}
        new = house.moves.get(move.id, Rewording()).model_copy(update=changes)
        if self.stat:
            is_usual = self.stat == move.stat and not (
                move.id == "spirit" and house.stat_of("journey")
            )
            new.stat = None if is_usual else self.stat
        if self.questions is not None:
            new.questions = clauses_of(self.questions)
            if len(new.questions) > limits.QUESTIONS:
                raise Refusal("question_limit", field="questions", limit=limits.QUESTIONS)
        house.moves[move.id] = new
        if new == Rewording():
            del house.moves[move.id]
        reworded = [name for name in given if name not in ("stat", "name")]
        turn.say(
            MoveSet(
                move=move.id, fields=reworded, stat=self.stat, name=new.name if self.name else ""
            )
        )


class ResetMove(Command):
    verb = "move reset"
    positional = ("move",)
    is_play = False

    move: MoveId

    def apply(self, turn: Turn) -> None:
        if not HOUSE.of(turn.state).moves.pop(move_of(self.move).id, None):
            raise Refusal("move_unchanged", field="move", move=self.move)
        turn.say(MoveReset(move=self.move))


class AddOption(Command):
    """It changes no number."""

    verb = "option add"
    positional = ("move", "text")
    is_play = False

    move: Annotated[Open, Option(get_args(Open))]
    text: Phrase

    def apply(self, turn: Turn) -> None:
        options, text = HOUSE.of(turn.state).options, " ".join(self.text.split())
        if not is_visible(text):
            raise Refusal("missing", field="text")
        games = len(getattr(MOVE_COMMANDS[self.move], "options", ()))
        options[self.move] = checked_options("text", [*options.get(self.move, ()), text], games)
        turn.say(OptionAdded(move=self.move, text=text))


class DropOption(AddOption):
    """A choice that is waiting keeps it."""

    verb = "option drop"

    text: Annotated[str, Words(source="own options")]

    def apply(self, turn: Turn) -> None:
        options = HOUSE.of(turn.state).options
        own = options.get(self.move, [])
        if not (text := name_meant(own, self.text)):
            raise Refusal("unknown_option", field="text", name=self.text, candidates=own)
        own.remove(text)
        if not own:
            del options[self.move]
        turn.say(OptionDropped(move=self.move, text=text))
