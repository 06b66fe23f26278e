from django.apps import AppConfig


class FencingConfig(AppConfig):
    name = "games.fencing"
    verbose_name = "Fencing"
