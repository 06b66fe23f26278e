from typing import Any

from django import template

from tournaments.models.tournaments import Tournament
from tournaments.registration.presenters import my_entry

register = template.Library()


@register.inclusion_tag("tournaments/entering/_entry.html", takes_context=True)
def entry_in(context: template.Context, tournament: Tournament) -> dict[str, Any]:
    request = context["request"]
    return {"request": request, "user": request.user, **my_entry(tournament, request.user.pk)}
