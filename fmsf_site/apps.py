import logging
from typing import Any

from django.apps import AppConfig, apps
from django.conf import settings
from django.db.models.signals import pre_migrate


class SiteConfig(AppConfig):
    name = "fmsf_site"
    verbose_name = "Site"

    def ready(self) -> None:
        # Binds every shared_task to this site's broker, in whichever process sends it.
        import fmsf_site.celery  # noqa: F401

        if settings.FMSF_LOG_FORMAT == "json":  # Or a warning would be a line of another kind.
            logging.captureWarnings(True)

        # The signal is sent once for each app that has models.
        pre_migrate.connect(_back_up_first, sender=apps.get_app_config("accounts"))


def _back_up_first(*, plan: list[Any], **signal: Any) -> None:
    if plan:
        from fmsf_site.backups import automatic

        automatic.before_migrating()
