"""Abilities are data: a trigger and an effect from a fixed vocabulary, with numbers and limits.

A card's wording and its play both come from that data, so the two cannot disagree.
"""

from binder.abilities.reading import Ability, BadAbility, read
from binder.abilities.words import wording

__all__ = ["Ability", "BadAbility", "read", "wording"]
