"""The error handlers."""

import sys

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views import defaults

from fmsf_site.core import outages
from games.availability import GameSwitchedOff


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"error": "not-found", "detail": "There is no such route."}, status=404)
    if isinstance(exception, GameSwitchedOff):
        return render(request, "games/switched_off.html", {"detail": exception.detail}, status=404)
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
