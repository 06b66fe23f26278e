"""What players say happened at a paper table. It is kept in `Table.report` until it is settled."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.rules.protocol import Json
from tournaments.models.tables import Table
from tournaments.presenters.tables import Sitting
from tournaments.services.form_tokens import seal_of
from tournaments.systems import results


@dataclass(frozen=True)
class Report:
    by: int
    """An entrant's id."""
    result: results.Table[int]

    @property
    def seal(self) -> str:
        return seal_of(self.result.winners, self.result.scores)

    @property
    def confirmers(self) -> list[int]:
        """The opponent. At a larger table, those who did not win, if there are any."""
        others = [seat for seat in self.result.seats if seat != self.by]
        return [seat for seat in others if seat not in self.result.winners] or others

    def agrees_with(self, other: "Report") -> bool:
        """Leaving out the scores contradicts nobody."""
        scores = {said.result.scores for said in (self, other)} - {()}
        return self.result.winners == other.result.winners and len(scores) < 2


def reports_at(table: Table | Sitting) -> list[Report]:
    """The earliest comes first."""
    if not table.report:
        return []
    seats = table.seats
    return [
        Report(said["by"], results.Table(seats, tuple(said["winners"]), tuple(said["scores"])))
        for said in table.report.get("reports", [])
    ]


def as_stored(reports: Sequence[Report]) -> Json:
    return {
        "reports": [
            {"by": said.by, "winners": said.result.winners, "scores": said.result.scores}
            for said in reports
        ]
    }


def fullest(agreeing: Sequence[Report]) -> results.Table[int]:
    """The result with scores, if anybody gave them."""
    return max((said.result for said in agreeing), key=lambda result: result.scores)
