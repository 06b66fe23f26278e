"""Access checks for organizers' views."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache

from tournaments.models.tournaments import Tournament
from tournaments.services.permissions import may_run

View = Callable[..., HttpResponse]


def organizer_view(view: View) -> View:
    """Require an organizer of the URL's tournament, and pass it to the view in place of `slug`."""

    @wraps(view)
    def checked(request: HttpRequest, slug: str, **details: Any) -> HttpResponse:
        tournament = get_object_or_404(Tournament, slug=slug)
        if not may_run(request.user, tournament):
            raise PermissionDenied
        return view(request, tournament, **details)

    return never_cache(login_required(checked))


def organizer_view_once_begun(view: View) -> View:
    """Like `organizer_view`, but redirect to the control page if the tournament has not begun."""

    @wraps(view)
    def checked(request: HttpRequest, tournament: Tournament, **details: Any) -> HttpResponse:
        if not tournament.has_begun:
            return redirect_to_control(tournament)
        return view(request, tournament, **details)

    return organizer_view(checked)


def redirect_to_control(tournament: Tournament, page: str | None = None) -> HttpResponse:
    query = {"page": page} if page else None
    return redirect(reverse("tournaments:control", args=[tournament.slug], query=query))
