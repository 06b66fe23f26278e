"""Format lists and numbers for the sentences that explain pairings and places."""

from collections.abc import Sequence
from fractions import Fraction


def join_with_and(words: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def format_number(value: int | Fraction, decimals: int = 3) -> str:
    return f"{float(value):.{decimals}f}".rstrip("0").rstrip(".")


def format_count(value: int | Fraction, thing: str, things: str = "") -> str:
    return f"1 {thing}" if value == 1 else f"{format_number(value)} {things or thing + 's'}"


def format_distinct(one: int | Fraction, other: int | Fraction) -> tuple[str, str]:
    """Format two numbers with as many decimals as it takes to show that they differ."""
    decimals = next(
        (n for n in range(3, 12) if format_number(one, n) != format_number(other, n)), 12
    )
    return format_number(one, decimals), format_number(other, decimals)
