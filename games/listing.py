"""What the lobby lists, and a cheap way to tell whether that has changed."""

from hashlib import sha256
from typing import Any

from django.utils import timezone

from games import queries
from games.models import Match

LISTED = 20
WATCHABLE = 8


def lists_for(user_id: int | None) -> dict[str, Any]:
    """The context of games/_lobby_lists.html."""
    mine = queries.matches_of(user_id)
    return {
        "stamp": stamp(),  # First, so that a change while the lists are read is not missed.
        "my_matches": mine[:LISTED],
        "open_tables": queries.attended_tables(user_id).exclude(pk__in=mine)[:LISTED],
        "running_matches": queries.running_matches(user_id).exclude(pk__in=mine)[:WATCHABLE],
    }


def stamp() -> str:
    """Changes as tables come, fill and go, and not with a move. It is the same for everybody."""
    now = timezone.now()
    unfinished = Match.objects.filter(status__in=queries.UNFINISHED).order_by("pk")
    rows = unfinished.values_list("pk", "status", "version", "attended_at", "turn_began_at")
    shown = [
        (pk, version, now - attended_at <= queries.ATTENDED_FOR)
        if status == Match.Status.OPEN
        else (pk, now - turn_began_at <= queries.WATCHABLE_FOR)
        for pk, status, version, attended_at, turn_began_at in rows
    ]
    return sha256(repr(shown).encode()).hexdigest()[:16]
