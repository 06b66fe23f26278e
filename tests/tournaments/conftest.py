from datetime import timedelta

import pytest

from tournaments.models.tournaments import Tournament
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
