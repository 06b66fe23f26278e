"""Merging a guest into the account that they sign in to, or into whoever opens their link."""

from typing import Any

from django.contrib import messages
from django.db import transaction
from django.db.models import Q
from django.dispatch import receiver
from django.http import HttpRequest

from binder.models.blocks import blocked_either_way
from binder.models.log import Deed
from binder.services import log
from binder.services.guest_merge import move_binder, move_blocks
from fmsf_site.accounts import signals
from fmsf_site.accounts.services.guests import is_guest
from fmsf_site.accounts.services.users import lock_users
from fmsf_site.userdata.belongings import belongings_of
from fmsf_site.userdata.deletion import lock_account, lock_tournaments
from games import account_changes
from games.fencing.models import Deck
from games.models import Match
from tournaments.models.entrants import Entrant
from tournaments.models.tournaments import Tournament
from tournaments.services.ratings import rating_updates


@receiver(signals.guest_signing_in)
def _merge_on_sign_in(request: HttpRequest, guest_id: int, user_id: int, **_: Any) -> None:
    for notice in merge_guest(guest_id=guest_id, user_id=user_id):
        messages.info(request, notice)


@transaction.atomic
def merge_guest(*, guest_id: int, user_id: int) -> list[str]:
    """Move all that can move, delete the guest, and return messages that say what came along."""
    # Moving a block locks its other party too, and users have to be locked before matches.
    lock_users(guest_id, user_id, *blocked_either_way(guest_id))
    if not is_guest(guest_id):
        return []
    guest = lock_account(guest_id)
    had = belongings_of(guest_id)
    both_entered = _move_entries(guest_id, user_id)
    stayed = account_changes.move_seats(
        guest_id=guest_id, user_id=user_id, except_at=_matches_in(both_entered)
    )
    doubles = move_binder(guest_id=guest_id, user_id=user_id)
    move_blocks(guest_id=guest_id, user_id=user_id)
    Deck.objects.filter(owner=guest).update(owner_id=user_id)
    guest.awards.update(given_to_id=user_id)
    guest.reports_made.update(reporter_id=user_id)

    notices = []
    if came := had.without(belongings_of(guest_id)):
        source = "your other browser" if is_guest(user_id) else "your time as a guest"
        notices.append(f"You brought {came} from {source}.")
        log.record(user_id=user_id, kind=Deed.Kind.BROUGHT, what=f"{came} from {guest}")
    if doubles:
        cards = ", ".join(dict.fromkeys(doubles))
        notices.append(f"You had redeemed or logged these before, so they count once: {cards}.")
    if stayed:
        notices.append("Where you and the guest both had a seat, you keep this account's.")
    for tournament in both_entered:
        notices.append(f"You were entered in {tournament} twice, and keep this account's place.")
    guest.delete()
    return notices


def _move_entries(guest_id: int, user_id: int) -> list[Tournament]:
    """Move the guest's entries. Return the tournaments that both entered, where they stay."""
    locked = lock_tournaments(guest_id)
    both_entered = [each for each in locked if each.entrants.filter(user_id=user_id).exists()]
    entries = Entrant.objects.filter(user_id=guest_id)
    entries.exclude(tournament__in=both_entered).update(user_id=user_id)
    entries.filter(tournament__in=[each for each in both_entered if not each.has_begun]).delete()
    # One that was made rated after the guest had entered. Their results now begin to count.
    for game in sorted({each.game for each in locked if each.rated}):
        rating_updates.mark_stale(game=game)
    return both_entered


def _matches_in(tournaments: list[Tournament]) -> set[str]:
    played_there = Q(tournament_table__tournament__in=tournaments)
    settling = Q(settles__tournament_table__tournament__in=tournaments)
    return set(Match.objects.filter(played_there | settling).values_list("pk", flat=True))
