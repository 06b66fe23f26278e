from typing import Any

from django.apps import AppConfig, apps
from django.db.models.signals import post_migrate

from binder.services import starter_cards


class BinderConfig(AppConfig):
    name = "binder"
    verbose_name = "Cards and codes"

    def ready(self) -> None:
        from binder import receivers  # noqa: F401

        post_migrate.connect(_install_starters, sender=self)


def _install_starters(*, using: str, **signal: Any) -> None:
    # The signal has no `apps` after a flush.
    starter_cards.install(signal.get("apps", apps), using)
