"""What has to follow a change to an account, whether a page, the admin or a command made it."""

from typing import Any

from django.contrib.auth.signals import user_logged_out
from django.db.models.signals import post_save
from django.http import HttpRequest

from fmsf_site.accounts.models import User
from fmsf_site.accounts.tokens import revoke_all
from games.services.dismissing import close_sockets


def connect() -> None:
    post_save.connect(_follow_account, User)
    user_logged_out.connect(_follow_sign_out)


def _follow_account(instance: User, created: bool, **_: Any) -> None:
    if created:
        return
    if instance.has_new_password:  # Whoever knew the old one may have made a token with it.
        revoke_all(user_id=instance.pk)
    elif not (instance.is_active and (instance.is_guest or instance.has_usable_password())):
        close_sockets(user_id=instance.pk)


def _follow_sign_out(request: HttpRequest, user: User | None, **_: Any) -> None:
    if user:
        request.session.flush()  # Django does so next, and a socket could open in between.
        close_sockets(user_id=user.pk)
