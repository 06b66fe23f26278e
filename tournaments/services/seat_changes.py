"""An organizer's changes to who sits where."""

from dataclasses import dataclass

from django.utils import timezone

from fmsf_site.core.errors import Refusal, not_found
from games.matches.services.endings import call_off
from tournaments.models.tables import Table
from tournaments.services.online_tables import NewTable, open_matches
from tournaments.services.precompute import allows_precompute
from tournaments.services.proposals import Plan
from tournaments.services.results import get_open_table
from tournaments.services.stored_record import key_of
from tournaments.services.transaction import (
    TournamentEditor,
    edit_tournament,
)
from tournaments.systems import manual_pairings
from tournaments.systems.record import Record, System
from tournaments.systems.tournament import current_stage


@dataclass(frozen=True)
class Swap:
    """Exchanges two entrants' places in a round, a pool or a bracket."""

    entrant_id: int
    other: int

    def plan(self, editor: TournamentEditor) -> Plan:
        before = editor.record
        if not {self.entrant_id, self.other} <= set(before.entrants):
            raise not_found("There is no such entrant.")
        record = manual_pairings.exchange(before, self.entrant_id, self.other)
        stage, names = current_stage(record), before.listed([self.entrant_id, self.other])
        is_live = stage.system.is_bracket and not editor.tournament.paused
        stations = {self._swapped(table): table.station for table in _open_tables(editor)}

        def keep_stations() -> None:
            """Keep the table numbers, so that only the two players have to move."""
            tables = _open_tables(editor)
            if all(key_of(table).entrants in stations for table in tables):
                for table in tables:
                    table.station = stations[key_of(table).entrants]
                Table.objects.bulk_update(tables, ["station"], batch_size=100)

        return Plan(
            record,
            summary=f"{names} change places.",
            log_text=f"swapped {names}.",
            notes=_rematch_notes(before, record),
            pairings=editor.draw(record).pairings if is_live else (),
            shown=[stage.swaps, stage.pools],
            follow_up=keep_stations,
        )

    def _swapped(self, table: Table) -> frozenset[int]:
        other_way = {self.entrant_id: self.other, self.other: self.entrant_id}
        return frozenset(other_way.get(seat, seat) for seat in key_of(table).entrants)


@dataclass(frozen=True)
class PairAgain:
    """Pairs the open tables of a Swiss round again."""

    def plan(self, editor: TournamentEditor) -> Plan:
        record = manual_pairings.unpair_round(editor.record)
        draw, number = editor.draw(record), len(record.rounds)
        after = editor.started(record, draw.pairings)
        same_tables = {*map(frozenset, after.playing)} == {*map(frozenset, editor.record.playing)}
        if same_tables and after.seated_last() == editor.record.seated_last():
            raise Refusal("same", "Pairing again would give the same tables.")

        def warn() -> None:
            editor.tournament.warnings = list(draw.warnings)

        return Plan(
            record,
            summary=f"Round {number} is paired again. The games that have been played are kept.",
            log_text=f"paired round {number} again.",
            notes=list(draw.warnings),
            pairings=draw.pairings,
            follow_up=warn,
        )


@allows_precompute
def move_table(*, tournament_id: int, table_id: int, online: bool, by: int | None = None) -> None:
    """Move a table between paper and the site, restarting its game. Safe to repeat."""
    with edit_tournament(tournament_id, by=by) as editor:
        table = get_open_table(editor, table_id)
        if online == bool(match_id := table.match_id):
            return
        table.match = None
        if online:
            _put_online(editor, table)
        table.opened_at, table.report, table.disputed = timezone.now(), {}, False
        table.save(update_fields=["match", "opened_at", "report", "disputed"])
        if match_id:
            call_off(match_id=match_id)
        place = "the site" if online else "paper"
        editor.log(f"moved table {table.station} ({table.title}) to {place}")


def _put_online(editor: TournamentEditor, table: Table) -> None:
    sides = list(table.sides.select_related("entrant"))
    for seat, side in enumerate(sides):
        if side.entrant.user_id is None:
            raise Refusal("no-account", f"{side.entrant} has no account, so plays on paper.")
        side.seat = seat  # Somebody who left a larger table has left a gap.
        side.save(update_fields=["seat"])
    wanted = NewTable([side.entrant_id for side in sides], table.title, table.in_cut)
    [table.match_id] = open_matches(editor.tournament, [wanted])


def _open_tables(editor: TournamentEditor) -> list[Table]:
    return list(editor.tournament.tables.filter(ending="").prefetch_related("sides"))


def _rematch_notes(before: Record[int], after: Record[int]) -> list[str]:
    if current_stage(after).system is not System.SWISS:
        return []
    new = [set(seats) for seats in after.playing if seats not in before.playing]
    met = (seats & set(table.seats) for seats in new for _, table in after.tables())
    return [f"{after.listed(sorted(seats))} have met before." for seats in met if len(seats) > 1]
