"""Limit an organizer to their own tournaments in the admin."""

from typing import Any

from django.db import connection
from django.db.models import QuerySet
from django.http import HttpRequest

from binder.admin.log import LoggedAdmin
from tournaments.models.tournaments import Tournament
from tournaments.services import permissions
from tournaments.services.transaction import lock_tournament


class OrganizerScopedAdmin(LoggedAdmin[Tournament]):
    """Lets organizers manage their own tournaments, and staff with Django's permissions all."""

    def get_queryset(self, request: HttpRequest) -> QuerySet[Tournament]:
        if permissions.is_organizer(request.user) and not super().has_view_permission(request):
            return permissions.tournaments_run_by(request.user)
        return super().get_queryset(request)

    def get_object(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Tournament | None:
        """Lock it for a POST, so that Celery cannot start it between validation and saving."""
        tournament = super().get_object(request, *args, **kwargs)
        is_writing = request.method == "POST" and connection.in_atomic_block
        return lock_tournament(tournament.pk) if tournament and is_writing else tournament

    def has_add_permission(self, request: HttpRequest) -> bool:
        return super().has_add_permission(request) or _organizes(request)

    def has_view_permission(self, request: HttpRequest, obj: Tournament | None = None) -> bool:
        return super().has_view_permission(request, obj) or _organizes(request, obj)

    def has_change_permission(self, request: HttpRequest, obj: Tournament | None = None) -> bool:
        return super().has_change_permission(request, obj) or _organizes(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: Tournament | None = None) -> bool:
        if obj and obj.has_begun:
            return False
        return super().has_delete_permission(request, obj) or _organizes(request, obj)


def _organizes(request: HttpRequest, tournament: Tournament | None = None) -> bool:
    if not permissions.is_organizer(request.user):
        return False
    return tournament is None or tournament.organizers.filter(pk=request.user.pk).exists()
