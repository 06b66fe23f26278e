import uuid
from contextlib import contextmanager

import pytest
from django.core.signals import request_finished, request_started
from django.db import close_old_connections, connection, transaction

from tests.support.calls import good_calls


@pytest.fixture
def calls(db):
    return good_calls()


@pytest.fixture
def undone(db, settings):
    """What is done inside is taken back, so that every call meets the same site."""

    @contextmanager
    def for_a_while():
        cache = settings.CACHES["default"] | {"KEY_PREFIX": uuid.uuid4().hex}
        settings.CACHES = {"default": cache}
        with transaction.atomic():
            yield
            connection.check_constraints()
            transaction.set_rollback(True)

    # Django's test client does this for itself, and schemathesis does not.
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    yield for_a_while
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)
