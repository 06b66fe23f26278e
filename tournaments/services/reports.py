"""Players report a paper result, and it counts once another of them agrees."""

from collections.abc import Mapping, Sequence

from fmsf_site.core.errors import Refusal, not_found
from tournaments.models.tables import Table
from tournaments.presenters.reports import Report, as_stored, fullest, reports_at
from tournaments.services.results import in_words, open_table, result_for
from tournaments.services.transaction import Desk, desk_of
from tournaments.systems import changes


def report(
    *,
    tournament_id: int,
    table_id: int,
    user_id: int,
    winners: Sequence[int],
    scores: Mapping[int, int] | None = None,
) -> None:
    """It replaces their own earlier report. One that contradicts another's is a dispute."""
    with desk_of(tournament_id, by=user_id) as desk:
        table, me = _own_table(desk, table_id, user_id)
        mine = Report(me, result_for(table, winners=winners, scores=scores))
        changes.report(desk.record, mine.result)  # Refuses what cannot be, such as some draws.
        reports = reports_at(table)
        if mine in reports:
            return
        others = [said for said in reports if said.by != me]
        table.disputed |= not all(mine.agrees_with(said) for said in others)
        if not table.disputed and any(me in said.confirmers for said in others):
            _accept(desk, table, [*others, mine])
            return
        table.report = as_stored([*others, mine])
        table.save(update_fields=["report", "disputed"])
        desk.log(f"reported, for {table.title}, that {in_words(mine.result, desk.record.names)}")


def confirm(*, tournament_id: int, table_id: int, user_id: int, seal: str) -> None:
    """`seal` is that of the report which they read."""
    with desk_of(tournament_id, by=user_id) as desk:
        table, me = _own_table(desk, table_id, user_id)
        if table.disputed:
            raise Refusal("disputed", "This result is disputed, so the organizer will decide it.")
        reports = [said for said in reports_at(table) if said.seal == seal]
        if not reports:
            raise Refusal("changed", "The report has changed. Please read it again.")
        if not any(me in said.confirmers for said in reports):
            raise Refusal("not-yours", "An opponent who did not win has to confirm this.")
        _accept(desk, table, reports)


def dispute(*, tournament_id: int, table_id: int, user_id: int) -> None:
    with desk_of(tournament_id, by=user_id) as desk:
        table, me = _own_table(desk, table_id, user_id)
        if all(said.by == me for said in reports_at(table)):
            raise Refusal("no-report", "Nobody else has reported a result for this table.")
        if not table.disputed:
            table.disputed = True
            table.save(update_fields=["disputed"])
            desk.log(f"disputed the result of table {table.station} ({table.title})")


def _own_table(desk: Desk, table_id: int, user_id: int) -> tuple[Table, int]:
    table = open_table(desk, table_id)
    if (side := table.sides.filter(entrant__user_id=user_id).first()) is None:
        raise not_found("You are not playing at that table.")
    if table.match_id:
        raise Refusal("online", "That table is played on the site, which keeps its score.")
    return table, side.entrant_id


def _accept(desk: Desk, table: Table, agreeing: Sequence[Report]) -> None:
    result = fullest(agreeing)
    desk.record = changes.report(desk.record, result)
    desk.log(f"confirmed, for {table.title}, that {in_words(result, desk.record.names)}")
