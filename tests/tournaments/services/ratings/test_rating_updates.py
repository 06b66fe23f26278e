"""The stored leaderboards always come to what a replay of every result gives."""

import time
from datetime import UTC, date, datetime
from functools import partial
from importlib import import_module
from itertools import count
from random import Random
from types import SimpleNamespace

import pytest
from django.core.cache import cache
from django.core.cache.backends.dummy import DummyCache
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from fmsf_site.accounts.services import moderation
from fmsf_site.accounts.services.guests import make_guest
from games.models import Departure, Match
from tests.support.endings import end
from tests.support.leaderboard_checks import (
    board,
    every_line,
    every_line_afresh,
    overturn,
    put_record,
    rated_results,
)
from tests.support.races import at_once
from tests.support.tables import Table
from tests.support.tournament_play import enter_win, open_tables, play_out, players_at
from tournaments import tasks
from tournaments.models.leaderboards import Leaderboard, Season, SeasonStanding, Standing
from tournaments.models.tournaments import Tournament
from tournaments.services import results
from tournaments.services.ratings import rating_updates, replay
from tournaments.services.ratings.rated_results import DatedResult
from tournaments.systems.rating_formula import rate
from tournaments.systems.results import Ending, Result


def duel(winner, loser):
    end(Table.seating([winner, loser], rated=True).id, 0)


def is_stale():
    return Leaderboard.objects.get().is_stale


@pytest.fixture
def replayed(monkeypatch):
    """The results that go through the rating model."""
    seen, update_skills = [], replay.update_skills

    def noting(skills, result):
        seen.append(result)
        update_skills(skills, result)

    monkeypatch.setattr(replay, "update_skills", noting)
    return seen


class TestWhatCounts:
    def test_not_byes_or_forfeits(self, paper_cup, players):
        cup = paper_cup(players[:3], system="swiss", planned_rounds=1)
        [table] = open_tables(cup)
        enter_win(table, players_at(table)[0], ending=Ending.FORFEIT)
        assert (cup.tables.filter(ending="bye").count(), board()) == (1, {})

    def test_not_a_struck_table(self, paper_cup, players):
        cup = play_out(paper_cup(players))
        overturn(cup, 0)
        assert board() == {"Dan": (1, 1), "Bob": (1, 1), "Ann": (0, 1), "Cat": (0, 1)}

    def test_not_a_guest_even_if_the_tournament_is_rated_afterwards(self, paper_cup, players):
        play_out(paper_cup([players[0], make_guest()], rated=False))
        Tournament.objects.update(rated=True)
        assert board() == {}

    def test_not_a_table_where_only_one_player_came(self, paper_cup, players):
        cup = play_out(paper_cup(players[:2]))
        cup.entrants.get(place=2).sides.update(absent=True)
        assert board() == {}

    def test_not_a_match_with_a_bot(self, players):
        table = Table.seating(players[:3], rated=True)
        table.match.seats.filter(number=2).update(user=None, bot="easy")
        end(table.id, 0)
        assert board() == {}

    def test_who_leaves_has_lost_even_if_their_bot_wins(self, players):
        table = Table.seating(players[:3], rated=True)
        table.match.seats.filter(number=0).update(bot="easy", departure=Departure.RESIGNATION)
        Match.objects.filter(pk=end(table.id, 0)).update(scores=[5, 1, 3])
        assert board() == {"Cat": (1, 1), "Ann": (0, 1), "Bob": (0, 1)}

    def test_a_draw_does(self, paper_cup, players):
        cup = paper_cup(players[:2], system="round-robin")
        both = [entrant.pk for entrant in cup.entrants.all()]
        results.enter(tournament_id=cup.pk, table_id=cup.tables.get().pk, winners=both)
        assert board() == {"Ann": (0, 1), "Bob": (0, 1)}

    def test_a_walk_up_is_an_opponent_who_takes_no_rank(self, paper_cup, players):
        play_out(paper_cup(["Wat", players[0]]))
        assert (board(), Standing.objects.get().rank) == ({"Ann": (0, 1)}, 1)

    def test_a_suspended_player_is_not_listed_until_reinstated(
        self, players, admin_user, django_capture_on_commit_callbacks
    ):
        duel(*players[:2])
        before, who = every_line(), {"user_id": admin_user.pk, "player_id": players[0].pk}
        with django_capture_on_commit_callbacks(execute=True):
            moderation.suspend(**who)
        assert (board(), Standing.objects.get().rank) == ({"Bob": (0, 1)}, 1)
        with django_capture_on_commit_callbacks(execute=True):
            moderation.reinstate(**who)
        assert every_line() == before


