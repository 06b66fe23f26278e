from datetime import UTC, datetime, timedelta

import pytest
from django.test import Client

from binder.models.cards import Character
from tournaments.models.prizes import PrizeCard
from tournaments.models.tournaments import Tournament
from tournaments.services import permissions
from tournaments.services.advance import advance, start_now
from tournaments.services.registration import register


@pytest.fixture
def make_cup(db, clock, make_user):
    """A tournament that starts in a minute, with these users or so many new ones."""

    def make(users, *, started=True, **fields):
        cup = Tournament.objects.create(
            name="Cup",
            slug=f"cup-{Tournament.objects.count()}",
            starts_at=clock.now + timedelta(minutes=1),
            press_window=0,
            **fields,
        )
        for user in [make_user() for _ in range(users)] if isinstance(users, int) else users:
            register(tournament_id=cup.pk, user_id=user.pk)
        if started:
            clock.tick(60)
            advance(tournament_id=cup.pk)
            cup.refresh_from_db()
        return cup

    return make


@pytest.fixture
def make_paper_cup(make_cup):
    """One of walk-ups with these names, or of so many, seeded in that order after any `users`."""

    def make(names, *, users=(), started=True, **fields):
        cup = make_cup(users, started=False, online=False, **fields)
        for name in [f"Walk-up {n}" for n in range(names)] if isinstance(names, int) else names:
            cup.entrants.create(name=name, email="private@example.org")
        if started:
            start_now(tournament_id=cup.pk)
            cup.refresh_from_db()
        return cup

    return make


@pytest.fixture
def make_event(make_cup):
    """On paper, with an organizer, and started."""

    def make(users, **fields):
        cup = make_cup(users, started=False, **{"online": False, "unattended": False, **fields})
        start_now(tournament_id=cup.pk)
        cup.refresh_from_db()
        return cup

    return make


@pytest.fixture
def owner(make_user):
    return make_user("Olive", is_staff=True, is_superuser=True)


@pytest.fixture
def players(make_user):
    return [make_user(name) for name in ("Ann", "Bob", "Cat", "Dan")]


@pytest.fixture
def crown(db):
    card = Character.objects.create(name="Crown", slug="crown")
    PrizeCard.objects.create(card=card)
    return card


@pytest.fixture
def paper_cup(make_cup):
    """Begun, and seeded in the order given. A name stands for a walk-up."""

    def make(entrants, **fields):
        cup = make_cup(0, started=False, online=False, seeding="organizer", **fields)
        for rank, one in enumerate(entrants, start=1):
            cup.entrants.create(rank=rank, **{"name" if isinstance(one, str) else "user": one})
        start_now(tournament_id=cup.pk)
        cup.refresh_from_db()
        return cup

    return make


@pytest.fixture
def in_2030(clock):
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
        permissions.appoint(user_id=user.pk, player_id=user.pk)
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
