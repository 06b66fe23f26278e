from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in


class BinderConfig(AppConfig):
    name = "binder"
    verbose_name = "Cards and codes"

    def ready(self) -> None:
        from binder.waiting import redeem_waiting_code

        user_logged_in.connect(redeem_waiting_code)
