"""The organizer role: who has it, which tournaments they run, and who may see the entrants."""

from typing import Any

from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import AnonymousUser, Group, Permission
from django.db import transaction
from django.db.models import QuerySet

from binder.models.log import Deed
from binder.services import log
from fmsf_site.accounts.models import User
from fmsf_site.core.errors import Refusal, not_found
from tournaments.models.tournaments import Tournament

GROUP = "Organizers"
Visitor = AbstractBaseUser | AnonymousUser


def tournaments_run_by(user: Visitor) -> QuerySet[Tournament]:
    """Return all tournaments for staff with the permission, and their own for an organizer."""
    if _has_staff_permission(user, "change_tournament"):
        return Tournament.objects.all()
    if is_organizer(user):
        return Tournament.objects.filter(organizers=user.pk)
    return Tournament.objects.none()


def may_run(user: Visitor, tournament: Tournament) -> bool:
    is_staff = getattr(user, "is_staff", False)  # A crowd's pages ask, and a queryset is slow.
    return is_staff and tournaments_run_by(user).filter(pk=tournament.pk).exists()


def may_see_entrants(user: Visitor, tournament: Tournament) -> bool:
    """Hide the list before the start: it tells a stranger which children will be where and when."""
    if tournament.has_begun:
        return True
    is_entrant = user.pk is not None and tournament.entrants.filter(user=user.pk).exists()
    return is_entrant or may_run(user, tournament)


def is_organizer(user: Visitor) -> bool:
    return _has_staff_permission(user, "organize")


def _has_staff_permission(user: Any, permission: str) -> bool:
    return bool(user.is_staff and user.has_perm(f"tournaments.{permission}"))


@transaction.atomic
def appoint(*, user_id: int, player_id: int) -> str:
    """Make a player an organizer, and return their name."""
    player = _lock_player(player_id)
    if player.is_guest:
        raise Refusal("guest", f"{player} is a guest, and has to sign up first.")
    group, _ = Group.objects.get_or_create(name=GROUP)
    group.permissions.add(
        Permission.objects.get(content_type__app_label="tournaments", codename="organize")
    )
    player.groups.add(group)
    player.is_staff = True
    player.save(update_fields=["is_staff"])
    log.record(user_id=user_id, kind=Deed.Kind.CHANGED, what=f"{player} is an organizer")
    return str(player)


@transaction.atomic
def dismiss(*, user_id: int, player_id: int) -> str:
    """Revoke the role, and return the player's name.

    Their tournaments go on. They remain staff only if they have other permissions.
    """
    player = _lock_player(player_id)
    player.groups.remove(*Group.objects.filter(name=GROUP))
    if not (player.is_superuser or player.groups.exists() or player.user_permissions.exists()):
        player.is_staff = False
        player.save(update_fields=["is_staff"])
    log.record(user_id=user_id, kind=Deed.Kind.CHANGED, what=f"{player} is no longer an organizer")
    return str(player)


def _lock_player(player_id: int) -> User:
    player = User.objects.select_for_update().filter(pk=player_id).first()
    if player is None:
        raise not_found("There is no such account.")
    return player
