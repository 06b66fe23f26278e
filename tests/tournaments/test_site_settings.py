"""What the owner's settings change for tournaments."""

import pytest

from tests.support.organizer_forms import ADMIN, send
from tests.support.tournament_play import open_tables, play_out
from tournaments import tasks
from tournaments.models.tournaments import Tournament
from tournaments.services import recurrences

pytestmark = pytest.mark.usefixtures("in_2030")

START = {"starts_at": "2030-02-01T10:00"}


def test_print_outs_and_the_big_screen_follow_the_name(client, make_paper_cup, set_site):
    cup = make_paper_cup(4)
    for name in ("Rust", "Ruin"):
        set_site(name=f"<{name}>")
        for page in ("screen/", "print/pairings/", "print/slips/", "print/standings/"):
            body = client.get(cup.get_absolute_url() + page).text.partition("<main")[2]
            assert f"&lt;{name}&gt;" in body, page


def test_with_fencing_off_none_can_be_set_up(organizer_client, own_cup, set_site):
    earlier = own_cup(game="fencing")
    assert "Fencing" in organizer_client.get(f"{ADMIN}add/").text
    set_site(has_fencing=False)
    assert "Fencing" not in organizer_client.get(f"{ADMIN}add/").text
    for query in ("preset=fencing", f"copy={earlier.pk}"):
        assert "is switched off" in send(organizer_client, f"{ADMIN}add/?{query}", **START).text
    send(organizer_client, f"{ADMIN}{earlier.pk}/change/", name="Renamed")
    assert list(Tournament.objects.values_list("name", "game")) == [("Renamed", "fencing")]


def test_a_fencing_tournament_under_way_finishes_and_then_leaves_the_list(
    client, make_cup, set_site
):
    cup = make_cup(4, game="fencing")
    set_site(has_fencing=False)
    assert cup.get_absolute_url() in client.get("/tournaments/").text
    assert len(open_tables(cup)) == 2
    play_out(cup)
    cup.refresh_from_db()
    assert cup.status == Tournament.Status.FINISHED
    assert cup.get_absolute_url() not in client.get("/tournaments/").text
    assert "game=fencing" not in client.get(cup.get_absolute_url()).text
    set_site(has_fencing=True)
    assert cup.get_absolute_url() in client.get("/tournaments/").text


def test_a_fencing_series_rests_until_fencing_is_back(make_cup, set_site):
    recurrences.set_recurrence(tournament=make_cup(2, game="fencing"), every="week")
    set_site(has_fencing=False)
    tasks.continue_series()
    assert Tournament.objects.count() == 1
    set_site(has_fencing=True)
    tasks.continue_series()
    assert Tournament.objects.count() == 2
