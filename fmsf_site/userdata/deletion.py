"""Deleting an account. Other people keep their matches and trades, as with a former player."""

from contextlib import suppress

from binder.models.log import Deed
from binder.models.trades import Trade
from binder.services import log
from fmsf_site.accounts.models import User
from fmsf_site.accounts.services import owners
from fmsf_site.accounts.services.sessions import end_sessions, session_keys_of
from fmsf_site.core.errors import Refusal, not_found
from fmsf_site.userdata import erasure
from games import account_changes
from games.live.revocation import close_sockets
from tournaments.models.entrants import Entrant
from tournaments.models.tournaments import Tournament
from tournaments.services import entrant_status, registration


def delete_account(*, user_id: int, by: int) -> None:
    """Delete an account in one transaction. `by` is the user, or the owner."""
    # A guest's one session holds no name, and is worthless from now on.
    has_signed_up = User.objects.filter(pk=user_id, is_guest=False).exists()
    sessions = session_keys_of(user_id) if has_signed_up else []
    with owners.last_owner_guard(user_id=user_id, by=by):
        user = lock_account(user_id)
        _leave_tournaments(user_id)
        account_changes.leave_every_table(user_id=user_id)
        Trade.objects.of(user_id).open().update(outcome=Trade.Outcome.WITHDRAWN)
        log.record(user_id=by, kind=Deed.Kind.DELETED, what=f"the account of {user}")
        erasure.erase_traces(user)
        user.delete()
        end_sessions(sessions)
        close_sockets(user_id=user_id)


def lock_account(user_id: int) -> User:
    """Lock a user who is about to be deleted or merged, with their tournaments and tables."""
    # These first: a round or a sudden death that is seating the user has to get at their row.
    lock_tournaments(user_id)
    account_changes.lock_tables(user_id=user_id)
    # The stronger lock also holds back whatever another tab is adding for them.
    if user := User.objects.select_for_update().filter(pk=user_id).first():
        return user
    raise not_found("That account is gone.")


def lock_tournaments(user_id: int) -> list[Tournament]:
    entered = Entrant.objects.filter(user_id=user_id).values("tournament")
    return list(Tournament.objects.select_for_update().filter(pk__in=entered).order_by("pk"))


def _leave_tournaments(user_id: int) -> None:
    for tournament in lock_tournaments(user_id):
        if tournament.status == Tournament.Status.REGISTERING:
            registration.withdraw(tournament_id=tournament.pk, user_id=user_id)
        elif tournament.status == Tournament.Status.RUNNING:
            with suppress(Refusal):  # They were not there at the start, or it ended just now.
                entrant_status.leave(tournament_id=tournament.pk, user_id=user_id)
