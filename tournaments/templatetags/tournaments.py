from typing import Any

from django import template
from django.db.models import QuerySet
from django.urls import reverse

from games.models import Match
from tournaments.models.entrants import Entrant
from tournaments.models.prizes import Prize
from tournaments.models.tables import Table
from tournaments.models.tournaments import Tournament
from tournaments.presenters.entrants import AnyEntrant
from tournaments.presenters.table_calls import players_at
from tournaments.presenters.tournaments import CURRENT_STATUSES, current_entries, current_slugs
from tournaments.public.table_notice import notice_context, notice_while_playing
from tournaments.services import permissions, prizes
from tournaments.services.reports import reports_at
from tournaments.services.results import describe_result

register = template.Library()


@register.inclusion_tag("tournaments/_notice.html", takes_context=True)
def table_notice(context: template.Context) -> dict[str, Any]:
    """Render the user's table calls. A user in no current tournament gets no markup or script."""
    request, user = context.get("request"), context.get("user")
    if not (request and user and user.pk and (slugs := current_slugs(user.pk))):
        return {}
    route = request.resolver_match
    view = route.view_name if route else ""
    match = route.kwargs["match_id"] if view == "games:table" else ""
    slug = route.kwargs["slug"] if view in ("tournaments:tournament", "tournaments:report") else ""
    if len(slugs) == 1 and match and _is_playing_in(slugs[0], context):
        return notice_while_playing(match)
    entries = [] if slugs == [slug] else current_entries(user.pk)
    return notice_context(entries, match=match, tournament_slug=slug)


def _is_playing_in(slug: str, table_page: template.Context) -> bool:
    match = table_page.get("match")
    if not (match and table_page.get("is_seated") and match.status == Match.Status.PLAYING):
        return False
    return bool(match.occasion_path == reverse("tournaments:tournament", args=[slug]))


@register.simple_tag
def report_at(table: Table, me: Entrant) -> dict[str, Any]:
    """Return what has been reported at a paper table, as one of its players sees it."""
    if not (reports := reports_at(table)):
        return {}
    report = next((report for report in reports if me.pk in report.confirmers), reports[0])
    players = players_at(table)
    return {
        "by": players[report.by],
        "is_mine": report.by == me.pk,
        "words": describe_result(report.result, {pk: str(one) for pk, one in players.items()}),
        "seal": report.seal,
        "may_confirm": me.pk in report.confirmers,
        "needs_organizer": not any(players[pk].user_id for pk in report.confirmers),
    }


@register.filter
def without_tournament_name(what: str, tournament: Tournament) -> str:
    """Strip the tournament's name from a log entry, for its own history page."""
    return what.removeprefix(f"{tournament}: ")


@register.simple_tag
def prize_winners(tournament: Tournament) -> list[tuple[Prize, list[AnyEntrant]]]:
    return list(prizes.winners(tournament).items())


@register.filter
def is_appointed(user: Any) -> bool:
    return bool(user.is_staff and user.groups.filter(name=permissions.GROUP).exists())


@register.filter
def current_tournaments_of(user: permissions.Visitor) -> QuerySet[Tournament]:
    current = permissions.tournaments_run_by(user).filter(status__in=CURRENT_STATUSES)
    return current.order_by("starts_at")[:10]
