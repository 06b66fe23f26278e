from django.dispatch import Signal

contests_finished = Signal()
"""Sent with the rated or arranged `matches` that a transaction has ended, inside it."""
