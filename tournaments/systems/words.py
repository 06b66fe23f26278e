"""Parts of the sentences in which pairings and places explain themselves."""

from collections.abc import Sequence
from fractions import Fraction


def listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def figure(value: int | Fraction, decimals: int = 3) -> str:
    return f"{float(value):.{decimals}f}".rstrip("0").rstrip(".")


def counted(value: int | Fraction, thing: str, things: str = "") -> str:
    return f"1 {thing}" if value == 1 else f"{figure(value)} {things or thing + 's'}"


def told_apart(one: int | Fraction, other: int | Fraction) -> tuple[str, str]:
    """With as many decimals as it takes to show that they differ."""
    decimals = next((n for n in range(3, 12) if figure(one, n) != figure(other, n)), 12)
    return figure(one, decimals), figure(other, decimals)
