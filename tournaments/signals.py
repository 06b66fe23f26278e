from django.dispatch import Signal

places_changed = Signal()
"""A `tournament` has finished, or its final places have changed or been taken back.

It is sent inside the transaction that does it, with the tournament locked.
"""