class TestCorrections:
    def play(self, paper_cup, players, clock, *, upset):
        """A round robin whose first table the favourite wins or loses, and then a rated table."""
        clock.now = datetime(2030, 6, 1, tzinfo=UTC)
        cup, numbers = paper_cup(players, system="round-robin"), count()

        def decide(table):
            clock.tick(60)
            best_first = sorted(players_at(table), key=lambda entrant: entrant.seed)
            enter_win(table, best_first[upset and next(numbers) == 0])

        play_out(cup, decide)
        clock.tick(60)
        duel(players[3], players[1])
        return cup

    def test_ratings_are_as_if_it_had_been_right_and_an_undo_brings_back_the_old(
        self, paper_cup, players, clock
    ):
        self.play(paper_cup, players, clock, upset=True)
        as_if = every_line()
        Tournament.objects.update(rated=False)
        Match.objects.update(rated=False)
        cup = self.play(paper_cup, players, clock, upset=False)
        wrong = every_line()
        clock.tick(400 * 24 * 60 * 60)
        before = overturn(cup, 0)
        assert every_line() == as_if != wrong
        put_record(cup, before, undoing=True)
        assert every_line() == wrong

    def test_an_undo_brings_back_struck_tables_in_their_old_order(self, paper_cup, players, clock):
        cup = play_out(paper_cup(players))
        clock.tick(60)
        duel(players[1], players[0])
        right = every_line()
        clock.tick(60)
        before = overturn(cup, 0)
        assert every_line() != right
        put_record(cup, before, undoing=True)
        assert every_line() == right


class TestSeasons:
    def test_each_year_starts_afresh_by_the_sites_clock(self, players, clock, settings):
        settings.TIME_ZONE = "America/Los_Angeles"
        ann, bob, *_ = players
        clock.now = datetime(2031, 1, 1, 7, 59, tzinfo=UTC)
        duel(ann, bob)
        clock.tick(60)
        duel(bob, ann)
        assert board("2030") == {"Ann": (1, 1), "Bob": (0, 1)}
        assert board("2031") == {"Bob": (1, 1), "Ann": (0, 1)}
        assert len({line.rating for line in SeasonStanding.objects.filter(rank=1)}) == 1

    def test_the_owners_season_follows_its_dates(self, players, clock):
        for day in (1, 2, 3):
            clock.now = datetime(2030, 6, day, 23, 59, tzinfo=UTC)
            duel(*players[:2])
        board()
        june = Season.objects.create(
            name="June", slug="june", first_day=date(2030, 6, 2), last_day=date(2030, 6, 2)
        )
        assert board("june")["Ann"] == (1, 1)
        june.last_day = date(2030, 6, 30)
        june.save()
        assert board("june")["Ann"] == (2, 2)
        june.delete()
        assert (board("june"), board("2030")["Ann"]) == ({}, (3, 3))

    @pytest.mark.parametrize(
        ("change", "complaint"),
        [({"last_day": "2030-01-01"}, "comes before"), ({"slug": "2030"}, "Add a word")],
    )
    def test_an_impossible_one_is_refused(self, admin_client, change, complaint):
        form = {"name": "S", "slug": "s", "first_day": "2030-06-01", "last_day": "2030-07-01"}
        assert complaint in admin_client.post("/admin/tournaments/season/add/", form | change).text
        assert admin_client.post("/admin/tournaments/season/add/", form).status_code == 302


