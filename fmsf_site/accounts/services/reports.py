"""Players report a name, and the owner reads the reports."""

from collections import Counter, defaultdict
from datetime import timedelta
from http import HTTPStatus
from typing import NamedTuple

from django.conf import settings
from django.db import transaction
from django.db.models import Count, Min, Q
from django.utils import timezone

from fmsf_site.accounts.models import Report, User
from fmsf_site.accounts.services.guests import is_guest
from fmsf_site.accounts.services.users import get_user, lock_users
from fmsf_site.core.errors import Refusal, invalid

MAX_CASES_SHOWN = 20


class Case(NamedTuple):
    """The open reports of one player."""

    player: User
    other_names: list[str]
    """Names that were reported, and have changed since."""
    reasons: list[tuple[str, int]]


@transaction.atomic
def report(*, user_id: int, player_id: int, reason: str) -> None:
    """Report a player's name. Reporting it again does nothing, even after a dismissal."""
    if player_id == user_id:
        raise invalid("That is your own name.")
    if reason not in Report.Reason.values:
        raise invalid("Choose what is wrong with the name.")
    name = get_user(player_id).username
    lock_users(user_id)
    if not has_reported(user_id=user_id, player_id=player_id, name=name):
        _check_daily_limit(user_id)
        Report.objects.create(reporter_id=user_id, player_id=player_id, name=name, reason=reason)


def has_reported(*, user_id: int, player_id: int, name: str) -> bool:
    return Report.objects.filter(reporter_id=user_id, player_id=player_id, name=name).exists()


def open_cases() -> list[Case]:
    """Return the most reported players first. Settling some brings up the rest."""
    players = Report.objects.open().values("player").annotate(size=Count("pk"), first=Min("pk"))
    worst = players.order_by("-size", "first").values_list("player", flat=True)[:MAX_CASES_SHOWN]
    theirs = Report.objects.open().filter(player__in=list(worst)).select_related("player")
    by_player = defaultdict(list)
    for each in theirs.order_by("pk"):
        assert each.player
        by_player[each.player].append(each)
    return [
        Case(
            player,
            other_names=sorted({each.name for each in reports} - {player.username}),
            reasons=Counter(each.get_reason_display() for each in reports).most_common(),
        )
        for player, reports in sorted(by_player.items(), key=lambda case: -len(case[1]))
    ]


def _check_daily_limit(user_id: int) -> None:
    today = Report.objects.filter(reported_at__gt=timezone.now() - timedelta(days=1))
    by_guests = today.filter(Q(reporter__is_guest=True) | Q(reporter=None))
    if today.filter(reporter_id=user_id).count() >= settings.FMSF_REPORTS_A_DAY:
        detail = "You have reported a lot of names today. Try again tomorrow."
    elif is_guest(user_id) and by_guests.count() >= settings.FMSF_REPORTS_A_DAY_BY_GUESTS:
        detail = "Guests have reported a lot of names today. Sign up, or try again tomorrow."
    else:
        return
    raise Refusal("throttled", detail, HTTPStatus.TOO_MANY_REQUESTS)
