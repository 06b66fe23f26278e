"""Claims: a walk-up moves their entry, with its results and prizes, into an account."""

from collections.abc import Sequence

from django.db import transaction

from fmsf_site.accounts.services.guests import refuse_guest
from fmsf_site.core import codes
from fmsf_site.core.errors import Refusal, not_found
from fmsf_site.core.throttles.guesses import GuessLimiter
from tournaments.models.entrants import Claim, Entrant
from tournaments.models.tournaments import Tournament
from tournaments.services import registration
from tournaments.services.ratings import rating_updates
from tournaments.services.roster import get_entrant
from tournaments.services.transaction import lock_tournament, log_change
from tournaments.signals import places_changed

UNKNOWN_CODE = "No entry has that code. Check it letter by letter, or ask an organizer."


def claims_for(walk_ups: Sequence[Entrant]) -> list[Claim]:
    """Return each walk-up's claim. Its code is created on first use, and then stays the same."""
    fresh = [Claim(entrant=entrant, code=codes.new_code()) for entrant in walk_ups]
    Claim.objects.bulk_create(fresh, ignore_conflicts=True)
    claims = Claim.objects.filter(entrant__in=walk_ups).select_related("entrant")
    return list(claims.order_by("entrant__name", "pk"))


def look_up(*, user_id: int, code: str, address: str = "") -> Entrant:
    """Return the entry that a code would give this user. It counts against the guess limit."""
    refuse_guest(user_id, "claim your results")
    entrants = Entrant.objects.select_related("tournament")
    entrant = entrants.filter(claim__code=codes.normalise(code)).first()
    GuessLimiter("claim", account=user_id, address=address).record_guess(right=entrant is not None)
    if entrant is None:
        raise not_found(UNKNOWN_CODE)
    _check_may_claim(entrant, user_id)
    return entrant


def claim(*, user_id: int, code: str, address: str = "") -> Entrant:
    found = look_up(user_id=user_id, code=code, address=address)
    with transaction.atomic():
        tournament = lock_tournament(found.tournament_id)
        entrant = tournament.entrants.filter(claim__code=codes.normalise(code)).first()
        if entrant is None:
            raise not_found(UNKNOWN_CODE)
        _check_may_claim(entrant, user_id)
        if entrant.user_id is None:
            _set_user(tournament, entrant, user_id)
            log_change(tournament, f"claimed the entry of {entrant.name}", by=user_id)
    return entrant


@transaction.atomic
def revoke_claim(*, tournament_id: int, entrant_id: int, by: int) -> None:
    """Undo a claim by the wrong person. The entry gets a new code."""
    tournament = lock_tournament(tournament_id)
    entrant = get_entrant(tournament, entrant_id)
    if not (entrant.user_id and entrant.name):
        raise Refusal("not-claimed", "Nobody has claimed this entry.")
    if entrant.sides.exclude(table__match=None).exists():
        raise Refusal("played", f"{entrant} has played online with this entry, and keeps it.")
    log_change(tournament, f"took the entry of {entrant.name} back from {entrant}", by=by)
    Claim.objects.filter(entrant=entrant).delete()
    if not tournament.has_begun:
        entrant.deck = ""
    _set_user(tournament, entrant, None)


def forget_claims(user_id: int) -> None:
    """Erase a deleted account's claims and typed names, so its entries do not become walk-ups."""
    Claim.objects.filter(entrant__user=user_id).delete()
    Entrant.objects.filter(user=user_id).update(name="", email="")


def _check_may_claim(entrant: Entrant, user_id: int) -> None:
    if entrant.user_id not in (None, user_id):
        raise Refusal("claimed", "Somebody has claimed that entry. Ask an organizer about it.")
    if entrant.tournament.entrants.filter(user_id=user_id).exclude(pk=entrant.pk).exists():
        detail = f"You are entered in {entrant.tournament} already, and can have only one entry."
        raise Refusal("entered", detail)


def _set_user(tournament: Tournament, entrant: Entrant, user_id: int | None) -> None:
    entrant.user_id = user_id
    # Somebody who has been playing on paper is not expecting their next table on a phone.
    entrant.on_paper |= tournament.has_begun
    entrant.save(update_fields=["user", "on_paper", "deck"])
    registration.entrants_changed(tournament)
    if tournament.has_begun:
        rating_updates.mark_stale(game=tournament.game)
    if tournament.status == Tournament.Status.FINISHED:
        places_changed.send(sender=Tournament, tournament=tournament)
