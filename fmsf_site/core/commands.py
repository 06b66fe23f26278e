"""Helpers for management commands."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management import CommandError

from fmsf_site.core.errors import Refusal


@contextmanager
def refusals_as_errors(message: str = "{}") -> Iterator[None]:
    """Turn a Refusal into a CommandError, which Django prints without a traceback."""
    try:
        yield
    except Refusal as refusal:
        raise CommandError(message.format(refusal.detail)) from refusal
