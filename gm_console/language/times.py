"""Spans of time and dates as people say them, turned into the numbers that commands take."""

import re

from gm_console.language.spellings import is_said
from gm_console.language.tokens import Token
from gm_console.rules.core.names import fold
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.state import GameState
from gm_console.rules.core.time import CALENDAR, MONTH_DAYS
from gm_console.rules.road.almanac import SetDate
from gm_console.rules.road.reminders import Remind
from gm_console.text.catalogue import LANGUAGES, entries

_WEEK = 7
_DAY_AND_MONTH = re.compile(r"([0-9]{1,2})[./]([0-9]{1,2})\.?")
_ORDINAL = re.compile(r"([0-9]{1,2})-?(?:е|го|ое|st|nd|rd|th)")


def month_meant(typed: str, whole: bool = False) -> str:
    """Its number, if the text is its name in either language or the start of just one."""
    found = {
        str(month)
        for month in range(1, len(MONTH_DAYS) + 1)
        for language in LANGUAGES
        for form in map(fold, entries(language, "terms")[f"month.{month}"].split("|"))
        if form == fold(typed) or (not whole and form.startswith(fold(typed)))
    }
    return found.pop() if len(found) == 1 else typed


def with_plain_times(
    verb: str, tokens: list[Token], state: GameState
) -> tuple[list[Token], dict[str, bool]]:
    """The words, and any flags that the way of saying the time sets."""
    if verb == SetDate.verb:
        return _date(tokens), {}
    if verb != Remind.verb:
        return tokens, {}
    rest = tokens[1:] if tokens and is_said(tokens[0], "after") else tokens
    if dated := _wait_for_date(rest, state):
        return dated, {"dated": True}
    return _wait(rest), {}


def _date(tokens: list[Token]) -> list[Token]:
    """`14.10`, `14th October` and `October 14`."""
    if len(tokens) == 1 and (found := _DAY_AND_MONTH.fullmatch(tokens[0].text)):
        return list(map(Token.of, found.groups()))
    tokens = [Token.of(n[1]) if (n := _ORDINAL.fullmatch(each.text)) else each for each in tokens]
    return (
        sorted(tokens, key=lambda each: not each.text.isdecimal()) if len(tokens) == 2 else tokens
    )


def _wait_for_date(tokens: list[Token], state: GameState) -> list[Token] | None:
    """`20.10` and `20 October`, as the days until then."""
    first, second, *_ = (*tokens, Token.of(""), Token.of(""))
    if (found := _DAY_AND_MONTH.fullmatch(first.bare)) and 1 <= int(found[2]) <= len(MONTH_DAYS):
        return [Token.of(str(_days_until(state, *map(int, found.groups())))), *tokens[1:]]
    if not first.bare.isdecimal() or second.quoted:
        return None
    if (month := month_meant(second.text, whole=True)) == second.text:
        return None
    return [Token.of(str(_days_until(state, int(first.text), int(month)))), *tokens[2:]]


def _wait(tokens: list[Token]) -> list[Token]:
    """`tomorrow` and `2 weeks`, so that no part of them is taken for the text."""
    if tokens and is_said(tokens[0], "tomorrow"):
        return [Token.of("1"), *tokens[1:]]
    is_counted = bool(tokens) and tokens[0].bare.isdecimal()
    count = int(tokens[0].text) if is_counted else 1
    unit, *text = tokens[is_counted:] or [Token.of("")]
    if is_said(unit, "days") or is_said(unit, "weeks"):
        return [Token.of(str(count * (_WEEK if is_said(unit, "weeks") else 1))), *text]
    if is_said(unit, "months"):
        raise Refusal("days_not_months")
    return tokens


def _days_until(state: GameState, day: int, month: int) -> int:
    if not (today := CALENDAR.of(state).date):
        raise Refusal("no_date")
    return today.days_until(day, month)
