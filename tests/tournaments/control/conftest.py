import pytest

from tournaments.services import advance


@pytest.fixture
def make_event(make_cup):
    """On paper, with an organizer, and started."""

    def make(users, **fields):
        cup = make_cup(users, started=False, **{"online": False, "unattended": False, **fields})
        advance.start_now(tournament_id=cup.pk)
        cup.refresh_from_db()
        return cup

    return make


@pytest.fixture
def owner(make_user):
    return make_user("Olive", is_staff=True, is_superuser=True)
