from datetime import UTC, datetime
from functools import partial
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from rest_framework.test import APIClient

from binder.services import collections
from fmsf_site.accounts.models import User
from fmsf_site.userdata.deletion import delete_account
from fmsf_site.userdata.guest_merge import merge_guest
from games import tasks
from games.lessons.services import start_lesson
from games.matches.services import departures, tables
from games.matches.services.endings import award
from games.models import Match
from games.profiles.totals import LONG_BACKLOG, players_far_behind, update_totals
from tests.support import fencing_bouts
from tests.support.guests import browser_of
from tests.support.player_stats import check_stats
from tests.support.races import at_once, while_held
from tests.support.tables import Table


@pytest.fixture
def ada(make_user):
    return make_user("Ada", email="ada@example.org")


@pytest.fixture
def bo(make_user):
    return make_user("Bo")


@pytest.fixture
def cy(make_user):
    return make_user("Cy")


def played(*scores, left=(), **facts):
    """A finished match, from a user or a bot's level, and a score, for each seat."""
    points = [score for _, score in scores]
    winners = [seat for seat, score in enumerate(points) if score == max(points)]
    usual = {"game": "fmsf", "ending": "points", "winners": winners, "ended_at": timezone.now()}
    match = Match.objects.create(
        status="over", seat_count=len(scores), scores=points, **usual | facts
    )
    for number, (who, _) in enumerate(scores):
        seat = {"bot": who} if isinstance(who, str) else {"user": who}
        if who in left:
            seat |= {"bot": "easy", "departure": "idle"}
        match.seats.create(number=number, **seat)
    return match


def get(player, route="", api=None, **query):
    return (api or APIClient()).get(f"/api/v1/players/{player.pk}/{route}", query).json()


def record(tally):
    assert tally["played"] == tally["won"] + tally["drawn"] + tally["lost"]
    return tally["won"], tally["drawn"], tally["lost"]


def totals(player, game="fmsf", api=None):
    return record(get(player, api=api)["totals"][game])


def against(player, **options):
    return {row["name"]: record(row) for row in get(player, "opponents/", **options)["results"]}


def history(player, **options):
    return get(player, "matches/", **options)["results"]


def test_a_no_show_counts_for_nobody(ada, bo, cy):
    played((ada, 0), (bo, 0), ending="no-show", winners=[0])
    melee = played((ada, 5), (bo, 1), (cy, 2))
    melee.seats.filter(user=bo).update(bot="easy", departure="no-show")
    assert (totals(ada), totals(bo)) == ((1, 0, 0), (0, 0, 0))
    assert against(ada) == {"Cy": (1, 0, 0)}


def test_each_game_has_its_own_totals(ada, bo):
    played((ada, 5), (bo, 3))
    played((bo, 4), (ada, 4), ending="deck")
    played((ada, 4), (bo, 0), game="fencing", ending="forfeit", winners=[1])
    assert (totals(ada), totals(ada, "fencing")) == ((1, 1, 0), (0, 0, 1))
    assert (totals(bo), totals(bo, "fencing")) == ((0, 1, 1), (1, 0, 0))
    assert against(ada) == {"Bo": (1, 1, 1)}
    assert against(bo, game="fencing") == {"Ada": (1, 0, 0)}


def test_a_match_is_told_from_the_players_side_with_only_its_day(ada, bo, client, settings):
    settings.TIME_ZONE = "UTC"
    ended_at = datetime(2026, 5, 2, 16, 47, tzinfo=UTC)
    match = played((bo, 5), (ada, 3), ended_at=ended_at, occasion="Kent Faire Cup")
    rival = {"key": str(bo.pk), "id": bo.pk, "name": "Bo", "bot": None}
    assert history(ada) == [
        {
            "id": match.pk,
            "game": "fmsf",
            "date": "2026-05-02",
            "result": "lost",
            "score": 3,
            "opponents": [rival | {"score": 5, "result": "lost"}],
            "ending": "points",
            "sudden_death": False,
            "taken_over": False,
            "private": False,
            "replay": f"/matches/{match.pk}/replay/",
        }
    ]
    page = client.get(f"/players/{ada.pk}/").text
    for shown in ("2 May 2026", "On points", f"/matches/{match.pk}/replay/", 'content="noindex"'):
        assert shown in page
    assert not any(secret in page for secret in (":47", "Kent", "ada@example.org"))


