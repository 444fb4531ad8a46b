"""Sharing out food, silver and bills."""

from bisect import bisect_right


def spread(stock: int, levels: list[int], caps: list[int]) -> list[int]:
    """Shares of a stock. Each piece goes to whoever has least, and a tie to the earlier."""

    def up_to(level: int) -> list[int]:
        return [max(0, min(cap, level - own)) for own, cap in zip(levels, caps, strict=True)]

    heights = range(max(levels, default=0) + max(caps, default=0) + 1)
    level = bisect_right(heights, stock, key=lambda height: sum(up_to(height))) - 1
    shares, higher = up_to(level), up_to(level + 1)
    can_take_more = [at for at, share in enumerate(shares) if higher[at] > share]
    for at in can_take_more[: stock - sum(shares)]:
        shares[at] += 1
    return shares


def even_shares(stock: int, heads: int) -> list[int]:
    return spread(stock, [0] * heads, [stock] * heads)


def even_split(total: int, purses: list[int]) -> list[int]:
    """Shares of a bill, as equal as the purses allow. They fall short only if all the purses do."""
    return spread(total, [0] * len(purses), purses)
