import pytest

from binder.models.cards import Character
from tournaments.models.prizes import PrizeCard
from tournaments.services.advance import start_now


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
