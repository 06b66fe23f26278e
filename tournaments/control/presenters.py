"""What the control page shows: the tables, which of them need the organizer, and the next step."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from typing import Any
from urllib.parse import urlencode

from django.conf import settings
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from binder.models.log import Deed
from fmsf_site.core.text import contains_every_word
from games.models import Match, Seat
from tournaments.models.tables import Correction, Side, Table
from tournaments.models.tournaments import Tournament
from tournaments.presenters.entrants import EntrantInfo
from tournaments.presenters.snapshot import Snapshot
from tournaments.presenters.tables import TableInfo, tables_of
from tournaments.presenters.tournaments import champions_of
from tournaments.services import advance, prizes, start
from tournaments.services.reports import most_detailed, reports_at
from tournaments.services.results import describe_result
from tournaments.systems import results
from tournaments.systems.record import System, departed_entrants, disqualified_entrants
from tournaments.systems.text import format_count, join_with_and

DRAW = "draw"
"""The result form's `outcome` for a draw."""
ARRIVAL_GRACE_PERIOD = timedelta(minutes=1)


@dataclass(frozen=True)
class OpenTable:
    table: Table | TableInfo
    trouble: str
    """Why it needs the organizer, if it does."""
    reports: list[str]
    reported_query: str
    """A query string that prefills the result form, if the players' reports agree."""
    players: list[EntrantInfo]


@dataclass(frozen=True)
class PlayerState:
    entrant: EntrantInfo
    state: str
    """"Dropped", "Disqualified", or empty."""


class ControlPanel(Snapshot):
    """An organizer's snapshot of a tournament, filtered by a name or a table number."""

    def __init__(self, tournament: Tournament, search: str = "") -> None:
        super().__init__(tournament, is_for_organizer=True)
        self.search = search.strip()
        self._now = timezone.now()

    @cached_property
    def starters(self) -> int:
        return len(start.starters(self.tournament))

    @cached_property
    def step(self) -> advance.NextStep | None:
        return advance.next_step(self.record) if self.tournament.has_begun else None

    @property
    def champions(self) -> str:
        first = champions_of(self.tournament, full_names=True)
        return join_with_and([str(entrant) for entrant in first]) or "nobody"

    @property
    def warnings(self) -> list[str]:
        return [*self.tournament.warnings, *prizes.organizer_warnings(self.tournament)]

    @property
    def may_pair_again(self) -> bool:
        return self.stage.system is System.SWISS and bool(self.record.playing)

    @property
    def sheets(self) -> list[tuple[str, str]]:
        """The printable sheets, each as its name in the URL and its label."""
        sheets = [("pairings", "Pairings"), ("slips", "Result slips")] if self.open_tables else []
        if self.record.system in (System.POOL, System.ROUND_ROBIN):
            sheets.append(("pools", "Pool sheets"))
        if self.stage.system.is_bracket:
            sheets.append(("bracket", "Bracket"))
        return [*sheets, ("standings", "Standings")]

    @cached_property
    def open_tables(self) -> list[OpenTable]:
        tables = self.table_infos(ending="") if self.tournament.has_begun else []
        return [self.open_table_for(one) for one in sorted(tables, key=lambda one: one.station)]

    def found_tables(self) -> list[OpenTable]:
        """Return the open tables that match the search: disputed, then late, then the rest."""
        found = filter(self._matches_search, self.open_tables)
        return sorted(found, key=lambda one: (not one.trouble, not one.table.disputed))

    def open_table_for(self, table: Table | TableInfo) -> OpenTable:
        reports, query = reports_at(table), ""
        if reports and not table.disputed:
            query = urlencode(_result_form_data(most_detailed(reports)), doseq=True)
        names, players = self.record.names, [self.entrants[pk] for pk in table.seats]
        words = [
            f"{names[report.by]} says {describe_result(report.result, names)}."
            for report in reports
        ]
        return OpenTable(table, self._trouble(table), words, query, players)

    def decided(self) -> QuerySet[Table]:
        """Return the finished tables that match the search, latest first."""
        tables = tables_of(self.tournament).exclude(ending="").order_by("-finished_at", "-pk")
        if self.search.isdecimal() and len(self.search) < 6:
            return tables.filter(station=int(self.search))
        if self.search:
            found = [player.entrant.pk for player in self.found_players]
            return tables.filter(sides__entrant__in=found).distinct()
        return tables

    def with_descriptions(self, tables: Iterable[Table]) -> list[tuple[Table, str]]:
        return [(table, describe_result(result_of(table), self.record.names)) for table in tables]

    @cached_property
    def found_players(self) -> list[PlayerState]:
        states = dict.fromkeys(departed_entrants(self.record), "Dropped")
        states |= dict.fromkeys(disqualified_entrants(self.record), "Disqualified")
        found = (one for one in self.players if contains_every_word(str(one), self.search))
        return [PlayerState(one, states.get(one.pk, "")) for one in found]

    def corrections(self) -> QuerySet[Correction]:
        active = Correction.objects.filter(table__tournament=self.tournament, undone_at=None)
        return active.defer("before", "after") if self.tournament.has_begun else active.none()

    def history(self) -> QuerySet[Deed]:
        return Deed.objects.filter(about=self.tournament.log_key)

    def _matches_search(self, one: OpenTable) -> bool:
        if self.search.isdecimal():
            return self.search == str(one.table.station)
        return contains_every_word(" ".join(map(str, one.players)), self.search)

    def _trouble(self, table: Table | TableInfo) -> str:
        waited = self._now - table.opened_at
        if table.disputed:
            return "The result is disputed."
        if table.match_id:
            seats = self._not_arrived.get(table.match_id, ())
            absent = [self.record.name(entrant) for entrant in seats]
            is_late = absent and waited >= ARRIVAL_GRACE_PERIOD
            return f"Waiting for {join_with_and(absent)} to come." if is_late else ""
        confirmers = [self.entrants[pk] for report in reports_at(table) for pk in report.confirmers]
        if confirmers and not any(entrant.user_id for entrant in confirmers):
            return "Only you can confirm this."
        minutes = waited // timedelta(minutes=1)
        is_late = minutes >= settings.FMSF_PAPER_TABLE_MINUTES
        return f"Open for {format_count(minutes, 'minute')}." if is_late else ""

    @cached_property
    def _not_arrived(self) -> dict[str, list[int]]:
        """The ids of the entrants who have yet to arrive, by match id."""
        seats = Seat.objects.filter(
            match=OuterRef("table__match"),
            number=OuterRef("seat"),
            match__status=Match.Status.PLAYING,
            arrived=False,
            departure="",
        )
        sides = Side.objects.filter(
            Exists(seats), table__tournament=self.tournament, table__ending=""
        )
        expected = defaultdict(list)
        for match_id, entrant_id in sides.values_list("table__match", "entrant"):
            expected[match_id].append(entrant_id)
        return expected


def result_of(table: Table) -> results.Table[int]:
    sides = table.sides.all()
    return results.Table(
        seats=table.seats,
        winners=tuple(side.entrant_id for side in sides if side.won),
        scores=tuple(side.score for side in sides if side.score is not None),
        ending=results.Ending(table.ending),
    )


def _result_form_data(result: results.Table[int]) -> dict[str, Any]:
    """Return the ResultForm data that describes a played result."""
    scores = {f"score-{pk}": n for pk, n in zip(result.seats, result.scores, strict=False)}
    if len(result.winners) > 1:
        return {"outcome": DRAW, "drawn": result.winners, **scores}
    return {"outcome": result.winners[0], **scores}
