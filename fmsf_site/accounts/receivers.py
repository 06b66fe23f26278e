"""Signal receivers, which run whether a page, the admin or a command changed an account."""

from typing import Any

from django.apps import apps
from django.contrib.auth.signals import user_logged_out
from django.core.exceptions import FieldDoesNotExist
from django.db.models.signals import post_migrate, post_save
from django.dispatch import receiver
from django.http import HttpRequest

from fmsf_site.accounts import signals
from fmsf_site.accounts.models import User
from fmsf_site.accounts.services.guests import forget_browser
from fmsf_site.accounts.services.tokens import revoke_all
from fmsf_site.core.lookalikes import lookalike_key


@receiver(post_migrate, sender=apps.get_app_config("accounts"))
def _fill_lookalike_keys(*, using: str, **signal: Any) -> None:
    """Give a key to each account that has none. No migration does, since the rule may change."""
    try:
        user = signal.get("apps", apps).get_model("accounts.User")
        user._meta.get_field("lookalike_key")
    except (LookupError, FieldDoesNotExist):
        return  # Migrated only to before there were keys.
    users = user.objects.using(using)
    names = users.filter(lookalike_key="").values_list("pk", "username")
    keyed = [user(pk=pk, lookalike_key=lookalike_key(name)) for pk, name in names]
    users.bulk_update(keyed, ["lookalike_key"], batch_size=300)


@receiver(post_save, sender=User)
def _revoke_access_on_change(instance: User, created: bool, **_: Any) -> None:
    if created:
        return
    if instance.has_new_password:  # Whoever knew the old one may have made a token with it.
        revoke_all(user_id=instance.pk)
    elif not (instance.is_active and (instance.is_guest or instance.has_usable_password())):
        signals.access_revoked.send(User, user_id=instance.pk)


@receiver(user_logged_out)
def _revoke_access_on_sign_out(request: HttpRequest, user: User | None, **_: Any) -> None:
    if user:
        request.session.flush()  # Django does so next, and a socket could open in between.
        if user.is_guest:  # Or the phone's next visitor would become them.
            forget_browser(user_id=user.pk)
        signals.access_revoked.send(User, user_id=user.pk)
