"""A table's own wording of moves, questions and options, wherever the catalogue's would stand."""

from collections.abc import Callable, Sequence

from gm_console.engine.public_text import public_text
from gm_console.rules.core.base import STATS, TIERS, Stat
from gm_console.rules.core.content import Content
from gm_console.rules.core.house import GAME_QUESTIONS, HOUSE, House, own_text
from gm_console.rules.core.move_effects import KINDS, Effect, effects_in
from gm_console.rules.core.state import GameState
from gm_console.rules.moves import Move
from gm_console.text.catalogue import Wording

BETWEEN_QUESTIONS = "|"


def speak_for(t: Wording, state: Callable[[], GameState], to_players: bool = False) -> Wording:
    """From now on `t` uses that campaign's words."""

    def own_words(t: Wording, key: str) -> str | None:
        is_usual = state().data[HOUSE.name] == HOUSE.blank
        text = None if is_usual else _own_words(t, HOUSE.of(state()), key)
        return (public_text(text) or None) if text and to_players else text

    read_from = state()

    def content() -> Content:
        """It seldom changes, and is slow to read anew for each state."""
        nonlocal read_from
        if read_from.data["content"] is not state().data["content"]:
            read_from = state()
        return read_from.content

    t.content, t.own_words = content, own_words
    return t


def _own_words(t: Wording, house: House, key: str) -> str | None:
    table, _, part = key.rpartition(".")
    if table.startswith("forms."):  # A form or a tick that is named after a move.
        return house.name_of(part) or None
    move = table.removeprefix("moves.")
    own = house.moves.get(move)
    if part == "rule":
        return (own and own.text) or _rule_with_stat(t, key, house.stat_of(move))
    if part == "own_options":
        return _as_list(list(map(own_text, house.options_of(move))))
    if key == "moves.end.questions":
        return _closing_questions(t, house) or " "
    if own and part == "questions":
        return _as_list(own.questions)
    return (getattr(own, part) or None) if own and part in ("name", *TIERS) else None


def _closing_questions(t: Wording, house: House) -> str | None:
    return _as_list([each.text or t(f"moves.end.{each.key}") for each in house.questions])


def _as_list(texts: list[str]) -> str | None:
    return BETWEEN_QUESTIONS.join(text.replace(BETWEEN_QUESTIONS, "¦") for text in texts) or None


def _rule_with_stat(t: Wording, key: str, stat: Stat | None) -> str | None:
    if not (stat and (rule := t.usual(key))):
        return None
    phrases = {each: t(f"terms.rolling.{each}") for each in STATS}
    if usual := next((phrase for phrase in phrases.values() if phrase in rule), None):
        return rule.replace(usual, phrases[stat])
    return f"{rule} {t('terms.rolling.instead', stat=phrases[stat])}"


def listed(t: Wording, key: str) -> list[str]:
    return [text for text in (t.get(key) or "").split(BETWEEN_QUESTIONS) if text.strip()]


def questions_of(t: Wording, move: str) -> list[str]:
    key = f"moves.{move}.questions"
    if move == "end" and t.get(key) is None:
        return [t(f"moves.end.{each}") for each in GAME_QUESTIONS]
    return listed(t, key)


def wording_of(t: Wording, move: str) -> list[str]:
    """Its name, and then all that is said of it."""
    parts = (t.get(f"moves.{move}.{part}") for part in ("name", "rule", *TIERS, "ruling"))
    return [*filter(None, parts), *questions_of(t, move)]


def options_of(t: Wording, move: Move) -> list[str]:
    """What there is to pick, with the table's own."""
    if not move.commands:
        return []
    verb, options = move.commands[0].verb, getattr(move.commands[0], "options", ())
    return [
        *(t(f"moves.{verb}.{each}") for each in options),
        *listed(t, f"moves.{verb}.own_options"),
    ]


def question_text(t: Wording, key: str, text: str, shared: bool, hero: str) -> str:
    """As it is read aloud: to the table if it is shared, and otherwise to one hero."""
    if text:
        return text if shared else t("ui.end.ask.written", name=hero, text=text)
    return t("ui.end.foe") if shared else t(f"ui.end.ask.{key}", name=hero)


def effects_text(t: Wording, written: str) -> str:
    """`+7 HP, +1 forward`"""
    return ", ".join(_effect_text(t, effect) for effect in effects_in(written))


def _effect_text(t: Wording, effect: Effect) -> str:
    amount = t.dice(effect.amount)
    change = ("−" if effect.sign < 0 else "+") + amount
    kind = "counter" if effect.is_counter else effect.what
    text = t(f"terms.effect.{kind}", name=effect.what, amount=amount, change=change)
    text = t("terms.effect.pierces", effect=text) if effect.pierces else text
    return t("terms.effect.on_target", effect=text) if effect.is_on_target else text


def typed_effects(t: Wording, written: str) -> str:
    """As they are typed in this language."""
    if t.language == "en":
        return written
    clauses = (
        str(each._replace(amount=t.dice(each.amount)))
        .replace(each.what, KINDS.get(each.what, t.term(each.what)), 1)
        .replace(" target ", f" {t.word('target')} ")
        .replace(" pierce", f" {t.word('pierce')}")
        for each in effects_in(written)
    )
    return "; ".join(clauses)


def picks_text(t: Wording, picks: Sequence[int], is_rolled: bool) -> str:
    strong, weak = picks
    return t("ui.playbook.picks" if is_rolled else "ui.playbook.pick", strong=strong, weak=weak)
