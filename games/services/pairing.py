"""Quick pairing: a duel with whoever has waited longest."""

from django.db import connection, transaction
from django.utils import timezone

from games import queries
from games.models import DEFAULT_GAME, Match
from games.services.admitting import lock_player
from games.services.leaving import leave
from games.services.seating import join, open_table

QUEUE_LOCK = 0x464D5346
"""Any number that nothing else in the database locks."""


@transaction.atomic
def pair(*, user_id: int, game: str = DEFAULT_GAME, deck: str = "") -> Match:
    """Join a waiting player, or wait to be joined. Asking again keeps one's place."""
    _lock_queue()
    lock_player(user_id)
    own = _own_table(user_id, game)
    if own and own.status == Match.Status.PLAYING:
        return own

    waiting = queries.attended_tables(user_id).filter(quick=True, game=game)
    others = waiting.exclude(seats__user=user_id).order_by("created_at")
    if found := others.select_for_update().first():
        # Both may have a table, if one of them was away when the other came.
        if own:
            deck = deck or own.seats.get(user=user_id).deck
            leave(match_id=own.pk, user_id=user_id)
        join(match_id=found.pk, user_id=user_id, deck=deck)
        return Match.objects.get(pk=found.pk)
    if own:
        own.attended_at = timezone.now()
        own.save(update_fields=["attended_at"])
        return own
    return open_table(user_id=user_id, game=game, deck=deck, quick=True)


def _own_table(user_id: int, game: str) -> Match | None:
    """Locked. It may have begun, since a second tap can arrive after the first has paired."""
    own = queries.matches_of(user_id).filter(quick=True, game=game).exclude(seats__bot__gt="")
    return own.select_for_update(of=["self"]).first()


def _lock_queue() -> None:
    """An empty queue has no row to lock. On SQLite, transactions take turns anyway."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [QUEUE_LOCK])
