"""What players and organizers read when they look for a name, or for what comes next."""

import pytest
from django.urls import reverse

from tests.support.cups import enter_win, open_tables, players_at


@pytest.mark.parametrize("page", ["/tournaments/{}/print/pairings/", "/admin/control/{}/players/"])
def test_an_accent_does_not_send_a_name_to_the_end(make_paper_cup, make_user, client, page):
    cup = make_paper_cup(["Walter", "Élodie", "Bram", "Fiona"], system="swiss")
    client.force_login(make_user(is_staff=True, is_superuser=True))
    shown = client.get(page.format(cup.slug)).text.split('class="by-name"')[-1]
    places = [shown.index(f">{name}") for name in ["Bram", "Élodie", "Fiona", "Walter"]]
    assert places == sorted(places)


def test_whoever_falls_to_the_losers_bracket_is_not_told_they_are_through(make_cup, client):
    cup = make_cup(4, system="double", online=False)
    table = open_tables(cup)[0]
    winner, loser = players_at(table)
    enter_win(table, winner)
    for entrant, words in [(winner, "You are through."), (loser, "You are still in.")]:
        client.force_login(entrant.user)
        assert words in client.get(cup.get_absolute_url()).text


def test_nobody_is_called_to_the_table_whose_result_they_are_reporting(make_cup, client):
    cup = make_cup(2, online=False)
    [table] = open_tables(cup)
    client.force_login(players_at(table)[0].user)
    assert 'class="call"' in client.get(reverse("tournaments:list")).text
    page = client.get(reverse("tournaments:report", args=[cup.slug, table.pk])).text
    assert "Who won?" in page
    assert 'class="call"' not in page
