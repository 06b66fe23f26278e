"""Forfeits, places and prizes when people stay away."""

import pytest

from binder.models.cards import Character
from binder.models.collections import Copy
from games.matches.services import departures, endings
from games.models import Match
from tests.support import tournament_play
from tests.support.endings import stop_waiting_at
from tests.support.tables import arrive
from tournaments import tasks
from tournaments.services import advance, entrant_status, results
from tournaments.systems.results import Ending

SYSTEMS = {name: {"system": name} for name in ["single", "double", "swiss", "round-robin", "pool"]}
SYSTEMS["larger tables"] = {"system": "swiss", "table_size": 3}
every_system = pytest.mark.parametrize("set_up", SYSTEMS.values(), ids=SYSTEMS)


@pytest.fixture
def make_cup(make_cup):
    """With a prize for everybody who has a place."""

    def make(*args, **fields):
        cup = make_cup(*args, **fields)
        cup.prizes.create(card=Character.objects.create(name="Crown", slug="crown"), to_place=99)
        return cup

    return make


@pytest.fixture
def sweep(monkeypatch):
    monkeypatch.setattr(tasks.advance_tournament, "delay", tasks.advance_tournament)
    monkeypatch.setattr(tasks.settle_prizes, "delay", tasks.settle_prizes)
    monkeypatch.setattr(tasks.refresh_leaderboard, "delay", tasks.refresh_leaderboard)
    return tasks.sweep


def come(table, *seats):
    for seat in seats:
        arrive(match_id=table.match_id, user_id=tournament_play.players_at(table)[seat].user_id)


def stop_waiting(cup):
    """The time to arrive runs out at every open table."""
    for table in tournament_play.open_tables(cup):
        stop_waiting_at(table.match_id)
    advance.advance(tournament_id=cup.pk)
    cup.refresh_from_db()


def nobody_came(table):
    results.enter(
        tournament_id=table.tournament_id,
        table_id=table.pk,
        winners=[],
        ending=Ending.DOUBLE_FORFEIT,
        drop_absent=True,
    )


def leave_the_event(table, user_id):
    entrant_status.leave(tournament_id=table.tournament_id, user_id=user_id)


def give_up(table, user_id):
    departures.leave(match_id=table.match_id, user_id=user_id)


def places(cup):
    return list(cup.entrants.values_list("place", flat=True))


def forfeits(cup):
    return cup.tables.filter(ending__endswith="forfeit").count()


