from django.dispatch import Signal

match_finished = Signal()
"""Sent once for each `match`, however it ended, inside the transaction that ends it.

While nothing listens to it, a match with nothing at stake ends by the fast path.
"""

contest_finished = Signal()
"""The same, but only for a match that is rated or arranged."""