def test_at_a_larger_table_opponents_are_compared_by_where_they_finished(ada, bo, cy):
    played((ada, 3), (bo, 3), (cy, 1), ("easy", 0), ("easy", 4), ("hard", 2))
    assert totals(ada) == (0, 0, 1)
    assert against(ada) == {
        "Bo": (0, 1, 0),
        "Cy": (1, 0, 0),
        "Easy bot": (0, 0, 1),
        "Hard bot": (1, 0, 0),
    }


def test_a_shared_first_place_is_a_draw_only_for_those_who_share_it(ada, bo, cy):
    played((ada, 3), (bo, 3), (cy, 1), ending="deck")
    assert [totals(player) for player in (ada, bo, cy)] == [(0, 1, 0), (0, 1, 0), (0, 0, 1)]


def test_a_tie_counts_once_and_only_when_its_sudden_death_is_decided(ada, bo):
    tie = Table.seating([ada, bo], fencing_bouts.stacked(), game="fencing", sudden_death=True)
    tie.play(*fencing_bouts.LEVEL_AT_TIME)
    assert history(ada) == []
    departures.leave(match_id=tie.match.sudden_death.pk, user_id=ada.pk)
    [match] = history(bo)
    assert (match["id"], match["result"], match["sudden_death"]) == (tie.id, "won", True)
    assert (totals(ada, "fencing"), against(ada)) == ((0, 0, 1), {"Bo": (0, 0, 1)})


def test_sudden_deaths_among_some_of_the_seats(ada, bo, cy):
    tie = played((cy, 1), ("easy", 3), (ada, 3), (bo, 3), ending="deck")
    again = played(("easy", 0), (ada, 0), (bo, 0), settles=tie, ending="deck", winners=[1, 2])
    played((ada, 0), (bo, 1), settles=again)
    assert [totals(player) for player in (ada, bo, cy)] == [(0, 0, 1), (1, 0, 0), (0, 0, 1)]
    assert against(ada) == {"Cy": (1, 0, 0), "Easy bot": (1, 0, 0), "Bo": (0, 0, 1)}
    assert against(cy) == {"Easy bot": (0, 0, 1), "Ada": (0, 0, 1), "Bo": (0, 0, 1)}


def test_a_leaver_loses_even_if_the_bot_in_their_seat_wins(ada, bo, cy):
    table = Table.seating([ada, bo, cy])
    table.stack({**table.match.setup, "first": 0}).given_up_by(0)  # Before anybody has scored.
    award(match_id=table.id, seat=0)
    assert (totals(ada), history(ada)[0]["taken_over"]) == ((0, 0, 1), True)
    assert against(ada) == {"Bo": (0, 0, 1), "Cy": (0, 0, 1)}
    assert against(bo) == {"Ada": (1, 0, 0), "Cy": (0, 1, 0)}


def test_coming_back_for_the_sudden_death_is_not_leaving(ada, bo, cy):
    tie = played((ada, 3), (bo, 3), (cy, 1), left=[ada], ending="deck")
    played((ada, 1), (bo, 0), settles=tie)
    assert (totals(ada), against(ada)) == ((1, 0, 0), {"Bo": (1, 0, 0), "Cy": (1, 0, 0)})


def test_aborted_guided_and_running_matches_count_for_nothing(ada, bo):
    departures.abort(match_id=Table.seating([ada, bo]).id, user_id=bo.pk)
    played((ada, 5), ("easy", 0), guided=True)
    Table.seating([ada, bo])
    assert (totals(ada), history(ada), against(ada)) == ((0, 0, 0), [], {})


def test_a_private_match_shows_only_to_those_who_played_in_it(ada, bo, cy, api_as, client):
    tables.open_table(user_id=ada.pk)
    tie = played((ada, 4), (bo, 4), private=True, ending="deck")
    played((ada, 1), (bo, 0), settles=tie, private=True)
    for api in (None, api_as(cy)):
        assert totals(ada, api=api) == (0, 0, 0)
        assert (history(ada, api=api), against(ada, api=api)) == ([], {})
    for api in (api_as(ada), api_as(bo)):
        assert (totals(ada, api=api), history(ada, api=api)[0]["private"]) == ((1, 0, 0), True)
    assert tie.pk not in client.get(f"/players/{ada.pk}/", {"opponent": bo.pk}).text
    client.force_login(bo)
    assert tie.pk in client.get(f"/players/{ada.pk}/").text