class TestGoingOnFromLastTime:
    def test_a_new_result_is_all_that_is_replayed_and_written(self, players, clock, replayed):
        ann, bob, cat, dan = players
        for pair in [(ann, bob), (ann, bob), (ann, cat), (cat, dan)]:
            clock.tick(1)
            duel(*pair)
        board()
        replayed.clear()
        rating_updates.mark_stale(game="fmsf")
        with CaptureQueriesContext(connection) as queries:
            rating_updates.refresh(game="fmsf")
        assert not [query for query in queries if query["sql"].startswith(("INSERT", "DELETE"))]
        clock.tick(1)
        duel(ann, bob)
        assert (board()["Ann"], len(replayed)) == ((4, 4), 1)

    def test_earlier_results_are_read_again_only_for_a_latecomer(self, players, clock, monkeypatch):
        reads, read = [], rating_updates.dated_results
        monkeypatch.setattr(rating_updates, "dated_results", lambda *a: reads.append(a) or read(*a))
        clock.now = datetime(2030, 12, 31, 22, 30, tzinfo=UTC)
        so_far = []
        for hours, loser in zip((0, 1, 1, 1, -2), (2, 2, 1, 1, 2), strict=True):
            clock.tick(hours * 60 * 60 + 1)
            duel(players[0], players[loser])
            board()
            so_far.append((len(reads), board("2030")["Ann"][0], len(board("2031"))))
        assert so_far == [(1, 1, 0), (1, 2, 0), (1, 2, 2), (1, 2, 2), (2, 3, 2)]

    def test_a_tie_counts_once_when_a_later_refresh_finds_its_sudden_death(self, players, clock):
        duel(*players[:2])
        clock.tick(1)
        tie = Table.seating(players[:2], rated=True, sudden_death=True)
        end(tie.id, 0, 1)
        assert board()["Ann"] == (1, 1)
        clock.tick(1)
        end(tie.match.sudden_death.pk, 1)
        assert board() == {"Ann": (1, 2), "Bob": (1, 2)}

    @pytest.mark.both_databases
    @pytest.mark.slow
    def test_any_run_of_changes_comes_to_a_replay_from_nothing(
        self, paper_cup, players, make_user, clock, monkeypatch
    ):
        rng = Random(6)
        clock.now = datetime(2030, 12, 20, tzinfo=UTC)
        cup = play_out(paper_cup([*players, "Wat"], system="round-robin"))
        leaver = make_user()
        duel(leaver, players[0])
        duel(leaver, players[1])
        rare = {
            7: lambda: cup.entrants.filter(name="Wat").update(user=make_user()),
            13: leaver.delete,
        }
        for step in range(20):
            clock.tick(rng.choice([-1, 0, 1, 2, 3]) * 24 * 60 * 60)
            if step in rare:
                rare[step]()
                rating_updates.mark_stale(game="fmsf")
            elif rng.random() < 0.25:
                overturn(cup, rng.randrange(10))
            else:
                duel(*rng.sample(players, 2))
            assert every_line() == every_line_afresh(monkeypatch)
        skills = rate(rated_results("fmsf"))
        assert all(line.rating == skills[line.user_id].rating for line in Standing.objects.all())

    def test_a_long_history_keeps_its_ends_and_even_steps_between(self):
        results = [DatedResult("2030-01-01", Result((1, 2), (n % 3 % 2 + 1,))) for n in range(701)]
        replay.replay("long", results[:300], with_histories=True)
        history = replay.replay("long", results, with_histories=True).histories[1]
        assert [played for played, *_ in history] == [1, *range(16, 701, 16), 701]
        assert history[2][2] == rate(result for _, result in results[:32])[1].rating

    def test_a_long_rebuild_takes_turns_and_shows_nothing_until_done(self, players, monkeypatch):
        for _ in range(3):
            duel(*players[:2])
        monkeypatch.setattr(rating_updates, "TURN_SECONDS", 0)
        monkeypatch.setattr(rating_updates, "cache", DummyCache("", {}))  # With no rests.
        turns = []
        for _ in range(3):
            rating_updates.refresh_throttled(game="fmsf")
            turns.append((is_stale(), Standing.objects.count()))
        assert turns == [(True, 0), (True, 0), (False, 2)]

    def test_a_worker_rests_after_a_long_turn(self, players, monkeypatch):
        slow = SimpleNamespace(monotonic=count(0, 500).__next__, thread_time=time.thread_time)
        monkeypatch.setattr(rating_updates, "time", slow)
        for _ in range(2):
            duel(*players[:2])
            rating_updates.refresh_throttled(game="fmsf")
        assert (is_stale(), Standing.objects.first().played) == (True, 1)


@pytest.mark.django_db(transaction=True)
class TestMeanwhile:
    @pytest.fixture(autouse=True)
    def _one_result(self, players, monkeypatch):
        monkeypatch.setattr(tasks.refresh_leaderboard, "delay", lambda game: None)
        duel(*players[:2])

    def after(self, monkeypatch, step, call):
        """Have another connection do something when a refresh has done one of its steps."""
        original = getattr(rating_updates, step)

        def interrupted(*args):
            monkeypatch.setattr(rating_updates, step, original)
            answer = original(*args)
            assert at_once(call) == [None]
            return answer

        monkeypatch.setattr(rating_updates, step, interrupted)

    @pytest.mark.parametrize("step", ["dated_results", "_compute", "_write"])
    def test_a_result_is_neither_held_up_nor_lost(self, players, monkeypatch, step):
        self.after(monkeypatch, step, partial(duel, *players[:2]))
        assert (board()["Ann"], is_stale()) == ((1, 1), True)
        assert (board()["Ann"], is_stale()) == ((2, 2), False)

    @pytest.mark.parametrize("step", ["_compute", "_write"])
    def test_a_slow_refresh_cannot_leave_old_lines_behind(self, players, monkeypatch, step):
        def overtake():
            duel(*players[:2])
            rating_updates.refresh(game="fmsf")

        self.after(monkeypatch, step, overtake)
        board()
        assert every_line() == every_line_afresh(monkeypatch)

    def test_a_crash_halfway_through_the_writing_is_made_good(self, monkeypatch):
        self.after(monkeypatch, "_write", lambda: 1 / 0)
        with pytest.raises(AssertionError):
            board()
        assert (is_stale(), SeasonStanding.objects.count()) == (True, 0)
        assert every_line() == every_line_afresh(monkeypatch)

    def test_refreshes_at_once_agree(self, monkeypatch):
        assert at_once(*[partial(rating_updates.refresh, game="fmsf")] * 4) == [None] * 4
        assert every_line() == every_line_afresh(monkeypatch)


def test_replays_cached_by_an_earlier_release_are_not_unpickled(players):
    class OfAMovedModule:
        def __reduce__(self):
            return import_module, ("tournaments.services.ratings.replay",)

    for key in ("replay:2:fmsf", f"progress:fmsf:{timezone.get_default_timezone_name()}"):
        cache.set(key, OfAMovedModule())
    duel(*players[:2])
    assert len(board()) == 2
