"""Deleting guests who have not come back."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone

from binder.models.collections import Copy, Wish
from binder.services.guest_slips import release_slips
from fmsf_site.accounts.models import User
from games import account_changes
from games.fencing.models import Deck
from games.models import UNFINISHED, Seat
from tournaments.models.entrants import Entrant
from tournaments.models.tournaments import Tournament

MAX_AT_ONCE = 10_000


def delete_idle_guests() -> None:
    """Delete idle guests. Other people keep their matches, and their slips work again."""
    for guest_id in list(_idle_guests().values_list("pk", flat=True)[:MAX_AT_ONCE]):
        with transaction.atomic():
            if guest := _idle_guests().select_for_update().filter(pk=guest_id).first():
                account_changes.delete_solo_matches(user_id=guest_id)
                release_slips(guest_id=guest_id)
                guest.delete()


def _idle_guests() -> QuerySet[User]:
    def unseen_for(days: int) -> Q:
        return Q(seen_at__lt=timezone.now() - timedelta(days=days))

    them = OuterRef("pk")
    collects = (
        Exists(Copy.objects.filter(owner=them))
        | Exists(Deck.objects.filter(owner=them))
        | Exists(Wish.objects.filter(user=them))
    )
    to_come = [Tournament.Status.REGISTERING, Tournament.Status.RUNNING]
    return (
        User.objects.filter(is_guest=True)
        .alias(seen_at=Coalesce("last_login", "date_joined"))
        .filter(unseen_for(settings.FMSF_GUEST_DAYS))
        .filter(~collects | unseen_for(settings.FMSF_GUEST_DAYS_WITH_CARDS))
        .exclude(Exists(Seat.objects.filter(user=them, match__status__in=UNFINISHED)))
        .exclude(Exists(Entrant.objects.filter(user=them, tournament__status__in=to_come)))
    )
