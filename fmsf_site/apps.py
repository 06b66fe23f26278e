import logging

from django.apps import AppConfig
from django.conf import settings


class SiteConfig(AppConfig):
    name = "fmsf_site"
    verbose_name = "Site"

    def ready(self) -> None:
        # Binds every shared_task to this site's broker, in whichever process sends it.
        import fmsf_site.celery  # noqa: F401

        if settings.FMSF_LOG_FORMAT == "json":  # Or warnings would be plain lines amid the JSON.
            logging.captureWarnings(True)
