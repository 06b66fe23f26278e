from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

from django.db import transaction

from tournaments.models import Leaderboard, Side, Standing, Table
from tournaments.systems.ranking import shared_places
from tournaments.systems.ratings import rate
from tournaments.systems.results import Result


def mark_stale(*, game: str) -> None:
    Leaderboard.objects.update_or_create(game=game, defaults={"is_stale": True})


@transaction.atomic
def refresh(*, game: str) -> None:
    """Rebuild a leaderboard from every result, unless somebody else just has."""
    if not Leaderboard.objects.filter(game=game, is_stale=True).update(is_stale=False):
        return
    board = Leaderboard.objects.get(game=game)
    skills = {user: skill for user, skill in rate(_rated_results(game)).items() if user > 0}
    ranks = shared_places({user_id: skill.rating for user_id, skill in skills.items()})
    board.standings.all().delete()
    Standing.objects.bulk_create(
        Standing(
            leaderboard=board,
            user_id=user_id,
            rank=ranks[user_id],
            rating=skill.rating,
            played=skill.played,
            won=skill.won,
        )
        for user_id, skill in skills.items()
    )


def _rated_results(game: str) -> Iterator[Result[int]]:
    """By user id. A deleted account goes by the negative of its entrant's id."""
    sides = Side.objects.filter(
        table__tournament__game=game,
        table__tournament__rated=True,
        table__ending=Table.Ending.PLAYED,
    ).order_by("table__finished_at", "table_id", "seat")
    rows = sides.values_list("table_id", "entrant__user_id", "entrant_id", "won")
    for _, table in groupby(rows, itemgetter(0)):
        won_by = {user_id or -entrant_id: won for _, user_id, entrant_id, won in table}
        yield Result(tuple(won_by), tuple(player for player, won in won_by.items() if won))
