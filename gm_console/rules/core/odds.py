"""What a total means, and how likely each result is."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from itertools import product

from gm_console.rules.core.base import TIERS, Tier


def tier_of(total: int) -> Tier:
    return "strong" if total >= 10 else "weak" if total >= 7 else "miss"


def counted(faces: Sequence[int], advantage: bool = False) -> int:
    """The sum of the two faces that count: of three, the worst two or with advantage the best."""
    return sum(sorted(faces, reverse=advantage)[:2])


@cache
def odds(
    modifier: int, disadvantage: bool = False, advantage: bool = False
) -> dict[Tier, Fraction]:
    throws = list(product(range(1, 7), repeat=3 if disadvantage or advantage else 2))
    tiers = [tier_of(counted(faces, advantage) + modifier) for faces in throws]
    return {tier: Fraction(tiers.count(tier), len(tiers)) for tier in TIERS}
