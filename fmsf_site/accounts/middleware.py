from datetime import timedelta

from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

from fmsf_site.accounts.models import User


class GuestVisitMiddleware(MiddlewareMixin):
    """A guest never signs in again, so any visit has to keep their account and cookie alive."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        # Asking who is there would make a picture that anybody may cache vary by cookie.
        if request.session.accessed and isinstance(user := request.user, User) and user.is_guest:
            now = timezone.now()
            if now - (user.last_login or user.date_joined) > timedelta(hours=1):
                User.objects.filter(pk=user.pk).update(last_login=now)
                request.session.modified = True
        return response
