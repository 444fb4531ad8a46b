"""Reading the names of the game's moves and questions, and a table's answers to its own."""

from functools import cache

from gm_console.language.people import find_all
from gm_console.language.spellings import keyword, spellings
from gm_console.language.tokens import Token
from gm_console.rules.core.fields import Who
from gm_console.rules.core.house import GAME_QUESTIONS, HOUSE, own_text
from gm_console.rules.core.names import fold, names_like
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.state import GameState
from gm_console.rules.moves import MOVES
from gm_console.text.catalogue import LANGUAGES, Wording


@cache
def _usual_names() -> dict[str, str]:
    """Each move's id, by its name and its verb in either language."""
    wordings = list(map(Wording, LANGUAGES))
    verbs = [move for move in MOVES if move.commands and move.commands[0].verb == move.id]
    names = {fold(t.word(move.id, "verbs")): move.id for move in verbs for t in wordings}
    return names | {fold(t(f"moves.{move.id}.name")): move.id for move in MOVES for t in wordings}


def _names(state: GameState) -> dict[str, str]:
    renamed = {fold(own.name): id for id, own in HOUSE.of(state).moves.items() if own.name}
    return _usual_names() | renamed


def game_move_meant(state: GameState, typed: str) -> str:
    words = {each: move.id for move in MOVES for each in spellings(move.id)}
    names = words | _names(state)
    found = list(dict.fromkeys(names[name] for name in names_like(names, typed.replace("’", "'"))))
    if found[1:]:
        raise Refusal("unclear_move", field="move", name=typed, moves=found)
    if not found:
        raise Refusal("not_a_game_move", field="move", name=typed)
    return found[0]


def check_not_a_game_move(state: GameState, name: str) -> str:
    if id := _names(state).get(fold(name).replace("’", "'")):
        raise Refusal("is_a_game_move", field="name", move=id)
    return name


def with_usual_name(state: GameState, line: str) -> str:
    """A line may begin with the name that the table has given a move."""
    words = line.split()
    for id, own in HOUSE.of(state).moves.items():
        length = len(own.name.split())
        if length and fold(" ".join(words[:length])) == fold(own.name):
            return " ".join([Wording("en")(f"moves.{id}.name"), *line.split(None, length)[length:]])
    return line


def question_named(typed: str) -> str:
    """The key of one of the game's, in either language; or else the name as it is."""
    return keyword(Token.of(typed), GAME_QUESTIONS) or typed


def yeses_in(token: Token, state: GameState) -> dict[str, list[str]]:
    """`Lore,Oath:Ann,Bob`: a hero after a comma goes with the question before."""
    found: dict[str, list[str]] = {}
    asked = [own_text(each.key) or each.key for each in HOUSE.of(state).questions]
    last: list[str] = []
    for part in [] if keyword(token, ["none"]) else token.split(","):
        first, *who = part.split(":", 1)
        name = question_named(first.text.strip())
        is_hero = last and not who and (state.named(name) or not names_like(asked, name))
        if is_hero and fold(name) not in map(fold, asked):
            who = [first]
        else:
            last = found.setdefault(name, [])
        last += [hero.id for each in who for hero in find_all(state, each, Who(many=True))]
    return found
