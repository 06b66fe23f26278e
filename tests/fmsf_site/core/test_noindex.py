"""Search engines are asked to leave out every page that could name a player."""

import pytest

from games.matches.services.start import start_match
from games.models import Seat
from tournaments.models.tournaments import Tournament


@pytest.mark.parametrize(
    "address",
    [
        *["/tournaments/", "/tournaments/cup/", "/tournaments/cup/screen/"],
        *["/tournaments/cup/print/pairings/", "/tournaments/cup/leaderboard/"],
        *["/leaderboard/", "/leaderboard/collectors/", "/play/", "/play/lists/"],
        *["/matches/{match}/", "/players/{user}/", "/api/v1/players/{user}/"],
        *["/api/v1/tournaments/cup/entrants/", "/api/v1/matches/{match}/"],
    ],
)
def test_a_page_with_names_asks_not_to_be_indexed(client, user, make_user, clock, address):
    Tournament.objects.create(name="Cup", slug="cup", starts_at=clock.now)
    match = start_match(players=[Seat(user=user), Seat(user=make_user())], game="fmsf")
    answer = client.get(address.format(match=match.pk, user=user.pk))
    assert (answer.status_code, answer.headers.get("X-Robots-Tag")) == (200, "noindex")


@pytest.mark.django_db
@pytest.mark.parametrize("address", ["/", "/rules/", "/learn/", "/events/", "/fencing/cards/"])
def test_the_games_own_pages_can_be_found(client, address):
    answer = client.get(address)
    assert (answer.status_code, answer.headers.get("X-Robots-Tag")) == (200, None)