class TestPausing:
    @pytest.mark.slow
    @every_system
    @pytest.mark.parametrize("entrants", [3, 8])
    def test_an_event_that_nobody_comes_to_pauses_and_can_go_on(self, make_cup, set_up, entrants):
        cup = make_cup(entrants, **set_up)
        first_round = {frozenset(table.seats) for table in tournament_play.open_tables(cup)}
        stop_waiting(cup)
        assert (cup.status, cup.paused, forfeits(cup)) == ("running", True, 0)
        assert (places(cup), Copy.objects.count()) == ([None] * entrants, 0)
        assert tournament_play.record_of(cup).dropped == ()
        tournament_play.check_rows_agree_with_record(cup)

        advance.set_paused(tournament_id=cup.pk, paused=False)
        assert {frozenset(table.seats) for table in tournament_play.open_tables(cup)} == first_round
        assert Match.objects.filter(status="playing").count() == len(first_round)
        assert tournament_play.play_out(cup).entrants.get(seed=1).place == 1

    @pytest.mark.parametrize("cut", [{}, {"system": "swiss", "planned_rounds": 1, "cut": "single"}])
    def test_those_whose_table_was_freed_are_not_told_of_a_bye(self, make_cup, client, cut):
        cup = make_cup(4, **cut)
        for table in tournament_play.open_tables(cup) if cut else []:
            tournament_play.favourite_wins(table)
        stop_waiting(cup)
        client.force_login(cup.entrants.get(seed=2).user)
        page = client.get(cup.get_absolute_url()).text
        assert ("The tournament is paused" in page, "You have a bye" in page) == (True, False)
        assert client.get("/api/v1/my-tables/").json()["results"] == []

    def test_the_organizer_is_told(self, make_cup, make_user, client):
        cup = make_cup(3)
        stop_waiting(cup)
        client.force_login(make_user(is_staff=True, is_superuser=True))
        pages = [f"/admin/control/{cup.slug}/", "/admin/"]
        assert all("Nobody came to this round" in client.get(page).text for page in pages)
        client.post(pages[0], {"step": "resume"})
        assert not any("Nobody came to this round" in client.get(page).text for page in pages)

    @pytest.mark.slow
    @pytest.mark.parametrize("system", ["single", "double", "swiss", "round-robin", "pool"])
    def test_coming_to_an_earlier_round_is_not_enough(self, make_cup, system):
        cup = make_cup(4, system=system)
        for table in tournament_play.open_tables(cup):
            tournament_play.favourite_wins(table)
        stop_waiting(cup)
        assert (cup.status, cup.paused, forfeits(cup)) == ("running", True, 0)

    def test_nor_is_coming_to_the_stage_before_a_cut(self, make_cup):
        cup = make_cup(4, system="swiss", planned_rounds=1, cut="single", cut_size=4)
        for table in tournament_play.open_tables(cup):
            tournament_play.favourite_wins(table)
        stop_waiting(cup)
        assert (cup.status, cup.paused, forfeits(cup)) == ("running", True, 0)

    def test_those_who_play_for_third_place_are_not_still_in(self, make_cup):
        cup = make_cup(4, third_place=True)
        for table in tournament_play.open_tables(cup):
            tournament_play.favourite_wins(table)
        tournament_play.favourite_wins(cup.tables.get(title="Third place"))
        stop_waiting(cup)
        assert (cup.paused, forfeits(cup)) == (True, 0)

    @pytest.mark.slow
    @pytest.mark.parametrize("system", ["single", "double", "swiss", "round-robin", "pool"])
    def test_one_who_comes_is_enough_for_forfeits_at_every_table(self, make_cup, system):
        cup = make_cup(4, system=system)
        last = tournament_play.open_tables(cup)[-1]
        come(last, 1)
        stop_waiting(cup)
        assert (cup.status, forfeits(cup)) == ("finished", 2)
        assert [*cup.entrants.exclude(place=None)] == [tournament_play.players_at(last)[1]]
        assert Copy.objects.get().owner == tournament_play.players_at(last)[1].user

    def test_it_pauses_on_a_silent_site_and_goes_on_once_somebody_plays(
        self, make_cup, clock, sweep
    ):
        cup = make_cup(3)
        [table] = tournament_play.open_tables(cup)
        clock.tick(599)
        sweep()
        cup.refresh_from_db()
        assert not cup.paused
        clock.tick(2)
        sweep()
        cup.refresh_from_db()
        assert (cup.paused, tournament_play.open_tables(cup)) == (True, [table])
        come(table, 0)
        stop_waiting(cup)
        assert (cup.paused, [one.title for one in tournament_play.open_tables(cup)]) == (
            False,
            ["Final"],
        )

    @pytest.mark.parametrize("unattended", [True, False])
    def test_a_match_that_is_closed_with_no_result_puts_nobody_out(self, make_cup, unattended):
        cup = make_cup(4, started=False, unattended=unattended)
        advance.start_now(tournament_id=cup.pk)
        closed, other = tournament_play.open_tables(cup)
        seats = {closed.seats, other.seats}
        for table in (closed, other):
            come(table, 0, 1)
        endings.call_off(match_id=closed.match_id)
        advance.advance(tournament_id=cup.pk)
        cup.refresh_from_db()
        assert (cup.paused, forfeits(cup), tournament_play.open_tables(cup)) == (True, 0, [other])
        advance.set_paused(tournament_id=cup.pk, paused=False)
        assert {table.seats for table in tournament_play.open_tables(cup)} == seats

    def test_resuming_gives_a_full_time_to_arrive(self, make_cup, clock, sweep):
        cup = make_cup(3)
        clock.tick(601)
        sweep()
        advance.set_paused(tournament_id=cup.pk, paused=False)
        clock.tick(599)
        sweep()
        cup.refresh_from_db()
        assert (cup.paused, len(tournament_play.open_tables(cup))) == (False, 1)


class TestPlaces:
    @every_system
    def test_byes_and_walkovers_earn_nothing(self, make_cup, client, set_up):
        cup = tournament_play.play_out(make_cup(3, online=False, **set_up), nobody_came)
        assert (cup.status, places(cup), Copy.objects.count()) == ("finished", [None] * 3, 0)
        rows = client.get(f"/api/v1/tournaments/{cup.slug}/standings/").json()["results"]
        assert [row["place"] for row in rows] == [None] * 3
        assert "Champion" not in client.get(cup.get_absolute_url()).text

    def test_the_others_move_up(self, make_cup):
        cup = make_cup(3)
        tournament_play.favourite_wins(tournament_play.open_tables(cup)[0])
        come(tournament_play.open_tables(cup)[0], 1)
        stop_waiting(cup)
        assert places(cup) == [None, 1, 2]

    @pytest.mark.parametrize("system", ["single", "swiss"])
    @pytest.mark.parametrize("leave", [leave_the_event, give_up])
    @pytest.mark.parametrize("has_come", [True, False])
    def test_an_opponent_who_leaves_makes_a_champion_only_of_one_who_came(
        self, make_cup, system, leave, has_come
    ):
        cup = make_cup(2, system=system)
        [table] = tournament_play.open_tables(cup)
        come(table, *[0, 1][not has_come :])
        leave(table, tournament_play.players_at(table)[1].user_id)
        advance.advance(tournament_id=cup.pk)
        assert places(cup) == [1 if has_come else None, 2]

    def test_a_knockout_that_nobody_won_does_not_place_everybody_first(self, make_cup):
        cup = make_cup(8, online=False, best_of=3)
        for table in tournament_play.open_tables(cup):
            tournament_play.favourite_wins(table)
        tournament_play.play_out(cup, nobody_came)
        assert (cup.status, places(cup)) == ("finished", [2] * 8)
