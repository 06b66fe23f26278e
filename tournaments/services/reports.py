"""What players say happened at a paper table. It is kept in `Table.report` until it is settled."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from fmsf_site.core.errors import Refusal, not_found
from games.rules.protocol import Json
from tournaments.models.tables import Table
from tournaments.presenters.tables import TableInfo
from tournaments.services.form_tokens import form_token
from tournaments.services.results import build_result, describe_result, get_open_table
from tournaments.services.transaction import TournamentEditor, edit_tournament
from tournaments.systems import changes, results


@dataclass(frozen=True)
class Report:
    by: int
    """An entrant's id."""
    result: results.Table[int]

    @property
    def seal(self) -> str:
        return form_token(self.result.winners, self.result.scores)

    @property
    def confirmers(self) -> list[int]:
        """The opponent. At a larger table, those who did not win, if there are any."""
        others = [seat for seat in self.result.seats if seat != self.by]
        return [seat for seat in others if seat not in self.result.winners] or others

    def agrees_with(self, other: "Report") -> bool:
        """Leaving out the scores contradicts nobody."""
        scores = {said.result.scores for said in (self, other)} - {()}
        return self.result.winners == other.result.winners and len(scores) < 2


def reports_at(table: Table | TableInfo) -> list[Report]:
    """The earliest comes first."""
    if not table.report:
        return []
    seats = table.seats
    return [
        Report(said["by"], results.Table(seats, tuple(said["winners"]), tuple(said["scores"])))
        for said in table.report.get("reports", [])
    ]


def serialize_reports(reports: Sequence[Report]) -> Json:
    return {
        "reports": [
            {"by": said.by, "winners": said.result.winners, "scores": said.result.scores}
            for said in reports
        ]
    }


def most_detailed(agreeing: Sequence[Report]) -> results.Table[int]:
    """The result with scores, if anybody gave them."""
    return max((said.result for said in agreeing), key=lambda result: result.scores)


def report(
    *,
    tournament_id: int,
    table_id: int,
    user_id: int,
    winners: Sequence[int],
    scores: Mapping[int, int] | None = None,
) -> None:
    """It replaces their own earlier report. One that contradicts another's is a dispute."""
    with edit_tournament(tournament_id, by=user_id) as desk:
        table, me = _own_table(desk, table_id, user_id)
        mine = Report(me, build_result(table, winners=winners, scores=scores))
        changes.report(desk.record, mine.result)  # Refuses what cannot be, such as some draws.
        reports = reports_at(table)
        if mine in reports:
            return
        others = [said for said in reports if said.by != me]
        table.disputed |= not all(mine.agrees_with(said) for said in others)
        if not table.disputed and any(me in said.confirmers for said in others):
            _accept(desk, table, [*others, mine])
            return
        table.report = serialize_reports([*others, mine])
        table.save(update_fields=["report", "disputed"])
        desk.log(
            f"reported, for {table.title}, that {describe_result(mine.result, desk.record.names)}"
        )


def confirm(*, tournament_id: int, table_id: int, user_id: int, seal: str) -> None:
    """`seal` is that of the report which they read."""
    with edit_tournament(tournament_id, by=user_id) as desk:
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
    with edit_tournament(tournament_id, by=user_id) as desk:
        table, me = _own_table(desk, table_id, user_id)
        if all(said.by == me for said in reports_at(table)):
            raise Refusal("no-report", "Nobody else has reported a result for this table.")
        if not table.disputed:
            table.disputed = True
            table.save(update_fields=["disputed"])
            desk.log(f"disputed the result of table {table.station} ({table.title})")


def _own_table(desk: TournamentEditor, table_id: int, user_id: int) -> tuple[Table, int]:
    table = get_open_table(desk, table_id)
    if (side := table.sides.filter(entrant__user_id=user_id).first()) is None:
        raise not_found("You are not playing at that table.")
    if table.match_id:
        raise Refusal("online", "That table is played on the site, which keeps its score.")
    return table, side.entrant_id


def _accept(desk: TournamentEditor, table: Table, agreeing: Sequence[Report]) -> None:
    result = most_detailed(agreeing)
    desk.record = changes.report(desk.record, result)
    desk.log(f"confirmed, for {table.title}, that {describe_result(result, desk.record.names)}")
