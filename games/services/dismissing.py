"""Closing the sockets of somebody whose right to them may have ended.

It goes through the database, so that it holds while Redis is down.
"""

from datetime import timedelta

from django.utils import timezone

from games.models import Dismissal

KEPT_FOR = timedelta(minutes=10)


def close_sockets(*, user_id: int) -> None:
    """In every process, within seconds. A client whose login still holds simply comes back."""
    now = timezone.now()
    Dismissal.objects.filter(at__lt=now - KEPT_FOR).delete()
    Dismissal.objects.create(user_id=user_id, at=now)
