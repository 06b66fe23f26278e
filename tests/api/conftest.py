from contextlib import contextmanager

import pytest
from django.db import connection, transaction

from tests.support.api_calls import good_calls


@pytest.fixture
def calls(db):
    return good_calls()


@pytest.fixture
def undone(db, settings, monkeypatch):
    """What is done inside is taken back, so that every call meets the same site."""
    settings.CACHES = {"default": {"BACKEND": "django.core.cache.backends.dummy.DummyCache"}}
    # Django's test client keeps the connection open after a request, and schemathesis does not.
    monkeypatch.setattr(connection, "close_if_unusable_or_obsolete", lambda: None)

    @contextmanager
    def for_a_while():
        with transaction.atomic():
            yield
            if connection.vendor == "postgresql":  # SQLite would read every table for this.
                connection.check_constraints()
            transaction.set_rollback(True)

    return for_a_while
