from contextlib import suppress
from datetime import timedelta
from http import HTTPStatus

from django.conf import settings
from django.contrib.sessions import middleware as sessions
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

from fmsf_site.accounts.models import User
from fmsf_site.accounts.services import known_browsers


class SessionMiddleware(sessions.SessionMiddleware):
    """Django's, except that a GET never deletes the cookie of a session that has ended.

    Signing up or in ends a guest's session. A poll that was waiting with the old cookie may be
    answered just after that, and would delete the new one.
    """

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response = super().process_response(request, response)
        if request.method in ("GET", "HEAD") and request.session.is_empty():
            response.cookies.pop(settings.SESSION_COOKIE_NAME, None)
        return response


class RememberUserMiddleware(MiddlewareMixin):
    """Mark a signed-in user's browser as known, or keep a guest's account and cookie alive.

    It runs on any visit, since a guest never signs in again, and a user may have done so long ago.
    """

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        is_failure = response.status_code >= HTTPStatus.INTERNAL_SERVER_ERROR
        # Asking who is there would make a picture that anybody may cache vary by cookie.
        if is_failure or not request.session.accessed or not isinstance(user := request.user, User):
            return response
        if not user.is_guest:
            known_browsers.remember(request, response, user)
        elif timezone.now() - (user.last_login or user.date_joined) > timedelta(hours=1):
            with suppress(DatabaseError):  # On a full disk a guest can still look around.
                User.objects.filter(pk=user.pk).update(last_login=timezone.now(), browser_key=None)
                request.session.modified = True
        return response