def answers_about(player, viewer):
    """From every route that would turn an id into a name."""
    browser, about = browser_of(viewer), f"players/{player.pk}/"
    routes = [f"/{about}", f"/{about}actions/"]
    routes += [f"/api/v1/{about}{more}" for more in ("", "matches/", "opponents/")]
    answers = [*map(browser.get, routes), browser.put(f"/api/v1/blocks/{player.pk}/")]
    return {answer.status_code for answer in answers}


def test_counting_through_ids_finds_nobody_who_has_not_played_in_public(ada, bo, cy, client):
    played((ada, 5), (bo, 3), private=True)
    start_lesson(user_id=ada.pk)
    assert (answers_about(ada, cy), answers_about(ada, bo)) == ({404}, {200, 204})
    assert client.get(f"/players/{ada.pk}/").status_code == 404
    assert browser_of(cy).get(f"/players/{cy.pk}/").status_code == 200
    played((ada, 5), ("easy", 0))
    assert answers_about(ada, cy) == {200, 204}


def test_whoever_joins_the_collectors_board_has_a_profile(ada, bo):
    collections.set_on_board(user_id=ada.pk, on_board=True)
    assert answers_about(ada, bo) == {200, 204}


def test_a_suspended_or_deleted_account_is_named_nowhere(ada, make_user, client):
    rude, gone = make_user("Rudeword", is_active=False), make_user("Goner")
    played((ada, 5), (rude, 0))
    played((ada, 5), (gone, 0), ("hard", 0), left=[gone])
    gone.delete()
    assert against(ada) == {"Former player": (2, 0, 0), "Hard bot": (1, 0, 0)}
    assert history(ada, opponent=rude.pk) == []
    assert "Rudeword" not in client.get(f"/players/{ada.pk}/").text
    for user_id in (rude.pk, 10**30):
        page = client.get(f"/players/{user_id}/")
        assert (page.status_code, "Rudeword" in page.text) == (404, False)
    for route in ("", "matches/", "opponents/"):
        assert get(rude, route)["error"] == "not-found"


def test_the_history_is_filtered_and_paged(ada, bo, client, clock):
    def ids(**query):
        page = client.get(f"/players/{ada.pk}/", query)
        return [match.id for match in page.context["matches"]]

    matches = []
    for rival, game in [(bo, "fencing"), ("hard", "fencing"), *[(bo, "fmsf")] * 20]:
        clock.tick(60)
        matches.insert(0, played((ada, 5), (rival, 0), game=game).pk)
    assert (ids(), ids(page=2), ids(page="x")) == (matches[:20], matches[20:], matches[:20])
    assert ids(game="fencing") == matches[20:]
    assert ids(game="fencing", opponent=bo.pk) == matches[21:]
    assert ids(opponent="hard") == [match["id"] for match in history(ada, opponent="hard")]
    assert (ids(opponent="hard"), ids(opponent="nobody")) == ([matches[20]], [])
    assert client.get(f"/players/{ada.pk}/", {"game": "chess"}).status_code == 404
    assert get(ada, "matches/", game="chess")["error"] == "invalid"


@pytest.mark.parametrize(
    "path", ["/players/{}/", *(f"/api/v1/players/{{}}/{r}" for r in ("", "matches/", "opponents/"))]
)
def test_a_long_history_takes_no_more_queries_than_a_short_one(ada, make_user, client, path):
    def queries_after(ties):
        for _ in range(ties):
            rival = make_user()
            tie = played((ada, 3), (rival, 3), ("easy", 1), ending="deck")
            played((ada, 1), (rival, 0), settles=tie)
        with CaptureQueriesContext(connection) as queries:
            assert client.get(path.format(ada.pk)).status_code == 200
        return len(queries)

    queries_after(1)  # The first totals are only added. Later ones are updated too.
    assert queries_after(1) == queries_after(25)


