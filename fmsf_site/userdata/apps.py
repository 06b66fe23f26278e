from django.apps import AppConfig


class UserDataConfig(AppConfig):
    name = "fmsf_site.userdata"

    def ready(self) -> None:
        from fmsf_site.userdata import guest_merge  # noqa: F401  # It has a signal receiver.
