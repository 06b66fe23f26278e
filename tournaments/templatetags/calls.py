from typing import Any

from django import template

from tournaments.presenters.tournaments import current_entries
from tournaments.public.notice import notice_context

register = template.Library()


@register.inclusion_tag("tournaments/_notice.html", takes_context=True)
def table_notice(context: template.Context) -> dict[str, Any]:
    """Nothing, and no script, for anybody who is in no current tournament."""
    request, user = context.get("request"), context.get("user")
    if not (request and user and (entries := current_entries(user.pk))):
        return {}
    route = request.resolver_match
    is_cup_page = route and route.view_name in ("tournaments:tournament", "tournaments:report")
    return notice_context(
        entries,
        match=route.kwargs["match_id"] if route and route.view_name == "games:table" else "",
        cup=route.kwargs["slug"] if is_cup_page else "",
    )
