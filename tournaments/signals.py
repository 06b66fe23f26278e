from django.dispatch import Signal

places_changed = Signal()
"""Sent with a `tournament` when it finishes, or its final places change or are withdrawn.

It is sent inside the transaction that makes the change, with the tournament locked.
"""
