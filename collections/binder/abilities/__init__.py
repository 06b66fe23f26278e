"""A Character's ability: a trigger and an effect from a fixed vocabulary, stored as JSON.

The card's text and its play both come from that data, so the two cannot disagree.
"""
