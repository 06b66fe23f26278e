"""Players' reports of a paper result. One counts once another player at the table agrees.

Until then they are kept in `Table.report`.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from fmsf_site.core.errors import Refusal, not_found
from tournaments.models.tables import Table
from tournaments.presenters.tables import TableInfo
from tournaments.services.digests import digest
from tournaments.services.precompute import allows_precompute
from tournaments.services.results import build_result, get_open_table, log_result
from tournaments.services.transaction import TournamentEditor, edit_tournament
from tournaments.systems import changes, results


@dataclass(frozen=True)
class Report:
    by: int
    """An entrant's id."""
    result: results.Table[int]

    @property
    def seal(self) -> str:
        """The digest that confirms this report."""
        return digest((self.result.winners, self.result.scores))

    @property
    def confirmers(self) -> list[int]:
        """Who may confirm it: the opponent, or at a larger table the non-winners if it has any."""
        others = [seat for seat in self.result.seats if seat != self.by]
        return [seat for seat in others if seat not in self.result.winners] or others

    def agrees_with(self, other: "Report") -> bool:
        """Whether the winners match, and also the scores if both reports give them."""
        scores = {each.result.scores for each in (self, other)} - {()}
        return self.result.winners == other.result.winners and len(scores) < 2


def reports_at(table: Table | TableInfo) -> list[Report]:
    """Return a table's reports, earliest first."""
    if not table.report:
        return []
    seats = table.seats
    return [
        Report(each["by"], results.Table(seats, tuple(each["winners"]), tuple(each["scores"])))
        for each in table.report.get("reports", [])
    ]


def most_detailed(agreeing: Sequence[Report]) -> results.Table[int]:
    """Return the result that has scores, if any of these reports gave them."""
    return max((each.result for each in agreeing), key=lambda result: result.scores)


@allows_precompute
def report(
    *,
    tournament_id: int,
    table_id: int,
    user_id: int,
    winners: Sequence[int],
    scores: Mapping[int, int] | None = None,
) -> None:
    """Report a result, replacing the player's earlier report. Contradicting another disputes it."""
    with edit_tournament(tournament_id, by=user_id) as editor:
        table, me = _own_table(editor, table_id, user_id)
        mine = Report(me, build_result(table, winners=winners, scores=scores))
        changes.report(editor.record, mine.result)  # Refuses what cannot be, such as some draws.
        reports = reports_at(table)
        if mine in reports:
            return
        others = [each for each in reports if each.by != me]
        table.disputed |= not all(mine.agrees_with(each) for each in others)
        if not table.disputed and any(me in each.confirmers for each in others):
            _accept(editor, table, [*others, mine])
            return
        table.report = {
            "reports": [
                {"by": each.by, "winners": each.result.winners, "scores": each.result.scores}
                for each in [*others, mine]
            ]
        }
        table.save(update_fields=["report", "disputed"])
        log_result(editor, "reported", table, mine.result)


@allows_precompute
def confirm(*, tournament_id: int, table_id: int, user_id: int, seal: str) -> None:
    """Accept the report that the player was shown, which `seal` identifies."""
    with edit_tournament(tournament_id, by=user_id) as editor:
        table, me = _own_table(editor, table_id, user_id)
        if table.disputed:
            raise Refusal("disputed", "This result is disputed, so the organizer will decide it.")
        reports = [each for each in reports_at(table) if each.seal == seal]
        if not reports:
            raise Refusal("changed", "The report has changed. Please read it again.")
        if not any(me in each.confirmers for each in reports):
            raise Refusal("not-yours", "An opponent who did not win has to confirm this.")
        _accept(editor, table, reports)


@allows_precompute
def dispute(*, tournament_id: int, table_id: int, user_id: int) -> None:
    with edit_tournament(tournament_id, by=user_id) as editor:
        table, me = _own_table(editor, table_id, user_id)
        if all(each.by == me for each in reports_at(table)):
            raise Refusal("no-report", "Nobody else has reported a result for this table.")
        if not table.disputed:
            table.disputed = True
            table.save(update_fields=["disputed"])
            editor.log(f"disputed the result of table {table.station} ({table.title})")


def _own_table(editor: TournamentEditor, table_id: int, user_id: int) -> tuple[Table, int]:
    table = get_open_table(editor, table_id)
    if (side := table.sides.filter(entrant__user_id=user_id).first()) is None:
        raise not_found("You are not playing at that table.")
    if table.match_id:
        raise Refusal("online", "That table is played on the site, which keeps its score.")
    return table, side.entrant_id


def _accept(editor: TournamentEditor, table: Table, agreeing: Sequence[Report]) -> None:
    result = most_detailed(agreeing)
    editor.record = changes.report(editor.record, result)
    log_result(editor, "confirmed", table, result)
