"""The home page and the error handlers."""

import sys

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views import defaults
from django.views.decorators.http import require_safe

from fmsf_site.core import outages
from games.matches.queries import unfinished_matches_of
from tournaments.presenters.tournaments import current_tournaments

HOME_LIST_LENGTH = 3


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    user_id, tournaments = request.user.pk, current_tournaments()
    context = {
        "my_matches": unfinished_matches_of(user_id)[:HOME_LIST_LENGTH],
        "tournaments": tournaments[:HOME_LIST_LENGTH],
        "is_entrant": user_id and tournaments.filter(entrants__user_id=user_id).exists(),
    }
    return render(request, "home.html", context)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"error": "not-found", "detail": "There is no such route."}, status=404)
    return defaults.page_not_found(request, exception)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if outages.find_storage_failure(exception):  # Django answers 400 if it cannot save a session.
        return outages.unavailable_response(request)
    return defaults.bad_request(request, exception)


def server_error(request: HttpRequest) -> HttpResponse:
    if outages.find_storage_failure(sys.exception()):
        return outages.unavailable_response(request)
    outages.discard_messages(request)
    if request.path.startswith("/api/"):
        return JsonResponse({"error": "server-error", "detail": "The site failed."}, status=500)
    return defaults.server_error(request)
