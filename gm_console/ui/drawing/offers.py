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
    """Those without a digit come after the highest that is taken."""
    fixed = sorted((each for each in offers if each.number), key=lambda each: each.number)
    first = fixed[-1].number + 1 if fixed else 1
    rest = enumerate((each for each in offers if not each.number), first)
    return fixed + [replace(each, number=n if n <= MOST_NUMBERED else 0) for n, each in rest]


def digit_of(number: int) -> str:
    return str(number % MOST_NUMBERED) if number else ""
