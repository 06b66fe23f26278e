from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "fmsf_site"
    verbose_name = "Site"

    def ready(self) -> None:
        # Binds every shared_task to this site's broker, in whichever process sends it.
        import fmsf_site.celery  # noqa: F401