def test_totals_kept_along_the_way_come_to_those_of_the_whole_history(ada, bo, cy, clock):
    rng = Random(7)
    for _ in range(30):
        clock.tick(60)
        others = rng.sample([bo, cy, "easy", "easy", "hard"], rng.randint(1, 3))
        facts = {"game": rng.choice(["fmsf", "fencing"]), "private": rng.random() < 0.4}
        played(*((who, rng.randrange(3)) for who in [ada, *others]), **facts)
        if rng.random() < 0.3:
            update_totals(ada.pk)
    for viewer in (None, ada, bo):
        check_stats(ada, viewer)


def test_totals_follow_what_becomes_of_an_opponent(ada, bo, cy):
    played((ada, 5), (bo, 0))
    played((ada, 0), (cy, 5))
    assert against(ada) == {"Bo": (1, 0, 0), "Cy": (0, 0, 1)}
    cy.delete()
    User.objects.filter(pk=bo.pk).update(is_active=False)
    assert against(ada) == {"Former player": (1, 0, 1)}
    assert len(history(ada, opponent="former")) == 2
    User.objects.filter(pk=bo.pk).update(is_active=True)
    assert against(ada) == {"Bo": (1, 0, 0), "Former player": (0, 0, 1)}


@pytest.mark.parametrize("private", [False, True])
def test_totals_follow_a_guest_into_an_account(ada, bo, make_user, api_as, private):
    guest, api = make_user(is_guest=True), api_as(bo)
    played((ada, 5), (bo, 0))
    played((ada, 5), (guest, 0), private=private)
    for player in (ada, bo, guest):
        update_totals(player.pk)
    merge_guest(guest_id=guest.pk, user_id=bo.pk)
    assert (against(ada, api=api), totals(bo, api=api)) == ({"Bo": (2, 0, 0)}, (0, 0, 2))


def test_a_keen_players_matches_are_totalled_though_nobody_looks(ada, bo):
    for _ in range(LONG_BACKLOG):
        played((ada, 5), ("easy", 0))
    played((bo, 5), ("easy", 0))
    assert players_far_behind() == [ada.pk]
    tasks.catch_up(ada.pk)
    assert players_far_behind() == []


@pytest.mark.django_db(transaction=True)
def test_visitors_at_once_count_a_match_once(ada, bo):
    played((ada, 5), (bo, 0))
    assert at_once(*[partial(update_totals, ada.pk)] * 4) == [None] * 4
    assert totals(ada) == (1, 0, 0)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("totalled_first", [False, True])
@pytest.mark.parametrize("is_merged", [False, True])
def test_a_rival_may_go_during_the_totalling(ada, bo, make_user, is_merged, totalled_first):
    def go():
        if is_merged:
            merge_guest(guest_id=guest.pk, user_id=bo.pk)
        else:
            delete_account(user_id=guest.pk, by=guest.pk)

    guest = make_user(is_guest=True)
    played((ada, 5), (guest, 0))
    update_totals(ada.pk)
    played((ada, 0), (guest, 5))
    steps = [partial(update_totals, ada.pk), go]
    first, second = steps if totalled_first else reversed(steps)
    assert while_held(lambda: (yield first()), second) == [None, None]
    assert against(ada) == {"Bo" if is_merged else "Former player": (1, 0, 1)}


def test_a_guest_is_labelled_and_a_name_stays_text(make_user, ada, client):
    guest = make_user("<b>x</b>", is_guest=True)
    played((ada, 5), (guest, 0))
    assert (get(guest)["guest"], get(ada)["guest"]) == (True, False)
    page = client.get(f"/players/{guest.pk}/").text
    assert ">Guest</b>" in page
    assert "<b>x" not in page + client.get(f"/players/{ada.pk}/", {"opponent": guest.pk}).text


def test_the_account_page_leads_to_ones_own_profile(ada, client):
    client.force_login(ada)
    assert f'href="/players/{ada.pk}/"' in client.get("/accounts/").text


def test_anybody_but_oneself_can_be_blocked_or_reported(ada, bo, client):
    played((ada, 5), (bo, 3))
    client.force_login(ada)
    assert f"/players/{bo.pk}/actions/" in client.get(f"/players/{bo.pk}/").text
    assert "/actions/" not in client.get(f"/players/{ada.pk}/").text
