from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "fmsf_site.accounts"
    verbose_name = "People"

    def ready(self) -> None:
        from fmsf_site.accounts import receivers  # noqa: F401
