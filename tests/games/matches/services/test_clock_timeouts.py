"""Clocks, idle limits and outages, on a clock that the tests move."""

from datetime import timedelta
from functools import partial

import pytest

from fmsf_site.core.errors import Refusal
from games import tasks
from games.matches.services import departures
from games.matches.services.ticks import advance
from games.models import Match, Uptime
from games.rules.protocol import Refused
from games.signals import contests_finished
from tests.support import stacked_decks
from tests.support.races import at_once
from tests.support.tables import Table
from tests.support.web_process import WebProcess

HANDS = [
    "high/side wild press-low press-high grapple",
    "low/high side/low press-diagonal wild grapple",
    "press-side side/side side/high low/low high/high",
]
STRIKE = {"seat": 0, "do": "strike", "card": "high/side", "line": "high", "target": 1}
BLOCK = {"seat": 1, "do": "block", "cards": ["low/high"], "line": "low", "target": 0}
YIELD = {"seat": 1, "do": "yield"}
LAG = 0.5


def keep(seat):
    return {"seat": seat, "do": "discard", "cards": []}


@pytest.fixture
def seat(players, clock):
    """A table of so many, at which `wait` lets time pass and the server act."""

    def table_for(count, **options):
        table = Table.seating(players[:count], stacked_decks.setup(*HANDS[:count]), **options)

        def wait(seconds):
            clock.tick(seconds)
            advance(match_id=table.id)

        table.wait = wait
        return table

    return table_for


def left(table):
    return table.view()["clock"]["left"]


def ending(table):
    return table.match.ending, table.match.winners


class TestClocks:
    def test_none_runs_before_the_first_move(self, seat):
        table = seat(2, clock=60)
        table.wait(100)
        assert table.view()["clock"] == {
            "seconds": 60,
            "increment": 0,
            "left": [60, 60],
            "running": [],
        }

    def test_a_move_costs_its_time_less_the_lag_and_earns_the_increment(self, seat):
        table = seat(2, clock=60, increment=3).play(STRIKE)
        table.wait(10 + LAG)
        assert (left(table), table.view()["clock"]["running"]) == ([60, 50], [1])
        table.play(BLOCK)
        assert (left(table), table.view()["clock"]["running"]) == ([60, 53], [0])

    def test_the_press_window_is_free(self, seat):
        table = seat(2, clock=60, press_window=2).play(STRIKE)
        table.wait(2)
        table.wait(2 + LAG + 5)
        assert left(table) == [60, 55]

    def test_a_press_out_of_turn_stops_the_awaited_clock_and_earns_nothing(self, seat):
        table = seat(3, clock=60, increment=3).play(STRIKE)
        table.wait(4 + LAG)
        table.play({"seat": 2, "do": "press", "card": "press-side", "target": 0})
        assert left(table) == [60, 56, 60]

    def test_those_who_discard_together_each_pay_for_their_own_time(self, seat):
        table = seat(3, clock=60).play(STRIKE, YIELD)
        table.wait(5 + LAG)
        table.play(keep(2))
        table.wait(7)
        assert left(table) == [60, 48, 55]
        assert left(table.play(keep(1))) == [60, 48, 55]

    def test_a_first_move_that_is_a_discard_starts_the_other_clocks_from_then(self, seat):
        table = seat(3, clock=60).play(STRIKE, YIELD)
        Match.objects.filter(pk=table.id).update(under_way=False)  # As if bots had made those.
        table.wait(100)
        table.play(keep(1))
        table.wait(5 + LAG)
        assert (left(table), table.view()["players"][2]["bot"]) == ([60, 60, 55], None)

    def test_running_out_loses_a_duel(self, seat):
        table = seat(2, clock=60).play(STRIKE, YIELD)
        table.wait(60)
        assert table.view()["result"] is None
        table.wait(LAG)
        assert (ending(table), left(table)) == (("clock", [0]), [60, 0])

    def test_at_a_larger_table_a_bot_plays_on_and_keeps_the_seat(self, seat, players):
        table = seat(3, clock=60).play(STRIKE, YIELD, keep(2))
        table.wait(61)
        table.wait(0)
        assert table.log[3]["seat"] == 1
        assert table.view()["players"][1] == {
            "id": players[1].pk,
            "name": players[1].username,
            "bot": "easy",
            "departure": "clock",
        }
        with pytest.raises(Refusal, match="No seat is being kept"):
            departures.come_back(match_id=table.id, user_id=players[1].pk)

    def test_a_bot_has_no_clock_to_lose_on(self, user, clock):
        table = Table.seating([user], stacked_decks.setup(*HANDS[:2]), bots=1, clock=10).play(
            STRIKE
        )
        clock.tick(500)
        advance(match_id=table.id)
        assert (len(table.log), left(table)) == (2, [10, 10])

    def test_a_late_move_is_refused_even_before_the_server_has_acted(self, seat, clock):
        table = seat(2, clock=60).play(STRIKE)
        clock.tick(61)
        with pytest.raises(Refused, match="time ran out"):
            table.send(BLOCK)
        with pytest.raises(Refused, match="moved on"):
            table.send({"seat": 0, "do": "press", "card": "press-low", "target": 1})

    def test_a_move_that_came_in_time_and_waited_for_the_database_counts(self, seat, clock):
        table = seat(2, clock=60).play(STRIKE)
        arrived_at = clock.now + timedelta(seconds=59 + LAG)
        clock.tick(62)
        table.send(BLOCK, arrived_at=arrived_at)
        table.wait(0)
        assert (table.view()["result"], left(table)) == (None, [60, 1])

    @pytest.mark.django_db(transaction=True)
    def test_of_a_move_and_the_clocks_end_exactly_one_counts(self, seat, clock):
        endings = []

        def listen(matches, **_):
            endings.extend(match.pk for match in matches)

        contests_finished.connect(listen)
        for _ in range(10):
            table = seat(2, clock=60).play(STRIKE)
            Match.objects.filter(pk=table.id).update(rated=True)
            move = partial(table.send, BLOCK, seq=1, arrived_at=clock.now + timedelta(seconds=60))
            clock.tick(61)
            at_once(move, *[partial(advance, match_id=table.id)] * 3)
            assert (len(table.log), endings.count(table.id)) in [(2, 0), (1, 1)]
        contests_finished.disconnect(listen)

    def test_sudden_death_has_fresh_clocks(self, players, clock):
        setup, moves = stacked_decks.tied_game()
        tie = Table.seating(players[:2], setup, sudden_death=True, clock=60, increment=2)
        sudden_death = Table(tie.play(*moves).view()["result"]["sudden_death"])
        assert (left(sudden_death), sudden_death.match.increment) == ([60, 60], 2)
        assert not sudden_death.view(0)["may_abort"]

    def test_a_fencer_can_lose_on_the_clock(self, players, clock):
        table = Table.seating(players[:2], game="fencing", clock=30)
        [slow] = table.until_moved(0).until_moved(1).view()["awaited"]
        clock.tick(31)
        advance(match_id=table.id)
        assert ending(table) == ("clock", [1 - slow])


