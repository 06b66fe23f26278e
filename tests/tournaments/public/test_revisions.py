"""A tournament's page is rendered once for all its viewers, and each still gets their own."""

import re
import time
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.test import Client

from fmsf_site.core import polling
from tests.support.tournament_play import favourite_wins, open_tables, players_at
from tournaments.models.tournaments import Tournament
from tournaments.presenters import tabs
from tournaments.public import revisions
from tournaments.services import entrant_status, roster
from tournaments.services.advance import start_now

SHARED = "tournaments/_tournament_now.html"


@pytest.fixture
def cup(make_paper_cup, players):
    return make_paper_cup(["Ada Quill", "Bo Reed"], users=players, system="swiss")


@pytest.fixture
def crowd(monkeypatch):
    """So many pages are polling that the next free turn is far off."""
    timetable = polling.Timetable(0.1)
    monkeypatch.setattr(polling, "_timetable", timetable)
    timetable.book(time.monotonic())
    revisions._read_for_crowd.cache_clear()


def was_rendered(page):
    return SHARED in [template.name for template in page.templates]


def showing(page):
    return {"showing": re.search(r'id="progress" data-live data-showing="(\w+)"', page.text)[1]}


def marked(page):
    return {int(pk) for pk in re.findall(r'data-entrant="(\d+)" class="mine', page.text)}


@pytest.mark.parametrize("tab", ["tables", "standings", "players"])
def test_one_rendering_serves_everybody_until_the_next_result(cup, players, client_of, tab):
    address = f"{cup.get_absolute_url()}?tab={tab}"
    viewers = [*map(client_of, players), Client()]
    for _ in range(2):
        pages = [one.get(address + more) for one in viewers for more in ("", "&showing=old")]
        assert [*map(was_rendered, pages)] == [True] + [False] * 9
        favourite_wins(open_tables(cup)[0])


def test_those_who_ask_at_one_instant_wait_for_one_rendering(cup):
    revision = revisions.Revision(cup, is_for_organizer=False)
    assert revision.snapshot.state  # Read here, since other threads cannot see this test's rows.
    together, renderings = Barrier(8), []

    def slowly(snapshot):
        renderings.append(time.sleep(0.05))
        return {}

    def ask(_):
        together.wait()
        return revision.render("tournaments/_format.html", slowly)

    with ThreadPoolExecutor(8) as threads:
        [page] = set(threads.map(ask, range(8)))
    assert ("Swiss" in page, len(renderings)) == (True, 1)


@pytest.mark.parametrize("tab", ["tables", "standings", "players"])
def test_nothing_of_one_viewer_reaches_the_next(cup, players, client_of, owner, tab):
    address = f"{cup.get_absolute_url()}?tab={tab}"
    assert "Ada Quill" in client_of(owner).get(address).text
    for table in open_tables(cup):
        for me, other in (players_at(table), players_at(table)[::-1]):
            if me.user:
                page = client_of(me.user).get(f"{address}&showing=old&secret={me.user}")
                assert marked(page) == {me.pk}
                assert re.findall(r"You play (\w+)", page.text) == [str(other).split()[0]]
    public = Client().get(address)
    assert marked(public) == set()
    for private in ["You play", "Leave the", "csrf", "secret", "Quill", "Run this tournament"]:
        assert private not in public.text


def test_a_search_is_not_repeated_in_anothers_links(make_paper_cup):
    address = make_paper_cup(tabs.ROWS_PER_PAGE + 1, system="swiss").get_absolute_url()
    assert "?tab=players&amp;page=2" in Client().get(f"{address}?tab=players&from=mail").text
    assert "from=mail" not in Client().get(f"{address}?tab=players").text


def test_the_entrants_stay_hidden_from_strangers_until_the_start(make_cup, players, client_of):
    cup = make_cup(players[:2], started=False)
    for address in (cup.get_absolute_url(), f"{cup.get_absolute_url()}screen/"):
        assert "Bob" in client_of(players[0]).get(address).text
        for stranger in (Client(), client_of(players[2])):
            assert not re.search("Ann|Bob|Withdraw", stranger.get(address).text)


def test_a_name_cannot_take_the_place_of_a_viewers_own_part(make_paper_cup, user, client_of):
    cup = make_paper_cup(["<!--my table-->"], users=[user], full_names=True, system="swiss")
    me = cup.entrants.get(user=user)
    Tournament.objects.update(description=f'<!--my table--> data-entrant="{me.pk}" class="')
    page = client_of(user).get(cup.get_absolute_url()).text
    assert (page.count('id="my-call"'), page.count("mine ")) == (1, 1)


def test_a_new_username_is_on_the_next_whole_page(client, cup, players):
    assert "Ann" in client.get(cup.get_absolute_url()).text
    players[0].username = "Renamed"
    players[0].save()
    assert "Ann" not in client.get(cup.get_absolute_url()).text


def test_a_player_starts_at_their_own_piece_of_a_large_bracket(make_paper_cup, user, client_of):
    cup = make_paper_cup(127, users=[user], system="double", started=False, seeding="organizer")
    for rank, entrant in enumerate(cup.entrants.order_by("-name"), start=1):
        entrant.rank = 2 if entrant.user_id else rank + (rank > 1)
        entrant.save()
    start_now(tournament_id=cup.pk)
    mine = f'data-entrant="{cup.entrants.get(user=user).pk}"'
    assert mine not in Client().get(cup.get_absolute_url()).text
    assert mine in client_of(user).get(cup.get_absolute_url()).text


class TestInACrowd:
    def test_polls_are_told_to_wait_and_unchanged_ones_cost_no_query(
        self, client, cup, crowd, django_assert_num_queries
    ):
        stamp = showing(client.get(cup.get_absolute_url()))
        client.get(cup.get_absolute_url(), stamp)
        with django_assert_num_queries(0):
            answer = client.get(cup.get_absolute_url(), stamp)
        assert answer.status_code == 204
        assert float(answer["X-Poll-Interval"]) > 20

    def test_results_wait_a_moment_but_ones_own_table_does_not(
        self, cup, crowd, client_of, monkeypatch
    ):
        table = open_tables(cup)[0]
        player = client_of(players_at(table)[0].user)
        before = player.get(cup.get_absolute_url())
        favourite_wins(table)
        after = player.get(cup.get_absolute_url())
        assert showing(after) == showing(before)
        assert ("You play" in before.text, "You play" in after.text) == (True, False)
        monkeypatch.setattr(revisions, "LAG", 0)
        assert 'aria-label="won"' in player.get(cup.get_absolute_url(), showing(after)).text

    def test_hiding_names_does_not_wait(self, client, cup, crowd):
        Tournament.objects.update(full_names=True)
        assert "Ada Quill" in client.get(cup.get_absolute_url()).text
        Tournament.objects.update(full_names=False)
        assert "Quill" not in client.get(cup.get_absolute_url()).text

    def test_a_late_entrant_has_a_name_at_a_table(self, client, make_paper_cup, crowd, owner):
        cup = make_paper_cup(3, system="round-robin")
        before = client.get(cup.get_absolute_url())
        [late] = roster.add(tournament_id=cup.pk, walk_ups=[roster.WalkUp("Zed")], by=owner.pk)
        entrant_status.enter_late(tournament_id=cup.pk, entrant_id=late.pk, by=owner.pk)
        after = client.get(cup.get_absolute_url(), {"tab": "tables", "showing": "old"})
        assert showing(after) == showing(before)
        assert "Zed" in after.text
