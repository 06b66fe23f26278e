"""The half of bench.ratings that runs inside a site: three years of results, and their refresh."""

import time
from collections.abc import Sequence
from datetime import UTC, date, datetime, timedelta
from random import Random

from django.core.management import call_command
from django.db import transaction

from bench.ratings import RESULTS
from fmsf_site.accounts.models import User
from games.models import Match, Seat
from tournaments.models.entrants import Entrant
from tournaments.models.leaderboards import Leaderboard, Season, Standing
from tournaments.models.tables import Side, Table
from tournaments.models.tournaments import Tournament
from tournaments.services.ratings import rating_updates

PLAYERS = 5000
FIELD = 100
TABLES_PER_TOURNAMENT = 500
TOURNAMENTS = 140
YEARS = [2030, 2031, 2032]
SIZES = [2] * 7 + [3, 4, 6]
PAUSE = timedelta(seconds=30)

_rng = Random(6)


def main() -> None:
    call_command("migrate", verbosity=0)
    with transaction.atomic():
        users = User.objects.bulk_create(
            User(username=f"fan{number}", name_key=f"fan{number}") for number in range(PLAYERS)
        )
        for number in range(TOURNAMENTS):
            _tournament(number, _rng.sample(users, FIELD))
        rest = RESULTS - TOURNAMENTS * TABLES_PER_TOURNAMENT
        _rated_tables(users, [_random_time() for _ in range(rest)])
        for year in YEARS:
            days = {"first_day": date(year, 6, 1), "last_day": date(year, 8, 31)}
            Season.objects.create(name=f"Summer {year}", slug=f"summer-{year}", **days)
    print(_time_a_refresh())
    _rated_tables(users, [datetime(YEARS[-1], 12, 31, tzinfo=UTC)])
    print(_time_a_refresh(only_adds=True))

    seats = Side.objects.count() + Seat.objects.count()
    assert sum(Standing.objects.values_list("played", flat=True)) == seats


def _time_a_refresh(*, only_adds: bool = False) -> float:
    """Time a refresh in Celery's turns, but without the rests between them."""
    rating_updates.mark_stale(game="fmsf", only_adds=only_adds)
    began = time.process_time()
    while Leaderboard.objects.get().is_stale:
        rating_updates.refresh(game="fmsf", seconds=rating_updates.TURN_SECONDS)
    return time.process_time() - began


def _random_time() -> datetime:
    return datetime(YEARS[0], 1, 2, tzinfo=UTC) + _rng.random() * timedelta(days=364 * len(YEARS))


def _tournament(number: int, users: Sequence[User]) -> None:
    start = _random_time()
    cup = Tournament.objects.create(name="Cup", slug=f"cup-{number}", starts_at=start)
    entrants = Entrant.objects.bulk_create(Entrant(tournament=cup, user=user) for user in users)
    tables = Table.objects.bulk_create(
        Table(tournament=cup, round=1, number=n, ending="played", finished_at=start + n * PAUSE)
        for n in range(TABLES_PER_TOURNAMENT)
    )
    Side.objects.bulk_create(
        Side(table=table, seat=seat, entrant=entrant, won=seat == 0)
        for table in tables
        for seat, entrant in enumerate(_rng.sample(entrants, _rng.choice(SIZES)))
    )


def _rated_tables(users: Sequence[User], ends: Sequence[datetime]) -> None:
    over = {"game": "fmsf", "rated": True, "status": "over", "ending": "points", "winners": [0]}
    matches = Match.objects.bulk_create(
        Match(seat_count=_rng.choice(SIZES), ended_at=end, **over) for end in ends
    )
    Seat.objects.bulk_create(
        Seat(match=match, number=number, user=user)
        for match in matches
        for number, user in enumerate(_rng.sample(users, match.seat_count))
    )