class TestIdleLimit:
    def test_walking_away_loses_a_duel_that_has_no_clock(self, seat):
        table = seat(2).play(STRIKE, YIELD)
        table.wait(170)
        assert table.view()["idle_left"] == 10 + LAG
        table.wait(11)
        assert ending(table) == ("idle", [0])

    @pytest.mark.parametrize("count", [2, 3])
    def test_where_a_clock_runs_only_the_clock_counts(self, seat, count):
        table = seat(count, clock=600).play(STRIKE, YIELD, *map(keep, range(2, count)))
        table.wait(599 + LAG)
        view = table.view(1)
        assert (view["seat"], view["result"], view["idle_left"]) == (1, None, None)
        assert left(table.play(keep(1)))[1] == 1

    def test_a_table_whose_clocks_never_start_is_not_held_for_ever(self, seat):
        table = seat(2, clock=600)
        Match.objects.filter(pk=table.id).update(due_at=table.match.turn_began_at)
        table.wait(181)
        assert ending(table) == ("aborted", [])

    def test_the_first_move_of_a_sudden_death_may_take_a_whole_clock(self, players, clock):
        setup, moves = stacked_decks.tied_game()
        tie = Table.seating(players[:2], setup, sudden_death=True, clock=600)
        sudden_death = Table(tie.play(*moves).view()["result"]["sudden_death"])
        for seconds, result in [(600, ""), (1, "idle")]:
            clock.tick(seconds)
            advance(match_id=sudden_death.id)
            assert sudden_death.match.ending == result

    def test_a_duel_in_which_nobody_moves_is_aborted(self, players, clock):
        table = Table.seating(players[:2])
        clock.tick(181)
        advance(match_id=table.id)
        assert ending(table) == ("aborted", [])

    def test_somebody_alone_with_bots_has_an_hour(self, user, clock):
        table = Table.seating([user], stacked_decks.setup(*HANDS[:2]), bots=1).play(STRIKE)
        clock.tick(2)
        advance(match_id=table.id)
        for seconds, result in [(3600, ""), (1, "idle")]:
            clock.tick(seconds)
            advance(match_id=table.id)
            assert table.match.ending == result

    def test_discards_that_never_come_are_made_by_bots(self, seat):
        table = seat(3).play(STRIKE, YIELD, keep(2))
        table.wait(181)
        table.wait(0)
        assert (table.log[-1]["seat"], table.view()["phase"]) == (1, "lead")

    def test_somebody_who_was_idle_can_take_their_seat_back(self, seat, players):
        table = seat(3).play(STRIKE, YIELD, keep(2))
        table.wait(181)
        table.wait(0)
        assert [table.view(n)["may_return"] for n in range(3)] == [False, True, False]
        assert table.view(1)["hand"] == []
        for _ in range(2):
            departures.come_back(match_id=table.id, user_id=players[1].pk)
        view = table.view(1)
        assert (view["seat"], view["players"][1]["bot"], view["may_return"]) == (1, None, False)

    def test_coming_back_before_the_bot_has_moved_starts_a_new_wait(self, seat, players):
        table = seat(3).play(STRIKE, YIELD, keep(2))
        table.wait(180 + LAG)
        departures.come_back(match_id=table.id, user_id=players[1].pk)
        table.wait(1 + LAG)
        assert (table.view(1)["seat"], table.view()["idle_left"]) == (1, 179)

    def test_coming_back_leaves_a_whole_wait_to_somebody_who_had_an_hour(self, seat, players):
        table = seat(3).play(STRIKE, YIELD, keep(1), keep(2))
        departures.leave(match_id=table.id, user_id=players[2].pk)
        table.match.seats.filter(number=1).update(bot="easy", departure="idle")
        table.wait(600)
        departures.come_back(match_id=table.id, user_id=players[1].pk)
        table.wait(1)
        assert (table.view(0)["seat"], table.view()["idle_left"]) == (0, 179 + LAG)

    def test_a_seat_that_is_being_kept_can_be_given_up(self, seat, players):
        table = seat(3).play(STRIKE, YIELD, keep(2))
        table.wait(181)
        departures.leave(match_id=table.id, user_id=players[1].pk)
        view = table.view(1)
        assert (view["may_return"], view["players"][1]["departure"]) == (False, "resignation")

    def test_somebody_who_gave_up_cannot(self, seat, players):
        table = seat(3).play(STRIKE).given_up_by(1)
        with pytest.raises(Refusal, match="No seat is being kept"):
            departures.come_back(match_id=table.id, user_id=players[1].pk)


