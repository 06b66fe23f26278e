"""Who may run which tournament, and who may see its entrants."""

from typing import Any

from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import AnonymousUser
from django.db.models import QuerySet

from tournaments.models.tournaments import Tournament

Visitor = AbstractBaseUser | AnonymousUser


def tournaments_run_by(user: Visitor) -> QuerySet[Tournament]:
    """Return all tournaments for staff with the permission, and their own for an organizer."""
    if _has_staff_permission(user, "change_tournament"):
        return Tournament.objects.all()
    if is_organizer(user):
        return Tournament.objects.filter(organizers=user.pk)
    return Tournament.objects.none()


def may_run(user: Visitor, tournament: Tournament) -> bool:
    return tournaments_run_by(user).filter(pk=tournament.pk).exists()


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
