from django.db import transaction

from binder.base.refusals import Refusal
from tournaments.models import Entrant, Tournament


@transaction.atomic
def register(*, tournament_id: int, user_id: int) -> Entrant:
    entrant, _ = _while_open(tournament_id).entrants.get_or_create(user_id=user_id)
    return entrant


@transaction.atomic
def withdraw(*, tournament_id: int, user_id: int) -> None:
    _while_open(tournament_id).entrants.filter(user_id=user_id).delete()


def _while_open(tournament_id: int) -> Tournament:
    # Locked, so that nobody slips in or out while the bracket is being drawn.
    tournament = Tournament.objects.select_for_update().get(pk=tournament_id)
    if tournament.status != Tournament.Status.REGISTERING:
        raise Refusal("closed", "Registration for this tournament has closed.")
    return tournament