class TestNoPersonLeft:
    def test_a_table_ends_as_its_last_person_gives_up(self, user, clock):
        table = Table.seating([user], stacked_decks.setup(*HANDS), bots=2, sudden_death=True)
        table.play(STRIKE).given_up_by(0)
        assert (ending(table), table.match.due_at) == (("resignation", [1, 2]), None)
        assert not Match.objects.filter(status="playing").exists()

    def test_bots_that_it_leaves_tied_play_no_sudden_death(self, user, clock):
        table = Table.seating([user], stacked_decks.setup(*HANDS), bots=2, sudden_death=True)
        table.given_up_by(0)
        assert (table.match.needs_winner, table.match.winners) == (True, [1, 2])
        assert Match.objects.count() == 1

    def test_or_as_they_run_out_of_time(self, seat, players):
        table = seat(3).play(STRIKE, YIELD, keep(2)).given_up_by(0).given_up_by(2)
        assert table.match.status == "playing"
        table.wait(3601)
        assert ending(table) == ("idle", [0])

    def test_a_guest_cannot_leave_tables_running(self, api):
        for _ in range(3):
            match = api.post("/api/v1/matches/", {"seats": 8, "bots": 7}).data["id"]
            api.post(f"/api/v1/matches/{match}/leave/")
        assert list(Match.objects.values_list("status", flat=True)) == ["over"] * 3


