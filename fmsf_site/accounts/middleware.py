from contextlib import suppress
from datetime import timedelta
from http import HTTPStatus

from django.db import DatabaseError
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

from fmsf_site.accounts.models import User
from fmsf_site.accounts.services import known_browsers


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
                User.objects.filter(pk=user.pk).update(last_login=timezone.now())
                request.session.modified = True
        return response
