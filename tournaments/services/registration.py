"""Registration, the waiting list and check-in. With a check-in, only those present start."""

from http import HTTPStatus

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from fmsf_site.accounts.services.guests import refuse_guest
from fmsf_site.core.errors import Refusal
from games.matches import decks
from tournaments.models.entrants import Entrant
from tournaments.models.tournaments import Tournament
from tournaments.services.transaction import lock_tournament
from tournaments.systems.validation import MAX_ALL_PLAY_ALL, MAX_ENTRANTS


@transaction.atomic
def register(*, tournament_id: int, user_id: int, deck: str = "") -> Entrant:
    """Enter a player. Registering again changes the deck, and keeps the place in the queue."""
    tournament = lock_for_registration(tournament_id)
    if tournament.rated:
        refuse_guest(user_id, "enter a rated tournament")
    decks.bring(tournament.game, user_id, deck)  # Only a check: the copy is taken at the start.
    entrant = tournament.entrants.filter(user_id=user_id).first()
    if entrant is None:
        check_limit(tournament, newcomers=1)
        entrant = Entrant(tournament=tournament, user_id=user_id, status=Entrant.Status.WAITING)
    entrant.deck = deck
    entrant.save()
    entrants_changed(tournament)
    entrant.refresh_from_db(fields=["status"])
    return entrant


@transaction.atomic
def withdraw(*, tournament_id: int, user_id: int) -> None:
    tournament = lock_for_registration(tournament_id)
    deleted, _ = tournament.entrants.filter(user_id=user_id).delete()
    if deleted:  # Otherwise anybody could bump the version, and make every open page reload.
        entrants_changed(tournament)


def lock_for_registration(tournament_id: int) -> Tournament:
    """Lock a tournament, and refuse if its registration has closed.

    The lock ensures that a place is given once, and that nobody enters while round one is paired.
    """
    tournament = lock_tournament(tournament_id)
    if tournament.status != Tournament.Status.REGISTERING:
        raise Refusal("closed", "Registration for this tournament has closed.")
    return tournament


def entrants_changed(tournament: Tournament) -> None:
    """Fill free places and bump the version, after any change to a locked tournament's entrants.

    Every newcomer joins the back of the waiting list, and gets a place only through this.
    """
    if not tournament.has_begun:
        next_in = list(
            waiting_list(tournament).values_list("pk", flat=True)[: free_places(tournament)]
        )
        Entrant.objects.filter(pk__in=next_in).update(status=Entrant.Status.ENTERED)
    tournament.version += 1
    tournament.save(update_fields=["version"])


def free_places(tournament: Tournament) -> int | None:
    """Return how many places are free, or None if there is no cap."""
    if tournament.cap is None:
        return None
    taken = able_to_play(tournament).filter(status=Entrant.Status.ENTERED).count()
    return max(tournament.cap - taken, 0)


def waiting_list(tournament: Tournament) -> QuerySet[Entrant]:
    waiting = able_to_play(tournament).filter(status=Entrant.Status.WAITING)
    return waiting.order_by("registered_at", "pk")


def place_in_queue(entrant: Entrant) -> int | None:
    """Return an entrant's position on the waiting list, from 1, or None if they are not on it."""
    if entrant.status != Entrant.Status.WAITING:
        return None
    queue = waiting_list(entrant.tournament).values_list("pk", flat=True)
    return next((place for place, pk in enumerate(queue, start=1) if pk == entrant.pk), None)


def check_limit(tournament: Tournament, *, newcomers: int) -> None:
    is_all_play_all = tournament.system == Tournament.System.ROUND_ROBIN
    limit = MAX_ALL_PLAY_ALL if is_all_play_all else MAX_ENTRANTS
    if (now := tournament.entrants.count()) + newcomers > limit:
        detail = f"This tournament can have {limit:,} entrants, waiting or not, and has {now:,}."
        raise Refusal("full", detail)


def able_to_play(tournament: Tournament) -> QuerySet[Entrant]:
    """Leave out suspended and deleted accounts, which take up no place."""
    return tournament.entrants.exclude(user__is_active=False).exclude(user=None, name="")


@transaction.atomic
def check_in(*, tournament_id: int, user_id: int, key: str = "", deck: str = "") -> Entrant:
    """Check a player in, registering them first if need be.

    A `deck` replaces an earlier one. A paper tournament requires the `key` from its sign.
    """
    tournament = lock_for_registration(tournament_id)
    if not tournament.check_in_minutes:
        raise Refusal("no-check-in", "This tournament has no check-in. Registering is enough.")
    if not check_in_is_open(tournament):
        raise Refusal("too-early", "Check-in has not opened yet.")
    if not is_sign_key(tournament, key):
        detail = "Scan the check-in sign where the tournament is played, or ask an organizer."
        raise Refusal("needs-sign", detail, HTTPStatus.FORBIDDEN)
    entrant = tournament.entrants.filter(user_id=user_id).first()
    if entrant is None or deck not in ("", entrant.deck):
        entrant = register(tournament_id=tournament_id, user_id=user_id, deck=deck)
    if entrant.checked_in_at is None:
        entrant.checked_in_at = timezone.now()
        entrant.save(update_fields=["checked_in_at"])
        tournament.refresh_from_db(fields=["version"])
        entrants_changed(tournament)
    return entrant


def check_in_is_open(tournament: Tournament) -> bool:
    """Whether check-in is open. It closes at the real start, which may be later than announced."""
    return (
        tournament.status == Tournament.Status.REGISTERING
        and tournament.check_in_minutes > 0
        and timezone.now() >= tournament.check_in_opens_at
    )


def is_sign_key(tournament: Tournament, key: str) -> bool:
    """Only the printed sign has the key, so nobody checks in to a paper event from home."""
    return tournament.online or constant_time_compare(key, tournament.sign_key)
