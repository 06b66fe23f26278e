"""Changing a tournament's past, and reading the stored leaderboards."""

from dataclasses import replace

from django.core.cache.backends.dummy import DummyCache

from tests.support.tournament_play import record_of
from tournaments.models.leaderboards import SeasonStanding, Standing
from tournaments.services.ratings import rating_updates, replay
from tournaments.services.ratings.rated_results import dated_results
from tournaments.services.transaction import edit_tournament
from tournaments.systems.corrections import correct


def turned_round(record, index=-1):
    """The record with the other player winning one of its played tables."""
    where, table = [(where, t) for where, t in record.tables() if len(t.seats) == 2][index]
    other = tuple(seat for seat in table.seats if seat not in table.winners)
    return correct(record, where, replace(table, winners=other)).record


def put_record(cup, record, *, undoing=False):
    """Returns the record as it was, which undoes this."""
    before = record_of(cup)
    with edit_tournament(cup.pk) as editor:
        editor.record = record
        editor.sync_tables(undoing=undoing)
    cup.refresh_from_db()
    return before


def overturn(cup, index=-1):
    return put_record(cup, turned_round(record_of(cup), index))


def board(season=None, game="fmsf"):
    """Each name with its wins and matches, best first, after a refresh."""
    rating_updates.refresh(game=game)
    lines = SeasonStanding.objects.filter(season=season) if season else Standing.objects
    return {
        str(line.user): (line.won, line.played) for line in lines.filter(leaderboard__game=game)
    }


def every_line():
    rating_updates.refresh(game="fmsf")
    figures = ["user", "rank", "rating", "played", "won", "opponents"]
    return (
        sorted(Standing.objects.values_list(*figures, "history")),
        sorted(SeasonStanding.objects.values_list("season", *figures)),
    )


def every_line_afresh(monkeypatch):
    Standing.objects.all().delete()
    SeasonStanding.objects.all().delete()
    rating_updates.mark_stale(game="fmsf")
    with monkeypatch.context() as patch:
        patch.setattr(replay, "cache", DummyCache("", {}))
        return every_line()


def standings_of(game):
    return Standing.objects.filter(leaderboard__game=game).select_related("user")


def rated_results(game):
    return [result for _, result in dated_results(game)]
