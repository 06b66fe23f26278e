"""Hands and decks, which both games hold as tuples of card ids."""

from typing import TypeVar

Cards = tuple[str, ...]
_T = TypeVar("_T")


def without(items: tuple[_T, ...], item: _T) -> tuple[_T, ...]:
    """Return the items less the first copy of this one."""
    index = items.index(item)
    return items[:index] + items[index + 1 :]
