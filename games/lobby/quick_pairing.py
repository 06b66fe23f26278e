"""Quick pairing: a duel with whoever has waited longest."""

from django.utils import timezone

from fmsf_site.accounts.services.users import lock_users
from fmsf_site.core import transactions
from games.availability import check_offered
from games.matches import decks, queries
from games.matches.decisions import departures
from games.matches.decisions.change import Change
from games.matches.services.changes import Stale, begin_change, retry_when_stale, save
from games.matches.services.tables import check_table_limit, open_table, take_seat
from games.models import DEFAULT_GAME, Match


@retry_when_stale
def pair(*, user_id: int, game: str = DEFAULT_GAME, deck: str = "") -> Match:
    """Join a waiting player's table, or open one to wait at. Asking again keeps one's place.

    A `deck` replaces the one that the player has been waiting with.
    """
    transactions.lock_until_commit(transactions.QUICK_PAIRING_LOCK)
    lock_users(user_id)
    own = _own_table(user_id, game)
    if own and own.status == Match.Status.PLAYING:
        return own
    check_offered(game)

    waiting = queries.attended_tables(user_id).filter(quick=True, game=game)
    others = waiting.exclude(seats__user=user_id).order_by("created_at")
    waiting_at = _change_to_open_table(own) if own else None
    seat = waiting_at.before.taken_by(user_id) if waiting_at else None
    if found := others.first():
        # Both may have a table, if one of them was away when the other came.
        if waiting_at and seat:
            deck = deck or seat.deck
            departures.leave(waiting_at, user_id)
            save(waiting_at)
        change = _change_to_open_table(found)
        take_seat(change.after, user_id=user_id, deck=deck)
        save(change)
        return change.after.match
    if waiting_at and seat:
        if deck:
            waiting_at.after.edit_seat(seat.number, deck=deck, kit=decks.bring(game, user_id, deck))
        waiting_at.after.match.attended_at = timezone.now()
        waiting_at.keep_secret()
        save(waiting_at)
        return waiting_at.after.match
    return open_table(user_id=user_id, game=game, deck=deck, quick=True)


@retry_when_stale
def resume(*, match_id: str, user_id: int) -> Match:
    """Resume the search that began at this table, and return the table to wait or play at."""
    transactions.lock_until_commit(transactions.QUICK_PAIRING_LOCK)
    lock_users(user_id)
    change = begin_change(match_id)
    match = change.before.match
    is_searching = match.status in (Match.Status.OPEN, Match.Status.CLOSED)
    if not (match.quick and is_searching and change.before.seat_of(user_id) is not None):
        return match
    if match.status == Match.Status.CLOSED and not _own_table(user_id, match.game):
        check_table_limit(user_id)
        change.after.match.status = Match.Status.OPEN
        save(change)
    return pair(user_id=user_id, game=match.game)


def _own_table(user_id: int, game: str) -> Match | None:
    """Return the user's quick-pairing table.

    It may be in play already, since a second tap can arrive after the first has paired.
    """
    own = queries.unfinished_matches_of(user_id).filter(quick=True, game=game)
    return own.exclude(seats__bot__gt="").first()


def _change_to_open_table(table: Match) -> Change:
    change = begin_change(table.pk)
    if change.before.match.revision != table.revision:
        raise Stale
    return change
