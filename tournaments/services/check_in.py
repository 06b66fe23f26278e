"""Check-in: players confirm that they are present. If a tournament has one, only they start."""

from http import HTTPStatus

from django.db import transaction
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from fmsf_site.core.errors import Refusal
from tournaments.models.entrants import Entrant
from tournaments.models.tournaments import Tournament
from tournaments.services import registration


@transaction.atomic
def check_in(*, tournament_id: int, user_id: int, key: str = "", deck: str = "") -> Entrant:
    """Check a player in, registering them first if need be.

    A `deck` replaces an earlier one. A paper tournament requires the `key` from its sign.
    """
    tournament = registration.lock_for_registration(tournament_id)
    if not tournament.check_in_minutes:
        raise Refusal("no-check-in", "This tournament has no check-in. Registering is enough.")
    if not is_open(tournament):
        raise Refusal("too-early", "Check-in has not opened yet.")
    if not is_valid_key(tournament, key):
        detail = "Scan the check-in sign where the tournament is played, or ask an organizer."
        raise Refusal("needs-sign", detail, HTTPStatus.FORBIDDEN)
    entrant = tournament.entrants.filter(user_id=user_id).first()
    if entrant is None or deck not in ("", entrant.deck):
        entrant = registration.register(tournament_id=tournament_id, user_id=user_id, deck=deck)
    if entrant.checked_in_at is None:
        entrant.checked_in_at = timezone.now()
        entrant.save(update_fields=["checked_in_at"])
        tournament.refresh_from_db(fields=["version"])
        registration.entrants_changed(tournament)
    return entrant


def is_open(tournament: Tournament) -> bool:
    """Whether check-in is open. It closes at the real start, which may be later than announced."""
    return (
        tournament.status == Tournament.Status.REGISTERING
        and tournament.check_in_minutes > 0
        and timezone.now() >= tournament.check_in_opens_at
    )


def is_valid_key(tournament: Tournament, key: str) -> bool:
    """Only the printed sign has the key, so nobody checks in to a paper event from home."""
    return tournament.online or constant_time_compare(key, tournament.sign_key)
