"""Keep a tournament's Table rows, and their matches, in step with its record."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from itertools import count

from django.db.models import Max, Q, Value
from django.db.models.functions import Coalesce
from django.utils import timezone

from fmsf_site.core.bulk_insert import insert_rows, to_row
from fmsf_site.core.errors import Refusal
from games.matches.services.departures import leave
from games.matches.services.endings import award, call_off
from games.models import Match
from tournaments.models.entrants import PLAYS_ON_PAPER
from tournaments.models.tables import Side, Table
from tournaments.models.tournaments import Tournament
from tournaments.services.attendance import absent_at, absentees, mark_absent
from tournaments.services.online_tables import NewTable, open_matches
from tournaments.services.ratings import rating_updates
from tournaments.services.stored_record import RecordedTable, TableKey, differing_tables, key_of
from tournaments.systems import results, swiss
from tournaments.systems.cuts import bracket_of
from tournaments.systems.elimination import Bracket
from tournaments.systems.pairings import Pairing
from tournaments.systems.record import Record, System


class TableSync:
    def __init__(
        self, tournament: Tournament, pairings: Iterable[Pairing[int]], *, undoing: bool = False
    ) -> None:
        self._tournament = tournament
        self._undoing = undoing
        self._pairings = {frozenset(pairing.seats): pairing for pairing in pairings}
        self._rows: defaultdict[TableKey, list[Table]] = defaultdict(list)

    def sync(self, before: Record[int], after: Record[int], moved: Table | None = None) -> None:
        """Apply the difference between two records, reading only the rows that it affects.

        `moved` is a table whose result has been taken out or put back.
        """
        old, new = differing_tables(before, after, also=[moved.seats] if moved else [])
        gone = [key for key in old if key not in new]
        changed = [key for key in new if key not in old or old[key].result != new[key].result]
        if moved or self._undoing:
            decided = {}
            self._load([*gone, *changed, *([key_of(moved)] if moved else [])])
        else:  # Open tables get their results, and new ones are opened, without reading old rows.
            was_open = (key for key in changed if key in old and not old[key].result)
            decided = {key: result for key in was_open if (result := new[key].result)}
            self._load([key for key in (*gone, *changed) if key in old and key not in decided])
        if moved:
            changed += [key for key in self._renumber(moved, new) if key not in changed]
        for key in gone:
            # At a larger table, the others play on when somebody drops out.
            smaller = (k for k in changed if k.entrants < key.entrants and not new[k].result)
            if not old[key].result and (rest := next(smaller, None)):
                self._shrink(key, to=rest)
            else:
                self._strike(key)
        to_open = [key for key in changed if key not in decided and not self._update(key, new[key])]
        self._decide(decided)
        self._open(after, {key: new[key] for key in to_open})
        rewrites = any(old[key].result for key in [*gone, *changed] if key in old)
        if rewrites or any(new[key].result for key in changed):
            rating_updates.mark_stale(game=self._tournament.game, only_adds=not rewrites)

    def _load(self, keys: list[TableKey]) -> None:
        if not keys:
            return
        sides = Side.objects.filter(entrant__in={min(key.entrants) for key in keys})
        tables = self._tournament.tables.filter(pk__in=sides.values("table"))
        for table in tables.prefetch_related("sides"):
            self._rows[key_of(table)].append(table)

    def _renumber(self, moved: Table, new: dict[TableKey, RecordedTable]) -> list[TableKey]:
        """Renumber the later meetings of a moved table's players, so that each keeps its match.

        The records alone cannot tell which meeting went, since two games may end alike.
        """
        theirs = key_of(moved)[:2]
        rows = [row for key in self._rows if key[:2] == theirs for row in self._rows[key]]
        keys = [key for key in new if key[:2] == theirs]
        unmatched = deque(keys)
        for row in sorted(rows, key=lambda row: (row.meeting, row != moved)):
            counts = self._undoing if row == moved else not row.struck
            if counts and unmatched and _matches(row, new[unmatched[0]]):
                self._rows[key_of(row)].remove(row)
                self._rows[key := unmatched.popleft()].append(row)
                row.meeting, row.struck = key.meeting, False
                row.save(update_fields=["meeting", "struck"])
            elif not row.struck:
                self._strike_row(row)
        return keys

    def _live_row(self, key: TableKey) -> Table | None:
        return next((table for table in self._rows[key] if not table.struck), None)

    def _update(self, key: TableKey, recorded: RecordedTable) -> bool:
        """Write a recorded table to its existing row. Return False if it needs a new row."""
        table = self._live_row(key)
        if table and table.ending and not recorded.result:  # The table is to be played again.
            self._strike(key)
            return False
        if self._undoing and recorded.result and not (table and table.ending):
            struck = [
                row for row in self._rows[key] if row.struck and _has_result(row, recorded.result)
            ]
            if struck:  # The old row keeps its match and its time.
                self._strike(key)
                table = struck[-1]
        if table and recorded.result:
            is_corrected = table.ending and not _has_result(table, recorded.result)
            absent = absentees(recorded.result, absent_at(table))
            _write_results({table.pk: recorded.result})
            if is_corrected:
                mark_absent(table, absent)
        return table is not None

    def _decide(self, decided: Mapping[TableKey, results.Table[int]]) -> None:
        """Write the results of open tables. Nobody is at two of them."""
        if not decided:
            return
        by_player = {result.seats[0]: result for result in decided.values()}
        sides = Side.objects.filter(entrant__in=by_player, table__ending="").order_by()
        _write_results({pk: by_player[one] for pk, one in sides.values_list("table", "entrant")})

    def _strike(self, key: TableKey) -> None:
        if table := self._live_row(key):
            self._strike_row(table)

    def _strike_row(self, table: Table) -> None:
        if table.ending:
            table.struck = True
            table.save(update_fields=["struck"])
            return
        self._rows[key_of(table)].remove(table)
        table.delete()
        if table.match_id:
            call_off(match_id=table.match_id)

    def _shrink(self, key: TableKey, *, to: TableKey) -> None:
        if (table := self._live_row(key)) is None:
            return
        for side in table.sides.exclude(entrant__in=to.entrants).select_related("entrant"):
            side.delete()
            if table.match_id and side.entrant.user_id:
                with suppress(Refusal):  # A bot has their seat already.
                    leave(match_id=table.match_id, user_id=side.entrant.user_id)
        table.meeting, table.report, table.disputed = to.meeting, {}, False
        table.save(update_fields=["meeting", "report", "disputed"])
        self._rows[to].append(table)

    def _open(self, record: Record[int], new: Mapping[TableKey, RecordedTable]) -> None:
        """Create these tables' rows and matches, in a few queries however many they are."""
        if not new:
            return
        pairings = {key: self._pairing_for(record, key, recorded) for key, recorded in new.items()}
        in_play = {
            key: NewTable(recorded.seats, pairings[key].title, key.in_cut)
            for key, recorded in new.items()
            if not recorded.result
        }
        match_ids = self._open_matches(in_play) if self._tournament.online else {}
        numbers = {key: self._next_number(key.in_cut, pairings[key].title) for key in new}
        blank = to_row(Table(tournament=self._tournament, opened_at=timezone.now()))
        rows = [
            {
                **blank,
                "round": numbers[key][0],
                "number": numbers[key][1],
                "title": pairing.title,
                "reason": pairing.why,
                "in_cut": key.in_cut,
                "meeting": key.meeting,
                "station": next(self._free_stations) if key in in_play else 0,
                "match_id": match_ids.get(key),
            }
            for key, pairing in pairings.items()
        ]
        insert_rows(Table, rows)

        stored = self._tournament.tables.order_by("-pk").values_list("round", "number", "pk")
        ids = {row[:2]: row[2] for row in stored[: len(rows)]}
        blank = to_row(Side())
        sides = [
            {**blank, "table_id": ids[numbers[key]], "seat": seat, "entrant_id": one}
            for key, recorded in new.items()
            for seat, one in enumerate(recorded.seats)
        ]
        insert_rows(Side, sides)
        _write_results({ids[numbers[key]]: it.result for key, it in new.items() if it.result})

    def _open_matches(self, tables: Mapping[TableKey, NewTable]) -> dict[TableKey, str]:
        """Start a match for each table whose players are all online, and return the ids."""
        on_paper = set(
            self._tournament.entrants.filter(PLAYS_ON_PAPER).values_list("pk", flat=True)
        )
        online = {key: table for key, table in tables.items() if on_paper.isdisjoint(table.seats)}
        return dict(zip(online, open_matches(self._tournament, [*online.values()]), strict=True))

    def _pairing_for(
        self, record: Record[int], key: TableKey, recorded: RecordedTable
    ) -> Pairing[int]:
        if pairing := self._pairings.get(key.entrants):
            return pairing
        stage = bracket_of(record, record.cut) if record.cut and key.in_cut else record
        if stage.system.is_bracket:
            bracket = Bracket(stage)
            position = (
                bracket.positions[recorded.where]
                if recorded.where
                else bracket.ready()[key.entrants].position
            )
            title = bracket.fixtures[position].title
        elif stage.system is System.SWISS:
            number = recorded.where.round if recorded.where else swiss.current_round(stage)[0]
            title = f"Round {number}"
        elif stage.system is System.POOL:
            pools = enumerate(stage.groups, start=1)
            title = next(f"Pool {number}" for number, pool in pools if recorded.seats[0] in pool)
        else:
            title = "Round robin"
        why = "The organizer seated them." if len(recorded.seats) > 1 else "They came late."
        return Pairing(recorded.seats, title, why)

    def _next_number(self, in_cut: bool, title: str) -> tuple[int, int]:
        """Return a new table's round and number. Rounds are numbered as they first open."""
        latest = self._latest
        if (in_cut, title) not in latest:
            latest[in_cut, title] = max((number for number, _ in latest.values()), default=0) + 1, 0
        round_number, number = latest[in_cut, title]
        latest[in_cut, title] = round_number, number + 1
        return latest[in_cut, title]

    @cached_property
    def _latest(self) -> dict[tuple[bool, str], tuple[int, int]]:
        rounds = self._tournament.tables.order_by().values_list("in_cut", "title", "round")
        rows = rounds.annotate(last=Max("number"))
        return {(in_cut, title): (number, last) for in_cut, title, number, last in rows}

    @cached_property
    def _free_stations(self) -> Iterator[int]:
        taken = set(
            self._tournament.tables.filter(ending="").order_by().values_list("station", flat=True)
        )
        return (station for station in count(1) if station not in taken)


