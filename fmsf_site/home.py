"""The home page: three ways to start, and then a returning fan's cards and next step."""

from typing import Any

from django.db.models import Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from binder.models.cards import Character
from binder.models.collections import Copy
from binder.models.events import Event
from binder.presenters.events import upcoming_events
from binder.presenters.pockets import listed_for
from games.matches.queries import unfinished_matches_of
from tournaments.presenters.tournaments import current_tournaments

MATCHES_SHOWN = 3
TOURNAMENTS_SHOWN = 2
CARDS_SHOWN = 4


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    user_id, tournaments = request.user.pk, current_tournaments()
    next_event = next(iter(upcoming_events(with_performers=False)), None)
    context: dict[str, Any] = {
        "next_event": next_event,
        "tournaments": tournaments[:TOURNAMENTS_SHOWN],
    }
    if user_id:
        context |= _cards_of(user_id, next_event) | {
            "my_matches": unfinished_matches_of(user_id)[:MATCHES_SHOWN],
            "is_entrant": tournaments.filter(entrants__user_id=user_id).exists(),
        }
    return render(request, "home.html", context)


def _cards_of(user_id: int, next_event: Event | None) -> dict[str, Any]:
    """Return a fan's newest cards, and the missing ones whose performers are at the next event."""
    owned = Character.objects.filter(copies__owner=user_id).annotate(won=Max("copies__gained_at"))
    performers = next_event.performers.values("name") if next_event else []
    theirs = Character.objects.filter(listed_for(None), performer__in=performers)
    return {
        "owned": owned,
        "cards": owned.order_by("-won", "pk")[:CARDS_SHOWN],
        "missing": theirs.exclude(pk__in=Copy.objects.filter(owner=user_id).values("character")),
    }
