from django.apps import AppConfig

from games.signals import match_finished


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        from tournaments.tasks import follow_match

        match_finished.connect(follow_match)
