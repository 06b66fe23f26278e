from typing import Any

from django import template
from django.db.models import QuerySet

from tournaments.models.entrants import Entrant
from tournaments.models.prizes import Prize
from tournaments.models.tables import Table
from tournaments.models.tournaments import Tournament
from tournaments.presenters.entrants import AnyEntrant
from tournaments.presenters.table_calls import players_at
from tournaments.presenters.tournaments import current_entries
from tournaments.public.table_notice import notice_context
from tournaments.registration.presenters import entry_context
from tournaments.services import permissions, prizes, records
from tournaments.services.organizers import GROUP
from tournaments.services.reports import reports_at
from tournaments.services.results import describe_result
from tournaments.systems.changes import departed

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


@register.inclusion_tag("tournaments/entering/_entry.html", takes_context=True)
def entry_in(context: template.Context, tournament: Tournament) -> dict[str, Any]:
    request = context["request"]
    return {"request": request, "user": request.user, **entry_context(tournament, request.user.pk)}


@register.simple_tag
def report_at(table: Table, me: Entrant) -> dict[str, Any]:
    """What has been reported at a paper table, as one of its players sees it."""
    if not (reports := reports_at(table)):
        return {}
    said = next((said for said in reports if me.pk in said.confirmers), reports[0])
    players = players_at(table)
    return {
        "by": players[said.by],
        "is_mine": said.by == me.pk,
        "words": describe_result(said.result, {pk: str(player) for pk, player in players.items()}),
        "seal": said.seal,
        "may_confirm": me.pk in said.confirmers,
        "needs_organizer": not any(players[pk].user_id for pk in said.confirmers),
    }


@register.filter
def may_leave(me: Entrant) -> bool:
    if me.tournament.status != Tournament.Status.RUNNING:
        return False
    record = records.record_of(me.tournament, [])
    return me.pk in record.entrants and me.pk not in departed(record)


@register.filter
def without_name_of(what: str, tournament: Tournament) -> str:
    """An entry of the log, for the tournament's own history."""
    return what.removeprefix(f"{tournament}: ")


@register.simple_tag
def prize_winners(tournament: Tournament) -> list[tuple[Prize, list[AnyEntrant]]]:
    return list(prizes.winners(tournament).items())


@register.filter
def is_appointed(user: Any) -> bool:
    return bool(user.is_staff and user.groups.filter(name=GROUP).exists())


@register.filter
def tournaments_in_hand(user: permissions.Visitor) -> QuerySet[Tournament]:
    current = [Tournament.Status.REGISTERING, Tournament.Status.RUNNING]
    return (
        permissions.tournaments_run_by(user).filter(status__in=current).order_by("starts_at")[:10]
    )