def as_sides(result: results.Table[int]) -> dict[int, tuple[int | None, bool]]:
    """Map each entrant to their score and whether they won, as their Side row has it."""
    scores = dict(zip(result.seats, result.scores, strict=False))
    return {seat: (scores.get(seat), seat in result.winners) for seat in result.seats}


def _has_result(table: Table, result: results.Table[int]) -> bool:
    sides = {side.entrant_id: (side.score, side.won) for side in table.sides.all()}
    return (table.ending, sides) == (result.ending, as_sides(result))


def _matches(table: Table, recorded: RecordedTable) -> bool:
    return _has_result(table, recorded.result) if recorded.result else not table.ending


def _write_results(by_table: Mapping[int, results.Table[int]]) -> None:
    """Write results to the tables with these ids, in one query for each distinct outcome."""
    if not by_table:
        return
    wanted = {pk: as_sides(result) for pk, result in by_table.items()}
    alike = defaultdict(list)
    winners: dict[int, list[int]] = {pk: [] for pk in by_table}
    sides = Side.objects.filter(table__in=by_table)
    for pk, table_id, seat, entrant_id in sides.values_list("pk", "table", "seat", "entrant"):
        score, won = wanted[table_id][entrant_id]
        alike[score, won].append(pk)
        winners[table_id] += [seat] if won else []
    for (score, won), pks in alike.items():
        Side.objects.filter(pk__in=pks).update(score=score, won=won)

    may_be_playing = Q(match__status=Match.Status.PLAYING) | Q(match__sudden_death__isnull=False)
    online = Table.objects.filter(may_be_playing, pk__in=by_table, ending="").order_by()
    for table_id, match_id in online.values_list("pk", "match"):
        _end_match(match_id, winners=winners[table_id])

    finished_at = Coalesce("finished_at", Value(timezone.now()))
    for ending in {result.ending for result in by_table.values()}:
        pks = [pk for pk, result in by_table.items() if result.ending is ending]
        Table.objects.filter(pk__in=pks).update(
            ending=ending.value, finished_at=finished_at, struck=False, report={}, disputed=False
        )


def _end_match(match_id: str, *, winners: list[int]) -> None:
    """End a match that is still being played, since its result has come from elsewhere."""
    if len(winners) == 1:
        with suppress(Refusal):
            award(match_id=match_id, seat=winners[0])
    call_off(match_id=match_id)
