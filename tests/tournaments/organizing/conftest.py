from datetime import UTC, datetime

import pytest
from django.test import Client

from tournaments.services import organizers


@pytest.fixture(autouse=True)
def _in_2030(clock):
    clock.now = datetime(2030, 1, 1, tzinfo=UTC)


@pytest.fixture
def client_of():
    def sign_in(user):
        (client := Client()).force_login(user)
        return client

    return sign_in


@pytest.fixture
def make_organizer(make_user):
    def make(name):
        user = make_user(name)
        organizers.appoint(user_id=user.pk, player_id=user.pk)
        user.refresh_from_db()
        return user

    return make


@pytest.fixture
def organizer(make_organizer):
    return make_organizer("Olive")


@pytest.fixture
def organizer_client(client_of, organizer):
    """The organizer's browser."""
    return client_of(organizer)


@pytest.fixture
def own_cup(make_cup, organizer):
    def make(users=0, *, started=False, **fields):
        cup = make_cup(users, started=started, **fields)
        cup.organizers.add(organizer)
        return cup

    return make
