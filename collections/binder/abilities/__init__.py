"""Abilities are data: a trigger and an effect from a fixed vocabulary, with numbers and limits.

A card's wording and its play both come from that data, so the two cannot disagree.
"""
