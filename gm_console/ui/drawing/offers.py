"""Something that can be done just now. The page shows it, and the menu lists it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from gm_console.ui.drawing.spans import Span
from gm_console.ui.requests import Click


@dataclass(frozen=True)
class Offer:
    title: str
    click: Click
    about: Sequence[Span] = ()
    """What it would do."""
    number: int = 0
    """Its digit in the menu. With 0 it gets the first that is free."""
    why_not: str = ""


MOST_NUMBERED = 10


def numbered(offers: Iterable[Offer | None]) -> list[Offer]:
    """From 1. A `None` keeps its digit unused, so that the others stay where fingers know them."""
    return [replace(offer, number=number) for number, offer in enumerate(offers, 1) if offer]


def with_free_digits(offers: Sequence[Offer]) -> list[Offer]:
    """Each once. Those without a digit come after the highest that is taken, 9 and 0 apart."""
    offers = [each for at, each in enumerate(offers) if each not in offers[:at]]
    taken = {each.number for each in offers}
    first = max(number for number in {0, *taken} if number < MOST_NUMBERED - 1) + 1
    free = (number for number in range(first, MOST_NUMBERED + 1) if number not in taken)
    offers = [each if each.number else replace(each, number=next(free, 0)) for each in offers]
    return sorted(offers, key=lambda each: each.number or MOST_NUMBERED + 1)


def digit_of(number: int) -> str:
    return str(number % MOST_NUMBERED) if number else ""
