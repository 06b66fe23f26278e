from django.dispatch import Signal

match_finished = Signal()
"""Sent once for each `match`, however it ended, inside the transaction that ends it."""
