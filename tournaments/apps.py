from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import pre_delete

from games.signals import contest_finished


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        from tournaments.boards import listening
        from tournaments.services.claiming import forget_claims
        from tournaments.services.rated_results import leave_stand_in
        from tournaments.tasks import follow_match

        contest_finished.connect(follow_match)
        pre_delete.connect(forget_claims, settings.AUTH_USER_MODEL)
        pre_delete.connect(leave_stand_in, settings.AUTH_USER_MODEL)
        listening.connect()
