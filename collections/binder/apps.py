from typing import Any

from django.apps import AppConfig, apps
from django.contrib.auth.signals import user_logged_in
from django.db.models.signals import post_migrate

from binder import starters


class BinderConfig(AppConfig):
    name = "binder"
    verbose_name = "Cards and codes"

    def ready(self) -> None:
        from binder import event_revisions
        from binder.waiting import redeem_waiting_code

        user_logged_in.connect(redeem_waiting_code)
        event_revisions.connect()
        post_migrate.connect(_install_starters, sender=self)


def _install_starters(*, using: str, **signal: Any) -> None:
    # After a flush, the signal does not say which models there are.
    starters.install(signal.get("apps", apps), using)
