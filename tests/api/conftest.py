from contextlib import contextmanager

import pytest
from django.db import connection, transaction
from django.test import override_settings
from django.utils import timezone

from fmsf_site.accounts.models import ApiToken
from tests.support.api_calls import good_calls
from tests.support.shared_rows import settle_shared_rows

NO_CACHE = {"default": {"BACKEND": "django.core.cache.backends.dummy.DummyCache"}}


@pytest.fixture(scope="module")
def calls(django_db_setup, django_db_blocker):
    """Filling the site takes seconds, so a file's tests share it."""
    with django_db_blocker.unblock(), transaction.atomic():
        with override_settings(CACHES=NO_CACHE):
            made = good_calls()
        ApiToken.objects.update(last_used_at=timezone.now())  # Or each call would, and be undone.
        settle_shared_rows()
        yield made
        transaction.set_rollback(True)


@pytest.fixture
def undone(db, settings, monkeypatch):
    """What is done inside is taken back, so that every call meets the same site."""
    settings.CACHES = NO_CACHE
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
