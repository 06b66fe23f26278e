from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import pre_delete

from games.signals import contest_finished


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        from tournaments.leaderboards import receivers
        from tournaments.leaderboards.services.rated_results import leave_stand_in
        from tournaments.services.claims import forget_claims
        from tournaments.tasks import follow_match

        contest_finished.connect(follow_match)
        pre_delete.connect(forget_claims, settings.AUTH_USER_MODEL)
        pre_delete.connect(leave_stand_in, settings.AUTH_USER_MODEL)
        receivers.connect()
