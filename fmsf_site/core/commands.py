"""How a management command says no."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management import CommandError

from fmsf_site.core.errors import Refusal


@contextmanager
def refusals_as_errors() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise CommandError(refusal.detail) from refusal
