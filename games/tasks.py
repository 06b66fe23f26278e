from celery import shared_task
from django.utils import timezone

from games.models import Match
from games.services.playing import advance


@shared_task
def advance_match(match_id: str) -> None:
    advance(match_id=match_id)


@shared_task
def sweep() -> None:
    """A process with a socket on a match keeps its deadlines. This keeps the others'."""
    for match_id in Match.objects.filter(due_at__lte=timezone.now()).values_list("pk", flat=True):
        advance_match.delay(match_id)
