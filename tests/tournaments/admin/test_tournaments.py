from datetime import UTC, datetime

import pytest
from django.contrib.admin.models import LogEntry

from tournaments.models.tournaments import Tournament

pytestmark = pytest.mark.usefixtures("in_2030")

ADMIN = "/admin/tournaments/"
FORM = {
    "name": "Cup",
    "slug": "cup",
    "starts_at": "2030-07-04T15:00",
    "time_zone": "America/New_York",
    "game": "fmsf",
    "system": "single",
    "press_window": 1,
    "entrants-TOTAL_FORMS": 0,
    "entrants-INITIAL_FORMS": 0,
}


def test_the_start_is_read_and_shown_on_the_tournaments_own_clock(admin_client):
    admin_client.post(ADMIN + "tournament/add/", FORM)
    cup = Tournament.objects.get()
    assert cup.starts_at == datetime(2030, 7, 4, 19, tzinfo=UTC)
    assert (
        'value="2030-07-04T15:00"' in admin_client.get(f"{ADMIN}tournament/{cup.pk}/change/").text
    )
    assert "3:00 PM EDT" in admin_client.get("/tournaments/cup/").text


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"starts_at": "2030-03-10T02:30"}, "may not exist"),
        ({"starts_at": "2001-01-01T12:00"}, "has passed"),
        ({"starts_at": "9999-12-31T23:59"}, "Check the year"),
        ({"starts_at": "soon"}, "Give a day and a time"),
        ({"time_zone": "../etc"}, "valid choice"),
        ({"press_window": 99}, "less than or equal to 10"),
    ],
)
def test_an_impossible_set_up_is_refused_and_the_form_keeps_it(admin_client, change, complaint):
    page = admin_client.post(ADMIN + "tournament/add/", FORM | change).text
    assert complaint in page
    assert f'value="{(FORM | change)["starts_at"]}"' in page
    assert not Tournament.objects.exists()


def test_a_new_start_time_reopens_a_tournament_that_was_called_off(admin_client, make_cup):
    cup = make_cup(0)
    admin_client.post(f"{ADMIN}tournament/{cup.pk}/change/", FORM)
    assert Tournament.objects.get().status == "registering"


def test_a_running_tournament_keeps_its_start_and_cannot_be_deleted(admin_client, make_cup):
    cup = make_cup(2)
    admin_client.post(f"{ADMIN}tournament/{cup.pk}/change/", FORM | {"name": "Renamed"})
    admin_client.post(f"{ADMIN}tournament/{cup.pk}/delete/", {"post": "yes"})
    saved = Tournament.objects.get()
    assert (saved.name, saved.starts_at, saved.status) == ("Renamed", cup.starts_at, "running")


def test_a_tournament_with_entrants_can_be_deleted_before_it_starts(admin_client, make_cup):
    cup = make_cup(2, started=False)
    admin_client.post(f"{ADMIN}tournament/{cup.pk}/delete/", {"post": "yes"})
    assert not Tournament.objects.exists()


def test_start_now_needs_two_players(admin_client, make_cup):
    cups = [make_cup(players, started=False) for players in (1, 2)]
    action = {"action": "start_now", "_selected_action": [cup.pk for cup in cups]}
    assert "at least two" in admin_client.post(ADMIN + "tournament/", action, follow=True).text
    assert [Tournament.objects.get(pk=cup.pk).status for cup in cups] == ["registering", "running"]


def test_an_organizer_sends_a_player_through_and_it_is_logged(admin_client, make_cup):
    cup = make_cup(2)
    table = cup.tables.get()
    path = f"{ADMIN}table/{table.pk}/change/"
    assert "Waiting for fan" in admin_client.get(path).text
    admin_client.post(path, {"winner": table.sides.last().pk})
    assert "fan2 won (forfeit)" in admin_client.get(path).text
    assert "By forfeit" in admin_client.get(cup.get_absolute_url()).text
    assert LogEntry.objects.get().change_message == "Sent fan2 through."
