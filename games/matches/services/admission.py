"""Check who may sit down at a table."""

from collections.abc import Iterable
from http import HTTPStatus

from django.conf import settings
from django.contrib.auth import get_user_model

from binder.models.blocks import blocked_either_way
from fmsf_site.accounts.services.guests import refuse_guest
from fmsf_site.core.errors import Refusal
from games.matches import queries
from games.matches.positions import Position
from games.matches.services.rated_limits import check_cooldown
from games.models import Seat


def lock_player(user_id: int) -> None:
    """Keep this user from sitting down elsewhere until the commit. Call before locking a match."""
    player = get_user_model().objects.filter(pk=user_id)
    list(player.select_for_update(no_key=True).values_list("pk"))


def check_may_sit(position: Position, user_id: int) -> None:
    if position.match.rated:
        refuse_guest(user_id, "play rated")
        check_cooldown(user_id, seated=position.people())
    check_not_blocked(user_id, position.seats.values())
    check_table_limit(user_id)


def check_table_limit(user_id: int) -> None:
    if queries.unfinished_matches_of(user_id).count() >= settings.FMSF_TABLES_PER_USER:
        detail = (
            f"You have {settings.FMSF_TABLES_PER_USER} unfinished tables, and that is the limit. "
            "Finish or leave one of them first."
        )
        raise Refusal("too-many-tables", detail, HTTPStatus.TOO_MANY_REQUESTS)


def check_not_blocked(user_id: int, seats: Iterable[Seat]) -> None:
    if blocked_either_way(user_id) & {seat.user_id for seat in seats}:
        raise unavailable()


def unavailable() -> Refusal:
    """Return a refusal that gives no reason, so that nobody learns of a block."""
    return Refusal("unavailable", "That table is not available. Try another.")
