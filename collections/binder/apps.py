from django.apps import AppConfig


class BinderConfig(AppConfig):
    name = "binder"
    verbose_name = "Cards and codes"

    def ready(self) -> None:
        from binder import receivers  # noqa: F401
