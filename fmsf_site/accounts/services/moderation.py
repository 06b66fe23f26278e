"""Players report names, and the owner renames or suspends. Repeating an action does nothing."""

from collections import Counter, defaultdict
from datetime import timedelta
from http import HTTPStatus
from typing import NamedTuple

from allauth.account.adapter import get_adapter
from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import Count, Min, Q
from django.utils import timezone

from fmsf_site.accounts import signals
from fmsf_site.accounts.models import NAME_TAKEN, FormerName, Report, User, name_key
from fmsf_site.accounts.names import GUEST_MARK, nicknames
from fmsf_site.accounts.services.guests import is_guest
from fmsf_site.accounts.services.owners import last_owner_guard
from fmsf_site.accounts.services.users import get_user, lock_users
from fmsf_site.core.errors import Refusal, invalid, not_found

MAX_CASES_SHOWN = 20


@transaction.atomic
def rename(*, user_id: int, player_id: int, name: str = "") -> User:
    """Rename a player, to a neutral name if none is given. The old one still signs them in."""
    player = _lock_player(player_id)
    old_name = player.username
    player.username = _clean_name(name, player) if name.strip() else _neutral_name(player)
    if player.username == old_name:
        return player
    player.has_new_name = player_id != user_id
    try:
        player.save(update_fields=["username", "has_new_name"])
    except IntegrityError:  # Somebody signed up with it just now.
        raise invalid(NAME_TAKEN) from None
    if not player.is_guest:
        FormerName.objects.update_or_create(key=name_key(old_name), defaults={"user": player})
        player.former_names.filter(key=player.name_key).delete()
    player.reports.filter(outcome="").update(outcome=Report.Outcome.RENAMED)
    signals.audit_event.send(User, user_id=user_id, kind="renamed", what=f"{old_name} to {player}")
    signals.user_renamed.send(User, user_id=player_id)
    return player


def acknowledge_new_name(*, user_id: int) -> None:
    User.objects.filter(pk=user_id).update(has_new_name=False)


def suspend(*, user_id: int, player_id: int) -> User:
    """Sign a player out everywhere and take them from their tables. They keep what they own."""
    if player_id == user_id:
        raise invalid("You cannot suspend your own account.")
    with last_owner_guard(user_id=player_id, by=user_id):
        player = _lock_player(player_id)
        player.reports.filter(outcome="").update(outcome=Report.Outcome.SUSPENDED)
        if player.is_active:
            signals.user_suspended.send(User, user_id=player_id)
            player.is_active = False
            player.save(update_fields=["is_active"])
            signals.audit_event.send(User, user_id=user_id, kind="suspended", what=str(player))
    return player


@transaction.atomic
def reinstate(*, user_id: int, player_id: int) -> User:
    player = _lock_player(player_id)
    if not player.is_active:
        player.is_active = True
        player.save(update_fields=["is_active"])
        signals.audit_event.send(User, user_id=user_id, kind="reinstated", what=str(player))
    return player


@transaction.atomic
def dismiss(*, user_id: int, player_id: int) -> User:
    """Close a player's open reports, and leave their name as it is."""
    player = _lock_player(player_id)
    if player.reports.filter(outcome="").update(outcome=Report.Outcome.DISMISSED):
        what = f"the reports of {player}"
        signals.audit_event.send(User, user_id=user_id, kind="dismissed", what=what)
    return player


def _lock_player(player_id: int) -> User:
    if player := User.objects.select_for_update(no_key=True).filter(pk=player_id).first():
        return player
    raise not_found("That account is gone.")


def _neutral_name(player: User) -> str:
    names = (name + GUEST_MARK if player.is_guest else name for name in nicknames())
    return next(name for name in names if not User.objects.known_as(name).exists())


def _clean_name(name: str, player: User) -> str:
    if player.is_guest:
        raise invalid("A guest's name is made up by the site. Give them a neutral one.")
    try:
        name = str(get_adapter().clean_username(name, shallow=True))
        User.objects.check_free(name, user_id=player.pk)
    except ValidationError as error:
        raise invalid(" ".join(error.messages)) from None
    return name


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
