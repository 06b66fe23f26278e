from contextlib import suppress
from datetime import timedelta
from http import HTTPStatus

from django.db import DatabaseError
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

from fmsf_site.accounts.models import User
from fmsf_site.accounts.services import known_browsers


class GuestVisitMiddleware(MiddlewareMixin):
    """Keep a guest's account and cookie alive on any visit, since they never sign in again."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if response.status_code >= HTTPStatus.INTERNAL_SERVER_ERROR:
            return response
        # Asking who is there would make a picture that anybody may cache vary by cookie.
        if request.session.accessed and isinstance(user := request.user, User) and user.is_guest:
            now = timezone.now()
            if now - (user.last_login or user.date_joined) > timedelta(hours=1):
                with suppress(DatabaseError):  # On a full disk a guest can still look around.
                    User.objects.filter(pk=user.pk).update(last_login=now)
                    request.session.modified = True
        return response


class KnownBrowserMiddleware(MiddlewareMixin):
    """Mark the browser of whoever is signed in, however and whenever they signed in."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        is_personal = (
            request.session.accessed and response.status_code < HTTPStatus.INTERNAL_SERVER_ERROR
        )
        if is_personal and isinstance(user := request.user, User) and not user.is_guest:
            known_browsers.remember(request, response, user)
        return response
