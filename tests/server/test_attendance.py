"""An unattended cup that nobody comes to, on the real server."""

import pytest

from tests.support.site import eventually
from tests.support.sockets import Player

pytestmark = [pytest.mark.slow, pytest.mark.both_databases]

SCHEDULE = """
from django.db import transaction
from django.utils import timezone
with transaction.atomic():
    cup = Tournament.objects.create(
        name="Cup", slug="cup", starts_at=timezone.now(), press_window=0, minutes_to_arrive=0.05
    )
    cup.prizes.create(card=Character.objects.create(name="Crown", slug="crown"))
    for user in User.objects.exclude(username="Olive").order_by("pk"):
        cup.entrants.create(user=user)
    User.objects.filter(username="Olive").update(is_staff=True, is_superuser=True)
"""


def results(site, route):
    return site.get(f"/api/v1/tournaments/cup/{route}/").json()["results"]


def test_it_pauses_with_no_champion_and_the_organizer_goes_on_from_there(new_site):
    site = new_site.start()
    *players, organizer = site.make_users("Ann", "Bob", "Cat", "Olive")
    site.shell(SCHEDULE)
    cup = eventually(lambda: (now := site.get("/api/v1/tournaments/cup/").json())["paused"] and now)
    assert cup["status"] == "running"
    assert [table["ending"] for table in results(site, "tables") if table["ending"]] == []
    assert [entrant["place"] for entrant in results(site, "entrants")] == [None] * 3
    assert results(site, "prizes")[0]["winners"] == []
    as_organizer = {"Authorization": f"Token {organizer}"}
    control = site.get("/api/v1/tournaments/cup/control/", headers=as_organizer).json()
    assert control["warnings"][0].startswith("Nobody came to this round")

    site.shell("Tournament.objects.update(minutes_to_arrive=10)")
    eventually(lambda: results(site, "tables") == [])
    site.post("tournaments/cup/pause/", organizer, paused=False).raise_for_status()
    [table] = results(site, "tables")
    with Player(site, table["match"], players[1]) as bob:
        assert (bob.view["seat"], bob.view["result"]) == (0, None)
