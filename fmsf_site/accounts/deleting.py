"""The end of an account. What other people did with it stays, as done with a former player."""

from contextlib import suppress

from django.db import transaction
from django.db.models import QuerySet

from binder.base.refusals import Refusal, not_found
from binder.models import Deed, Trade
from binder.services import logbook
from binder.services.fans import lock_binders
from fmsf_site.accounts import erasing, logins
from fmsf_site.accounts.merging import lock_tournaments
from fmsf_site.accounts.models import User
from games.services import reseating
from games.services.dismissing import close_sockets
from tournaments.models import Tournament
from tournaments.services import field, registering

LAST_OWNER = "This is the site's only owner. Make somebody else an owner first."


def is_last_owner(user: User) -> bool:
    return user.is_superuser and not _owners().exclude(pk=user.pk).exists()


def delete_account(*, user_id: int, by: int) -> None:
    """All of it or none. `by` is the user, or the owner."""
    # A guest's one session holds no name, and is worthless from now on.
    has_signed_up = User.objects.filter(pk=user_id, is_guest=False).exists()
    sessions = logins.logins_of(user_id) if has_signed_up else []
    with transaction.atomic():
        user = _locked(user_id, by)
        if is_last_owner(user):
            raise Refusal("last-owner", LAST_OWNER)
        _leave_tournaments(user_id)
        reseating.leave_every_table(user_id=user_id)
        Trade.objects.of(user_id).open().update(outcome=Trade.Outcome.WITHDRAWN)
        logbook.record(user_id=by, kind=Deed.Kind.DELETED, what=f"the account of {user}")
        erasing.erase_traces(user)
        user.delete()
        logins.end_logins(sessions)
        close_sockets(user_id=user_id)


def _owners() -> QuerySet[User]:
    return User.objects.filter(is_superuser=True, is_active=True)


def _locked(user_id: int, by: int) -> User:
    owners = list(_owners().values_list("pk", flat=True))
    # An owner waits for the others, so that two cannot each count on the other to stay.
    lock_binders(user_id, by, *(owners if user_id in owners else []))
    # These first: a round or a sudden death that is seating the user has to get at their row.
    lock_tournaments(user_id)
    reseating.lock_tables(user_id=user_id)
    # The stronger lock also holds back whatever another tab is adding for them.
    if user := User.objects.select_for_update().filter(pk=user_id).first():
        return user
    raise not_found("That account is gone.")


def _leave_tournaments(user_id: int) -> None:
    for tournament in lock_tournaments(user_id):
        if tournament.status == Tournament.Status.REGISTERING:
            registering.withdraw(tournament_id=tournament.pk, user_id=user_id)
        elif tournament.status == Tournament.Status.RUNNING:
            with suppress(Refusal):  # They were not there at the start, or it ended just now.
                field.leave(tournament_id=tournament.pk, user_id=user_id)
