from django.dispatch import Signal

contest_finished = Signal()
"""Sent once with each rated or arranged `match`, inside the transaction that ends it."""
