from typing import Any

from django import template

from tournaments.models.entrants import Entrant
from tournaments.models.tables import Table
from tournaments.models.tournaments import Tournament
from tournaments.presenters.reports import reports_at
from tournaments.presenters.table_calls import players_at
from tournaments.services import records
from tournaments.services.results import in_words
from tournaments.systems.changes import departed

register = template.Library()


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
        "words": in_words(said.result, {pk: str(player) for pk, player in players.items()}),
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
