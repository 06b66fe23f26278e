"""Quick pairing: a duel with whoever has waited longest."""

from django.db import transaction
from django.utils import timezone

from fmsf_site.accounts.services.users import lock_users
from fmsf_site.core import transactions
from games.matches import decks, queries
from games.matches.services.departures import leave
from games.matches.services.tables import check_table_limit, join, open_table
from games.matches.services.transaction import locked, save
from games.models import DEFAULT_GAME, Match


@transaction.atomic
def pair(*, user_id: int, game: str = DEFAULT_GAME, deck: str = "") -> Match:
    """Join a waiting player's table, or open one to wait at. Asking again keeps one's place.

    A `deck` replaces the one that the player has been waiting with.
    """
    transactions.lock_until_commit(transactions.QUICK_PAIRING_LOCK)
    lock_users(user_id)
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
        if deck:
            own.seats.filter(user=user_id).update(deck=deck, kit=decks.bring(game, user_id, deck))
        own.attended_at = timezone.now()
        own.save(update_fields=["attended_at"])
        return own
    return open_table(user_id=user_id, game=game, deck=deck, quick=True)


@transaction.atomic
def resume(*, match_id: str, user_id: int) -> Match:
    """Resume the search that began at this table, and return the table to wait or play at."""
    transactions.lock_until_commit(transactions.QUICK_PAIRING_LOCK)
    lock_users(user_id)
    with locked(match_id) as position:
        match = position.match
        is_searching = match.status in (Match.Status.OPEN, Match.Status.CLOSED)
        if not (match.quick and is_searching and position.seat_of(user_id) is not None):
            return match
        if match.status == Match.Status.CLOSED and not _own_table(user_id, match.game):
            check_table_limit(user_id)
            match.status = Match.Status.OPEN
            save(position)
    return pair(user_id=user_id, game=match.game)


def _own_table(user_id: int, game: str) -> Match | None:
    """Lock and return the user's quick-pairing table.

    It may be in play already, since a second tap can arrive after the first has paired.
    """
    own = queries.unfinished_matches_of(user_id).filter(quick=True, game=game)
    return own.exclude(seats__bot__gt="").select_for_update(of=["self"]).first()