class TestAborting:
    def test_before_the_first_move_it_counts_for_nothing(self, seat, players, api_as):
        table = seat(2)
        assert [table.view(n)["may_abort"] for n in (0, 1, None)] == [True, True, False]
        assert api_as(players[2]).post(f"/api/v1/matches/{table.id}/abort/").status_code == 403
        assert api_as(players[1]).post(f"/api/v1/matches/{table.id}/abort/").status_code == 204
        assert ending(table) == ("aborted", [])

    @pytest.mark.parametrize("count", [2, 3])
    @pytest.mark.parametrize("how", ["leave", "abort", "idle", "clock"])
    def test_it_goes_by_the_players_own_first_move(self, seat, players, count, how):
        table = seat(count, clock=60 * (how == "clock")).play(STRIKE)
        assert [table.view(n)["may_abort"] for n in (0, 1)] == [False, True]
        if by_choice := getattr(departures, how, None):
            by_choice(match_id=table.id, user_id=players[1].pk)
        table.wait(181)
        assert ending(table) == ("aborted", [])
        causes = table.match.seats.exclude(departure="").values_list("number", "departure", "bot")
        assert list(causes) == [(1, "resignation" if by_choice else how, "")]

    def test_of_two_who_run_out_together_the_one_who_never_moved_calls_it_off(self, seat):
        table = seat(3).play(STRIKE, YIELD)
        table.wait(181)
        departures = [player["departure"] for player in table.view()["players"]]
        assert (ending(table), departures) == (("aborted", []), [None, None, "idle"])

    def test_a_sudden_death_is_lost_since_its_players_have_moved(self, players, clock):
        setup, moves = stacked_decks.tied_game()
        tie = Table.seating(players[:2], setup, sudden_death=True).play(*moves)
        sudden_death = Table(tie.view()["result"]["sudden_death"])
        departures.leave(match_id=sudden_death.id, user_id=players[0].pk)
        assert ending(sudden_death) == ("resignation", [1])

    def test_after_it_the_player_is_told_to_give_up(self, seat, players, client):
        table = seat(2).play(STRIKE)
        client.force_login(players[0])
        assert "can still give up" in client.post(f"/matches/{table.id}/abort/", follow=True).text
        assert table.match.status == "playing"

    def test_a_bots_first_move_does_not_count(self, user, clock):
        table = Table.seating([user], stacked_decks.setup(*HANDS[:2], first=1), bots=1)
        Match.objects.filter(pk=table.id).update(due_at=clock.now)
        clock.tick(2)
        advance(match_id=table.id)
        assert (len(table.log), table.view(0)["may_abort"]) == (1, True)


class TestOutages:
    @pytest.fixture
    def serve(self, clock):
        """A new server runs for so many seconds."""

        def run(seconds):
            pulse = WebProcess()
            pulse.beat()
            for _ in range(seconds // 2):
                clock.tick(2)
                pulse.beat()
            return pulse

        return run

    def test_time_runs_while_the_site_is_up(self, seat, serve):
        table = seat(2, clock=30).play(STRIKE, YIELD)
        serve(32)
        table.wait(0)
        assert (table.match.ending, Uptime.objects.count()) == ("clock", 1)

    def test_a_minute_down_costs_nothing_and_leaves_time_to_reconnect(self, seat, serve, clock):
        table = seat(2, clock=30).play(STRIKE)
        serve(20)
        clock.tick(60)
        serve(10)
        table.wait(0)
        assert left(table) == [30, 10 + LAG]
        assert left(table.play(BLOCK)) == [30, 10 + LAG]

    def test_the_clock_still_ends_afterwards(self, seat, serve, clock):
        table = seat(2, clock=30).play(STRIKE, YIELD)
        serve(20)
        clock.tick(600)
        serve(2)
        table.wait(0)
        assert table.match.due_at == clock.now + timedelta(seconds=18 + LAG)
        serve(20)
        table.wait(0)
        assert table.match.ending == "clock"

    def test_a_server_that_wakes_from_sleep_forgives_before_its_first_beat(self, seat, serve):
        table = seat(2, clock=30).play(STRIKE)
        pulse = serve(10)
        table.wait(3600)
        assert table.view()["result"] is None
        pulse.beat()
        table.wait(0)
        assert (table.view()["result"], Uptime.objects.count()) == (None, 2)

    def test_one_of_two_servers_stopping_is_no_outage(self, seat, serve, clock):
        table = seat(2, clock=60).play(STRIKE)
        first, second = serve(0), serve(0)
        for pulses in [[first, second]] * 5 + [[second]] * 10:
            clock.tick(2)
            for pulse in pulses:
                pulse.beat()
        assert left(table) == [60, 30 + LAG]

    def test_a_worker_that_outlives_the_server_calls_no_time(self, seat, serve, clock, monkeypatch):
        sent = []
        monkeypatch.setattr(tasks.advance_match, "delay", sent.append)
        table = seat(2, clock=11).play(STRIKE)
        pulse = serve(10)
        clock.tick(3)
        tasks.sweep()
        assert sent == []
        pulse.beat()
        tasks.sweep()
        assert sent == [table.id]
